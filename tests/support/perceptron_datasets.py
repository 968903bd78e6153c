"""Datasets for the perceptron tests."""

import numpy as np

XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [-1, 1, 1, -1]


def make_edge_case_dataset(seed):
    """Return `(X, y, rng)` with zeros, negative values, duplicates and ties. Only some sets are separable."""
    rng = np.random.default_rng(seed)
    shape = rng.choice([2, 3, 7, 30, 257, 300]), rng.choice([1, 2, 5, 12])
    X = rng.integers(-3, 4, shape) * rng.choice([1, 0.5, 0.1]) if seed % 4 else rng.normal(size=shape)
    X[rng.random(shape) < 0.2] = 0
    y = np.where(X @ rng.normal(size=shape[1]) > 0.05, 1, -1) if seed % 3 else rng.choice([-1, 1], len(X))
    if len(set(y)) == 1:
        y[0] *= -1
    return X, y, rng


def make_integer_dataset(seed):
    """Return an edge-case `(X, y)` with integer values, whose scores are exact in any summation order."""
    X, y, _ = make_edge_case_dataset(seed)
    return np.round(4 * X), y
