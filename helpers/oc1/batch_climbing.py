"""The algorithm of hill_climbing.py, vectorised over many starting points, and several times faster.

In each iteration every active climb makes one line search, and all these searches share one NumPy sort.
A climb becomes inactive when its last jump fails. All climbs stop when one has found a perfect split.
"""

from itertools import cycle
from typing import NamedTuple

import numpy as np

from .hill_climbing import ClimbLimits
from .line_search import search_directions
from .results import Step
from .scorer import SplitScorer
from .standardization import StandardizedFeatures
from .ties import is_improvement


class Iteration(NamedTuple):
    """The moves that one iteration accepted."""

    climb_indices: np.ndarray  # (moves,) the climbs that moved
    weights: np.ndarray  # (moves, coefficients) their new standardised weights
    scores: np.ndarray  # (moves,)
    is_jump: np.ndarray  # (moves,) False if the move perturbed `coefficient`
    coefficient: int | None  # None for the starting points


def run_hill_climbs(
    features: StandardizedFeatures,
    scorer: SplitScorer,
    weights: np.ndarray,
    limits: ClimbLimits,
    rng: np.random.Generator,
) -> list[Iteration]:
    """Climb from each row of `weights`, (climbs, coefficients). Return the starts, then each iteration."""
    climb_count, coefficient_count = weights.shape
    axes, max_failures = np.eye(coefficient_count), coefficient_count + limits.max_jumps
    scores = scorer.score_split(weights @ features.Z > 0)
    climb_indices, failure_counts = np.arange(climb_count), np.zeros(climb_count, dtype=int)
    history = [Iteration(climb_indices, weights, scores, np.zeros(climb_count, dtype=bool), None)]

    for m in cycle(range(coefficient_count)):
        if not len(climb_indices) or scorer.is_perfect(scores.max()):
            break
        is_jump = failure_counts >= coefficient_count
        directions = np.where(is_jump[:, None], rng.normal(size=weights.shape), axes[m])
        new_weights, new_scores = search_directions(features, scorer, weights, directions)

        has_improved = is_improvement(new_scores, scores)
        allows_plateau_move = ~is_jump & (failure_counts < limits.max_plateau_moves)
        accepted = has_improved | (allows_plateau_move & ~is_improvement(scores, new_scores))
        weights = np.where(accepted[:, None], new_weights, weights)
        scores = np.where(accepted, new_scores, scores)
        history.append(
            Iteration(climb_indices[accepted], weights[accepted], scores[accepted], is_jump[accepted], m)
        )

        failure_counts = np.where(has_improved, 0, failure_counts + 1)
        if failure_counts.max() == max_failures:
            active = failure_counts < max_failures
            climb_indices, failure_counts = climb_indices[active], failure_counts[active]
            weights, scores = weights[active], scores[active]
    return history


def extract_final_splits(history: list[Iteration]) -> tuple[np.ndarray, np.ndarray]:
    """Return each climb's final standardised weights, (climbs, coefficients), and score, (climbs,)."""
    weights, scores = history[0].weights.copy(), history[0].scores.copy()
    for moves in history[1:]:
        weights[moves.climb_indices], scores[moves.climb_indices] = moves.weights, moves.scores
    return weights, scores


def extract_steps(history: list[Iteration], features: StandardizedFeatures) -> list[list[Step]]:
    """Return each climb's list of steps, in the format of `run_hill_climb`."""
    climbs: list[list[Step]] = [[] for _ in history[0].climb_indices]
    for moves in history:
        for index, w, score, is_jump in zip(moves.climb_indices, moves.weights, moves.scores, moves.is_jump):
            if moves.coefficient is None or is_jump:
                kind, coefficient = "jump" if is_jump else "start", None
            else:
                kind, coefficient = "coefficient", int(features.weight_indices[moves.coefficient])
            climbs[index].append(Step(features.to_original(w), float(score), kind, coefficient))
    return climbs
