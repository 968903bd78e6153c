"""Shared code for the tests of `helpers.oc1`: small data sets, and reference split criteria."""

from functools import partial

import numpy as np
from scipy.stats import entropy

from helpers import oc1


def fit_classifier(X, y, **parameters):
    """Fit an `ObliqueTreeClassifier`, with `random_state=0` unless `parameters` sets it."""
    return oc1.ObliqueTreeClassifier(**{"random_state": 0} | parameters).fit(X, y)


def make_integer_problem(seed):
    """Return `(X, y, weights, direction)` in small integers, with many zeros, ties and duplicates."""
    rng = np.random.default_rng(seed)
    sample_count, feature_count = rng.integers(1, 14), rng.integers(1, 4)
    X, y = rng.integers(-2, 3, (sample_count, feature_count)), rng.integers(0, 3, sample_count)
    weights, direction = rng.integers(-2, 3, (2, 1 + feature_count))
    return X, y, weights, direction


def compute_twoing(left, right):
    n_left, n_right = len(left), len(right)
    if not (left and right):
        return 0
    difference = sum(
        abs(left.count(label) / n_left - right.count(label) / n_right) for label in {*left, *right}
    )
    return n_left * n_right / (n_left + n_right) ** 2 * difference**2


def compute_entropy(labels):
    return entropy(np.unique(labels, return_counts=True)[1], base=2)


def compute_gini_impurity(labels):
    return 1 - sum((labels.count(label) / len(labels)) ** 2 for label in set(labels))


def compute_impurity_decrease(impurity, left, right):
    mean_impurity = sum(len(side) * impurity(side) for side in (left, right) if side) / len(left + right)
    return impurity(left + right) - mean_impurity


def count_minority(labels):
    """Count the `labels` that differ from the most frequent one."""
    return len(labels) - max(map(labels.count, labels), default=0)


def sum_rank_variances(left, right):
    """Sum each side's size times the variance of its classes' frequency ranks."""
    ranking = sorted(sorted({*left, *right}), key=(left + right).count, reverse=True)
    return sum(len(side) * np.var([ranking.index(label) for label in side]) for side in (left, right) if side)


# Each takes the lists of labels on the two sides, whereas `oc1.MEASURES` takes class counts.
REFERENCE_CRITERIA = {
    "twoing": compute_twoing,
    "information_gain": partial(compute_impurity_decrease, compute_entropy),
    "gini": partial(compute_impurity_decrease, compute_gini_impurity),
    "max_minority": lambda left, right: -max(count_minority(left), count_minority(right)),
    "sum_minority": lambda left, right: -count_minority(left) - count_minority(right),
    "sum_of_variances": lambda left, right: -sum_rank_variances(left, right),
}


def compute_reference_score(y, right_mask, criterion="twoing"):
    """Score the split of the labels `y` by `right_mask`, with `REFERENCE_CRITERIA[criterion]`."""
    right_mask = np.array(right_mask, dtype=bool)
    return REFERENCE_CRITERIA[criterion](y[~right_mask].tolist(), y[right_mask].tolist())
