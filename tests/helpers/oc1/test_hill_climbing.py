"""The invariants of hill climbing, and the equivalence of its single and batched implementations."""

from itertools import groupby, pairwise

import numpy as np
import pytest

from helpers import data, oc1
from helpers.geometry import compute_scores
from helpers.oc1.batch_climbing import extract_steps, run_hill_climbs
from helpers.oc1.hill_climbing import ClimbLimits, run_hill_climb
from helpers.oc1.line_search import validate_and_make_scorer
from helpers.oc1.standardization import StandardizedFeatures, normalize_weights
from tests.support.oc1_cases import compute_reference_score, make_integer_problem

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


@pytest.mark.parametrize("criterion", oc1.MEASURES)
def test_step_scores_are_correct_and_non_decreasing(criterion):
    for seed in range(25):
        X, y, *_ = make_integer_problem(seed)
        X = X / 10
        result = oc1.best_split(X, y, restarts=3, seed=seed, criterion=criterion)
        for steps in result.climbs:
            expected = [
                compute_reference_score(y, compute_scores(X, step.weights) > 0, criterion) for step in steps
            ]
            assert [step.score for step in steps] == pytest.approx(expected), seed
            assert (np.diff(expected) > -1e-9).all()
            assert all(
                step.score > previous.score for previous, step in pairwise(steps) if step.kind == "jump"
            )
        assert result.score >= oc1.axis_split(X, y, criterion).score
        assert oc1.split_score(X, y, result.weights, criterion) == pytest.approx(result.score)
        assert result.steps[-1].score == pytest.approx(result.score)


def test_strict_climb_ends_at_local_optimum():
    dataset = data.separable(60, seed=1, noise=0.2)
    Z = (dataset.X - dataset.X.mean(axis=0)) / dataset.X.std(axis=0)
    for steps in oc1.best_split(Z, dataset.y, jumps=0, level_moves=0).climbs:
        assert all(step.score > previous.score for previous, step in pairwise(steps))
        for direction in np.eye(3):
            assert (
                oc1.line_search(Z, dataset.y, steps[-1].weights, direction).score <= steps[-1].score + 1e-12
            )


def test_level_moves_limit():
    dataset = data.load("breast_cancer")
    plateau_lengths = []
    for steps in oc1.best_split(dataset.X, dataset.y, level_moves=2).climbs:
        is_unchanged = [step.score <= previous.score + 1e-12 for previous, step in pairwise(steps)]
        plateau_lengths += [len(list(moves)) for is_plateau, moves in groupby(is_unchanged) if is_plateau]
    assert max(plateau_lengths) == 2


@pytest.mark.parametrize("seed", range(20))
def test_batched_climb_matches_single_climb(seed):
    rng = np.random.default_rng(seed)
    X, scorer = validate_and_make_scorer(
        rng.normal(size=(40, 3)).round(1), rng.integers(2 + seed % 2, size=40), "twoing"
    )
    features, starts = StandardizedFeatures.from_samples(X), normalize_weights(rng.normal(size=(1, 4)))
    limits = ClimbLimits(max_jumps=seed % 7, max_plateau_moves=seed % 5)
    expected = run_hill_climb(features, scorer, starts[0], limits, np.random.default_rng(seed))
    history = run_hill_climbs(features, scorer, starts, limits, np.random.default_rng(seed))
    (actual,) = extract_steps(history, features)
    assert len(expected) > 1
    assert list(map(repr, actual)) == list(map(repr, expected))
