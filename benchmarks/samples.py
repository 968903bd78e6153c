"""Data sets like the lessons', of any size. No lesson or test uses `SEED`, and nothing was tuned on it."""

import numpy as np

from helpers import data, perceptron
from helpers.geometry import compute_scores

SEED = 80_417


def make_homework_dataset(row_count: int, noise: float = 0.0) -> data.Dataset:
    """Generate rows of four features with the maximum-margin hyperplane and the margin of hw1_15_train.

    Each label is flipped with probability `noise`.
    """
    original, rng = data.load("hw1_15_train"), np.random.default_rng(SEED)
    margin = perceptron.margin(original.X, original.y)
    X = rng.random((3 * row_count, 4))
    X = X[np.abs(compute_scores(X, margin.weights)) > margin.gamma][:row_count]
    y = perceptron.predict(X, margin.weights) * np.where(rng.random(row_count) < noise, -1, 1)
    return data.Dataset(X, y, original.feature_names, target=margin.weights)


def make_2d_dataset(row_count: int, noise: float = 0.0) -> data.Dataset:
    """Generate linearly separable rows of two features, then flip a fraction `noise` of the labels."""
    return data.separable(row_count, SEED, gap=0.05, noise=noise)
