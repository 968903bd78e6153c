"""The split criteria, against reference implementations, and custom criteria."""

import numpy as np
import pytest

from helpers import oc1
from tests.support.oc1_cases import REFERENCE_CRITERIA

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("criterion", oc1.MEASURES)
def test_criterion_matches_reference(criterion):
    left, right = np.random.default_rng(0).integers(0, 4, (2, 200, 3))
    left[:9] = 0  # include empty sides
    right[:, 0] += 1
    label_lists = [[np.repeat([0, 1, 2], counts).tolist() for counts in sides] for sides in zip(left, right)]
    expected = [REFERENCE_CRITERIA[criterion](*sides) for sides in label_lists]
    assert oc1.MEASURES[criterion](left, right) == pytest.approx(expected)
    assert oc1.MEASURES[criterion](right[50].tolist(), left[50].tolist()) == pytest.approx(expected[50])


def test_twoing_large_counts():
    assert oc1.twoing(np.array([10**6, 0]), np.array([0, 10**6])) == 1


def test_custom_criterion_receives_valid_counts():
    def compute_gini(left, right):
        assert left.dtype.kind == "i" and min(*left, *right) >= 0 and (left + right).tolist() == [2, 3]
        return oc1.gini(left, right)

    X, y = [[0, 1], [0, -1], [1, 1], [-1, 2], [0, 3]], [0, 1, 0, 1, 1]
    actual = oc1.line_search(X, y, [0, 1, 1], [0, 1, 0], compute_gini)
    expected = oc1.line_search(X, y, [0, 1, 1], [0, 1, 0], "gini")
    assert actual.scores == pytest.approx(expected.scores)
    assert oc1.best_split(X, y, criterion=compute_gini).score == oc1.best_split(X, y, criterion="gini").score
