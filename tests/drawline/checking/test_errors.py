"""A judge may describe a mistake with a plain message, or with a `Wrong` that has a diagnosis code."""

import numpy as np
import pytest

from drawline.checking import Cases, Learner, Wrong, choice, compare, value


def raise_from_compare(mistake):
    cases = Cases(telling=[(np.array([3.0, 4.0]),)], random=lambda rng: (rng.random(3),), axes=("f",))
    compare(Learner(lambda w: w @ w), cases, np.linalg.norm, {mistake: lambda w: w @ w})


def raise_from_value(mistake):
    value(25, 5, [(25, mistake)], "Not yet.")


def raise_from_choice(mistake):
    choice("squared", "length", {"squared": mistake})


@pytest.mark.parametrize("raise_mistake", [raise_from_compare, raise_from_value, raise_from_choice])
@pytest.mark.parametrize(
    ("mistake", "expected"),
    [
        ("Squared.", "unspecified"),
        (Wrong("Squared."), "unspecified"),
        (Wrong("Squared.", "squared"), "squared"),
    ],
)
def test_mistake_diagnosis(raise_mistake, mistake, expected):
    with pytest.raises(Wrong, match="^Squared") as failure:
        raise_mistake(mistake)
    assert failure.value.diagnosis == expected
