"""Comparisons in which scores that differ only by rounding are a tie.

The last bit of a logarithm or of a matrix product depends on the processor. If that bit chose between two
equally good splits, the same seed would grow different trees on different computers.
"""

import numpy as np

MACHINE_EPSILON = np.finfo(float).eps
RELATIVE_TOLERANCE = 1e-12


def is_improvement(score: np.ndarray | float, other: np.ndarray | float) -> np.ndarray:
    """Return whether `score` exceeds `other` by more than the relative tolerance."""
    return score - other > RELATIVE_TOLERANCE * np.abs(score)


def find_first_max(scores: np.ndarray, scale: float = 0) -> np.ndarray:
    """Return the first index along the last axis whose score ties with the maximum.

    Parameters
    ----------
    scores : ndarray of shape (..., candidates)
    scale : float
        The magnitude of the terms that were summed into a score, if they can cancel to near 0.

    Returns
    -------
    ndarray of shape (...,)
    """
    maximum = scores.max(axis=-1, keepdims=True)
    return (scores >= maximum - RELATIVE_TOLERANCE * (np.abs(maximum) + scale)).argmax(axis=-1)
