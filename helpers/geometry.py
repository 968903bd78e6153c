"""Geometry of hyperplanes. A hyperplane is a weight vector `w` of shape (1 + features,), bias first.

The score of a row x is w·x = w₁x₁ + w₂x₂ + … + w₀, and the hyperplane is where the score is 0.
"""

import numpy as np


def add_bias_column(X: np.ndarray) -> np.ndarray:
    """Return `X` with the constant x0 = 1 as its first column: (rows, 1 + features)."""
    return np.column_stack([np.ones(len(X)), X])


def compute_weighted_sum(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Return the score without the bias. `X` is (..., features), and `w` is (..., 1 + features).

    The terms are added in index order, so that a row on the hyperplane has the same score here, in a printed
    rule and in the browser.
    """
    total = X[..., 0] * w[..., 1]
    for feature in range(1, X.shape[-1]):
        total = total + X[..., feature] * w[..., 1 + feature]
    return total


def compute_scores(X: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Return w·x for each row of `X`: (rows,) for one weight vector, (vectors, rows) for a stack of them."""
    return compute_weighted_sum(X, w[..., None, :]) + w[..., :1]


def is_nonpositive(columns: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Return a mask of where w·x ≤ 0. `columns` and `w` have 1 + features on axis 0; other axes broadcast.

    The terms are added as in `compute_scores`, bias last as in scikit-learn, but in fewer NumPy calls.
    """
    terms = np.multiply(columns, w, order="C")  # in this layout, `sum` adds along axis 0 in index order
    is_single_row = terms[0].size == 1  # except for a single row, which it adds pairwise
    total = terms[1:].cumsum(axis=0)[-1] if is_single_row else terms[1:].sum(axis=0)
    return ~(total + terms[0] > 0)  # a sum that overflows to NaN is not positive either


def solve_max_margin(signed_rows: np.ndarray) -> np.ndarray:
    """Return the minimum-norm w with `signed_rows @ w >= 1`, where each row of `signed_rows` is y·x.

    If the rows are not linearly separable, the result violates some of these constraints.

    The minimum-norm convex combination of the rows is parallel to w, and non-negative least squares finds it
    (Lawson and Hanson, 1974). Only the support vectors get a positive coefficient. The combination loses
    precision when the margin is small, so w is solved from the support vectors, for which y·(w·x) = 1.
    """
    from scipy.optimize import nnls  # slow to import, and the first lessons do not need it

    radius = np.linalg.norm(signed_rows, axis=1).max()
    matrix = np.vstack([signed_rows.T / radius, np.ones(len(signed_rows))])
    target = np.append(np.zeros(signed_rows.shape[1]), 1)  # a combination of 0, and coefficients of sum 1
    coefficients, _ = nnls(matrix, target, maxiter=30 * sum(signed_rows.shape))
    support_vectors = signed_rows[coefficients > 0]
    return np.linalg.lstsq(support_vectors, np.ones(len(support_vectors)))[0]


def clip_polygon(polygon: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Return the vertices of the part of the convex `polygon`, (vertices, 2), where w·x ≥ 0."""
    scores = compute_scores(polygon, w)
    vertices = []
    for current in range(len(polygon)):
        previous = current - 1
        if (scores[previous] < 0) != (scores[current] < 0):
            fraction = scores[previous] / (scores[previous] - scores[current])
            vertices.append(polygon[previous] + fraction * (polygon[current] - polygon[previous]))
        if scores[current] >= 0:
            vertices.append(polygon[current])
    return np.reshape(vertices, (-1, 2))


def intersect_polygon(polygon: np.ndarray, w: np.ndarray) -> np.ndarray:
    """Return the points where the line `w` crosses the edges of the convex `polygon`: (2, 2), or (0, 2)."""
    scores, edges = compute_scores(polygon, w), np.roll(polygon, -1, axis=0) - polygon
    next_scores = np.roll(scores, -1)
    is_crossed = (scores < 0) != (next_scores < 0)
    fractions = scores[is_crossed] / (scores[is_crossed] - next_scores[is_crossed])
    return polygon[is_crossed] + fractions[:, None] * edges[is_crossed]


def format_subscript(letter: str, index: int) -> str:
    """Return `letter` with `index` as a Unicode subscript, such as x₁."""
    return letter + str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))
