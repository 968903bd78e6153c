"""The signs of many scores at the speed of a matrix product, equal to those of `geometry.compute_scores`.

A matrix product adds its terms in an order that depends on the processor. That can change the sign only of a
score within rounding error of 0, so those few scores are recomputed in the order of `compute_scores`.
The product is then only an estimate, so it can use float32, which is twice as fast.
"""

import numpy as np

from drawline.batches import make_batches

from ..geometry import is_nonpositive


class BatchScorer:
    """Scores fixed rows under many weight vectors. `columns` is (1 + features, rows), with x0 first."""

    def __init__(self, columns: np.ndarray) -> None:
        with np.errstate(over="ignore"):
            self._columns32 = np.ascontiguousarray(columns, dtype=np.float32)
        self._columns = np.ascontiguousarray(columns)
        self._max_magnitudes = np.abs(self._columns).max(axis=1)
        self._has_integer_rows = (columns == columns.round()).all()

    def find_nonpositive(self, weights: np.ndarray) -> np.ndarray:
        """Return a mask, (vectors, rows), of where w·x ≤ 0. `weights` is (vectors, 1 + features)."""
        nonpositive, uncertain = self._estimate_signs(weights, self._columns32)
        if 100 * len(uncertain) > nonpositive.size:  # above 1%, a float64 product is faster than recomputing
            nonpositive, uncertain = self._estimate_signs(weights, self._columns)
        for batch in make_batches(len(uncertain), len(self._columns)):
            vectors, rows = np.divmod(uncertain[batch], nonpositive.shape[1])
            nonpositive[vectors, rows] = is_nonpositive(
                self._columns.take(rows, axis=1), weights.T.take(vectors, axis=1)
            )
        return nonpositive

    def _estimate_signs(self, weights: np.ndarray, columns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return a mask of `weights @ columns <= 0`, and the flat indices where rounding may change it."""
        bound = self._compute_error_bound(weights, np.finfo(columns.dtype))
        if bound == np.inf:
            shape = len(weights), columns.shape[1]
            return np.zeros(shape, dtype=bool), np.arange(shape[0] * shape[1])
        products = weights.astype(columns.dtype) @ columns
        nonpositive, uncertain = products <= -bound, products <= bound
        uncertain ^= nonpositive
        return nonpositive, np.flatnonzero(uncertain)

    def _compute_error_bound(self, weights: np.ndarray, precision: np.finfo) -> float:
        """Return an upper bound on the difference between a product in `precision` and `compute_scores`.

        In any order, k rounded terms sum to within about (k + 2)·eps/2 · Σ|wᵢxᵢ| of the exact score.
        """
        term_count, abs_weights = len(self._columns), np.abs(weights)
        max_weight, max_value = float(abs_weights.max()), float(self._max_magnitudes.max())
        if term_count * (1 + max_weight) * (1 + max_value) > float(precision.max) / 2:
            return np.inf  # a sum may overflow
        magnitude, eps = float((abs_weights @ self._max_magnitudes).max()), float(precision.eps)
        if max_weight == 0 or (
            self._has_integer_rows and magnitude < 1 / eps and (weights == weights.round()).all()
        ):
            return 0.0  # sums of zeros, or of small integers, are exact
        underflow = float(precision.tiny) * (2 + max_weight + max_value)
        return (term_count + 2) * (eps * magnitude + underflow)
