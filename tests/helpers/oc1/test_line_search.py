"""The line search and the axis-parallel split, against exact arithmetic, brute force and scikit-learn."""

from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from helpers import data, oc1
from helpers.geometry import add_bias_column, compute_scores
from tests.support.oc1_cases import compute_reference_score, make_integer_problem

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def compute_exact_steps(offsets, slopes):
    """Return one rational t in each interval between the zeros of `offsets + t * slopes`."""
    crossings = sorted({Fraction(-offset, slope) for offset, slope in zip(offsets, slopes) if slope})
    if not crossings:
        return [0]
    return [crossings[0] - 1, *((low + high) / 2 for low, high in pairwise(crossings)), crossings[-1] + 1]


@pytest.mark.parametrize("criterion", oc1.MEASURES)
@pytest.mark.parametrize("scale", [1, 0.1])  # 0.1 is inexact in binary, so rounding separates tied crossings
def test_line_search_matches_exact_arithmetic(criterion, scale):
    for seed in range(60):
        X, y, weights, direction = make_integer_problem(seed)
        offsets, slopes = ((add_bias_column(X) @ w).astype(int).tolist() for w in (weights, direction))
        samples = list(zip(offsets, slopes))
        expected_crossings = [-offset / slope if slope else np.nan for offset, slope in samples]
        expected_steps = compute_exact_steps(offsets, slopes)
        right_masks = [[offset + t * slope > 0 for offset, slope in samples] for t in expected_steps]
        expected_scores = [compute_reference_score(y, mask, criterion) for mask in right_masks]

        bias_scale = np.append(scale, np.ones(X.shape[1]))
        actual = oc1.line_search(X * scale, y, weights * bias_scale, direction * bias_scale, criterion)
        assert actual.scores == pytest.approx(expected_scores), seed
        assert actual.steps[1:-1] == pytest.approx(np.array(expected_steps[1:-1], dtype=float))
        assert actual.crossings == pytest.approx(expected_crossings, nan_ok=True)
        assert actual.score == pytest.approx(max(expected_scores))
        if (0, 0) not in samples:  # rounding decides the side of a sample that stays on the hyperplane
            assert oc1.split_score(X * scale, y, actual.weights, criterion) == pytest.approx(actual.score)


@pytest.mark.parametrize("criterion", oc1.MEASURES)
def test_axis_split_matches_brute_force(criterion):
    for seed in range(40):
        X, y, *_ = make_integer_problem(seed)
        right_masks = [column > threshold for column in X.T for threshold in np.unique(column)[:-1]]
        expected = max(compute_reference_score(y, mask, criterion) for mask in right_masks or [0 * y])
        split = oc1.axis_split(X, y, criterion)
        assert split.score == pytest.approx(expected)
        right_mask = compute_scores(X, split.weights) > 0
        assert compute_reference_score(y, right_mask, criterion) == pytest.approx(split.score)


def test_axis_split_matches_sklearn():
    dataset = data.ls10(300)
    stump = DecisionTreeClassifier(max_depth=1).fit(dataset.X, dataset.y).tree_
    weights = oc1.axis_split(dataset.X, dataset.y, "gini").weights
    assert (weights[1:].argmax(), -weights[0]) == pytest.approx((stump.feature[0], stump.threshold[0]))
