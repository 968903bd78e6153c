"""Random inputs for the judges: with many edge cases, and with numbers short enough to retype."""

import numpy as np
from numpy.random import Generator

from drawline.checking import Cases
from helpers.geometry import add_bias_column, compute_scores


def size(rng: Generator, most: int, least: int = 1) -> int:
    """Draw a size from a log-uniform distribution, so that small sizes are the most frequent.

    Parameters
    ----------
    rng : numpy.random.Generator
    most, least : int
        The maximum and the minimum, both inclusive.

    Returns
    -------
    int
    """
    return int(least * ((most + 1) / least) ** rng.random())


def round_significant(array: np.ndarray) -> np.ndarray:
    """Round `array` to 12 significant digits, so that 0.30000000000000004 becomes 0.3."""
    return np.reshape([float(f"{value:.12g}") for value in array.flat], array.shape)


def draw_grid_values(rng: Generator, *shape: int) -> np.ndarray:
    """Draw small multiples of 1 or of 0.5, which give many zeros and ties, and no rounding error."""
    return rng.integers(-3, 4, shape) / rng.choice([1, 2])


def draw_decimals(rng: Generator, *shape: int) -> np.ndarray:
    """Draw standard normal values, rounded to two decimals."""
    return rng.normal(size=shape).round(2)


def values(rng: Generator, *shape: int) -> np.ndarray:
    """Draw an array from one of six distributions: grid, decimal, positive, clustered, tiny or huge.

    Parameters
    ----------
    rng : numpy.random.Generator
    *shape : int
        The length of each axis.

    Returns
    -------
    ndarray of shape `shape`
    """
    distribution_index = rng.choice(8)
    if distribution_index < 3:
        return draw_grid_values(rng, *shape)
    decimals = draw_decimals(rng, *shape)
    return round_significant(
        [decimals, np.abs(decimals), 100 + decimals / 100, decimals / 1000, decimals * 1e5][
            distribution_index - 3
        ]
    )


def draw_features(rng: Generator, max_rows: int = 40, min_rows: int = 1) -> np.ndarray:
    """Draw X of shape (rows, features). A quarter of the time, each column has its own distribution."""
    row_count, feature_count = size(rng, max_rows, min_rows), size(rng, 6)
    if rng.random() < 0.75:
        return values(rng, row_count, feature_count)
    return np.column_stack([values(rng, row_count) for _ in range(feature_count)])


def draw_weights(rng: Generator, X: np.ndarray) -> np.ndarray:
    """Draw w of shape (1 + features,) at any scale. Its boundary is usually on or near a row of `X`."""
    w = values(rng, 1 + X.shape[1])
    if rng.random() < 0.7:
        w[0] = rng.choice([0, 0, 0.5, -0.5, 1e-4, -1e-4]) - X[rng.choice(len(X))] @ w[1:]
    return round_significant(w * rng.choice([1, 1, 1, 1, 1e-12, 1e9]))


def draw_labels(rng: Generator, X: np.ndarray) -> np.ndarray:
    """Draw -1 or +1 for each row of `X` from a linear classifier, with 0%, 20% or 50% label noise."""
    y = np.where(compute_scores(X, draw_weights(rng, X)) > 0, 1, -1)
    return np.where(rng.random(len(y)) < rng.choice([0, 0.2, 0.5]), -y, y)


def draw_class_counts(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Draw the class counts on the left and on the right of a split. A class or a side may be empty."""
    left, right = rng.integers(0, rng.choice([2, 4, 10, 100, 3000]), (2, size(rng, 8)))
    return left * rng.choice([0, 1, 1, 1, 1, 1]), right * rng.choice([0, 1, 1, 1, 1, 1])


def make_split_cases() -> Cases:
    """Return the cases for a split criterion. The real one is the melons' best axis-parallel split."""
    counts = [([1, 0], [0, 1]), ([2, 0], [0, 1]), ([1, 0], [1, 2]), ([2, 1, 0], [1, 1, 4])]
    counts += [([0, 0], [2, 1]), ([2, 1], [0, 0])]
    return Cases(
        telling=[(np.array(left), np.array(right)) for left, right in counts],
        random=draw_class_counts,
        real=[(np.array([1, 7]), np.array([7, 2]))],
        axes=("c", "c"),
        fair=lambda left, right: (left + right).any(),
    )


def is_exact(*arrays: np.ndarray) -> bool:
    """Return whether sums and products of the values in `arrays` have no rounding error, in any order."""
    return all(((8 * array % 1 == 0) & (np.abs(array) < 1e6)).all() for array in arrays)


def compute_rounding_bound(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Return a bound on the rounding error of `compute_scores(X, w)`. `w` may be a stack of vectors."""
    return (0 if is_exact(X, w) else 1e-10) * np.abs(w) @ np.abs(add_bias_column(X)).T


def is_clear_of_boundary(X: np.ndarray, w: np.ndarray) -> bool:
    """Return whether the score of every row of `X` is farther from 0 than its rounding error."""
    return bool((np.abs(compute_scores(X, w)) > compute_rounding_bound(X, w)).all())
