"""The search for one split: reference results on the watermelon data, invariances and input validation."""

import subprocess
import sys
from itertools import combinations, product

import numpy as np
import pytest

from helpers import data, oc1
from helpers.geometry import add_bias_column, compute_scores
from tests.support.oc1_cases import compute_reference_score, count_minority

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
WATERMELON = data.load("watermelon")
X, Y = WATERMELON.X, WATERMELON.y


def count_errors(weights):
    """Count the misclassified watermelons when each side of `weights` predicts its majority class."""
    right_mask = compute_scores(X, weights) > 0
    return count_minority(Y[right_mask].tolist()) + count_minority(Y[~right_mask].tolist())


def enumerate_linear_partitions():
    """Return every partition of `X` by a line, as a mask in which the first sample is False."""
    samples, partitions = add_bias_column(X), set()
    for i, j in combinations(range(len(X)), 2):
        mask = samples @ np.cross(samples[i], samples[j]) > 0  # the line through samples i and j
        for mask[i], mask[j] in product([False, True], repeat=2):
            partitions.add(tuple(mask != mask[0]))
    return partitions


def test_axis_split_is_local_optimum():
    split = oc1.axis_split(X, Y)
    assert split.weights == pytest.approx([-0.2045, 0, 1])
    assert (round(split.score, 4), count_errors(split.weights)) == (0.4246, 3)
    (steps,) = oc1.best_split(X, Y, restarts=1, jumps=0, level_moves=0).climbs
    assert [step.kind for step in steps] == ["start"]


def test_coordinate_search_ends_at_local_optimum():
    w = oc1.axis_split(X, Y).weights
    for direction in np.tile(np.eye(3), (500, 1)):
        w = oc1.line_search(X, Y, w, direction).weights
    for weights in w, np.array([-0.132, -0.303, 1.947]):
        assert (round(oc1.split_score(X, Y, weights), 4), count_errors(weights)) == (0.4832, 3)


def test_restarts_find_global_optimum():
    partitions = enumerate_linear_partitions()
    best_partition = max(partitions, key=lambda mask: compute_reference_score(Y, mask))
    assert (len(partitions), round(compute_reference_score(Y, best_partition), 4)) == (137, 0.6201)
    assert (np.flatnonzero(best_partition) + 1).tolist() == [9, 11, 12, 13, 14, 16, 17]
    for seed in range(100):
        result = oc1.best_split(X, Y, seed=seed)
        assert (round(result.score, 4), count_errors(result.weights)) == (0.6201, 2)


def test_jumps_often_escape_local_optimum():
    assert 25 < sum(oc1.best_split(X, Y, restarts=1, seed=seed).score > 0.62 for seed in range(100)) < 90


@pytest.mark.parametrize("X_transformed", [X * 1e-200, X * 1e200, X + 1e9, -X, X * [1e-9, 1e9]])
def test_invariant_to_feature_units(X_transformed):
    weights = oc1.best_split(X_transformed, Y).weights
    assert round(oc1.split_score(X_transformed, Y, weights), 4) == 0.6201


def test_seed_determines_split_and_input_is_unmodified():
    X_copy = X.copy()
    first, same_seed, other_seed = (oc1.best_split(X_copy, Y, seed=seed).weights for seed in (1, 1, 2))
    assert (first == same_seed).all() and (first != other_seed).any()
    assert (X_copy == X).all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: oc1.best_split([[1, np.nan]], [1]), "NaN"),
        (lambda: oc1.axis_split([[np.inf]], [1]), "infinite"),
        (lambda: oc1.best_split(X, Y[1:]), "17 rows"),
        (lambda: oc1.best_split(X[:0], Y[:0]), "no rows"),
        (lambda: oc1.best_split(X, Y, restarts=0), "restarts is 0"),
        (lambda: oc1.best_split(X, Y, jumps=-1), "jumps is -1"),
        (lambda: oc1.best_split(X, Y, seed=0.5), "seed is 0.5"),
        (lambda: oc1.best_split(X, Y, criterion="entropy"), "information_gain"),
        (lambda: oc1.best_split(X, Y, criterion=lambda left, right: np.nan), "one finite number"),
        (lambda: oc1.best_split(X, Y, criterion=lambda left, right: None), "one finite number"),
        (lambda: oc1.split_score(X, Y, [0, 1]), "needs 3 numbers"),
        (lambda: oc1.line_search(X, Y, [0, 1, 1], [0, 1]), "direction has shape"),
    ],
)
def test_invalid_input_raises(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_import_defers_slow_libraries():
    code = "import sys; from helpers import oc1; print({'sklearn', 'scipy', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
