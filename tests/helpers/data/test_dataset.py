"""Construction of a `Dataset`."""

import pytest

from helpers import data


def test_converts_lists_to_arrays():
    dataset = data.Dataset([[1, 2], [3, 4]], [1, -1], ["a", "b"])
    assert dataset.X[dataset.y == -1].tolist() == [[3.0, 4.0]]


def test_rejects_wrong_feature_name_count():
    with pytest.raises(ValueError, match="2 features, but feature_names has 1 name$"):
        data.Dataset([[1, 2], [3, 4]], [1, -1], ["a"])
