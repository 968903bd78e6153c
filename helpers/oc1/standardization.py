"""Standardised features, and the conversion of weights between them and the original units."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..geometry import add_bias_column
from .products import HighLowParts, multiply_parts, split_bits
from .ties import MACHINE_EPSILON


@dataclass(frozen=True, eq=False)
class StandardizedFeatures:
    """Samples with each feature at mean 0 and standard deviation 1, so that a search is independent of units.

    Constant features are dropped. A hyperplane has one coefficient for each other feature, after the bias.
    """

    Z: np.ndarray  # (coefficients, samples): one sample in each column, with x0 = 1 first
    weight_indices: np.ndarray  # (coefficients,) the index of each coefficient in the original weights
    mean: np.ndarray  # (features,)
    std: np.ndarray  # (coefficients - 1,)
    tolerance: float  # a sample this near a hyperplane could be rounded to either side in the original units

    @classmethod
    def from_samples(cls, X: np.ndarray) -> "StandardizedFeatures":
        """Standardise `X`, (samples, features)."""
        max_abs = np.abs(X).max(axis=0)
        std = (X / np.where(max_abs > 0, max_abs, 1)).std(axis=0) * max_abs  # X itself squared could overflow
        non_constant = np.flatnonzero(std > 1e-12 * max_abs)
        mean, std = X.mean(axis=0), std[non_constant]
        Z = add_bias_column((X - mean)[:, non_constant] / std).T.copy()
        tolerance = 1e-10 + 2 * MACHINE_EPSILON * float(np.linalg.norm(max_abs[non_constant] / std))
        return cls(Z, np.append(0, 1 + non_constant), mean, std, tolerance)

    @cached_property
    def _high_low_parts(self) -> HighLowParts:
        return split_bits(self.Z, len(self.Z))

    def compute_dot_products(self, weights: np.ndarray) -> np.ndarray:
        """Return `weights @ Z`, (hyperplanes, samples), bit-identical on every processor."""
        return multiply_parts(split_bits(weights, len(self.Z)), self._high_low_parts)

    def to_standardized(self, weights: np.ndarray) -> np.ndarray:
        """Convert `weights` in the original units, (1 + features,), to weights on `Z`, (coefficients,)."""
        bias = weights[0] + (weights[1:] * self.mean).sum()
        return np.append(bias, weights[self.weight_indices[1:]] * self.std)

    def to_original(self, standardized_weights: np.ndarray) -> np.ndarray:
        """Convert weights on `Z`, (coefficients,), to weights in the original units, (1 + features,)."""
        weights = np.zeros(1 + len(self.mean))
        weights[self.weight_indices[1:]] = standardized_weights[1:] / self.std
        weights[0] = standardized_weights[0] - (weights[1:] * self.mean).sum()
        return weights


def normalize_weights(weights: np.ndarray) -> np.ndarray:
    """Scale each row of `weights` to unit length, so that w·x is comparable to a distance."""
    return weights / np.sqrt((weights * weights).sum(axis=1))[:, None]
