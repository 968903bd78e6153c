"""Format numbers and weight vectors for figures and their captions."""

from decimal import Decimal
from itertools import count

import numpy as np

from ..geometry import compute_scores


def format_number(value: float | Decimal, format_spec: str = ".2f") -> str:
    """Format `value` with a Unicode minus sign, and without a negative zero."""
    sign, format_spec = ("+", format_spec[1:]) if format_spec.startswith("+") else ("", format_spec)
    return format(value, f"{sign}z{format_spec}").replace("-", "−")


def format_score(score: float, decimals: int = 2) -> str:
    """Format `score` with its sign. The sign decides the class, so a non-zero score never rounds to 0."""
    if score == 0:
        return "0"
    return format_number(score, f"+.{decimals}f" if round(float(score), decimals) else "+.1g")


def format_weights(w: np.ndarray, X: np.ndarray) -> str:
    """Format `w` with enough decimals that the printed weights classify every row of `X` as `w` does."""
    (rounded,) = _round_weights(w[None], X, min_decimals=2)
    return _format_vector(rounded)


def format_update(w_before: np.ndarray, w_after: np.ndarray, X: np.ndarray) -> str:
    """Return "before + change = after", exact as printed. The largest change has at least two digits."""
    max_change = np.abs(w_after - w_before).max() or 1
    min_decimals = max(2, 1 - int(np.floor(np.log10(max_change) + 1e-9)))
    before, after = _round_weights(np.array([w_before, w_after]), X, min_decimals)
    change = [new - old for old, new in zip(before, after)]
    return f"{_format_vector(before)} + {_format_vector(change)} = {_format_vector(after)}"


def _round_weights(weights: np.ndarray, X: np.ndarray, min_decimals: int) -> list[list[Decimal]]:
    """Round `weights`, (n_vectors, 1 + n_features), to the fewest decimals that keep each row's side.

    Weights that are exact with four decimals or fewer are returned in full.
    """

    def compute_signature(vectors: np.ndarray) -> np.ndarray:
        """Return each score's sign, whether it exceeds rounding error, and whether a boundary exists."""
        scores = compute_scores(X, vectors)
        return np.column_stack([np.sign(scores), np.abs(scores) > 1e-12, vectors[:, 1:].any(axis=1)])

    expected = compute_signature(weights)
    exact_decimals = (n for n in range(min_decimals, 5) if np.allclose(weights.round(n), weights, 1e-12, 0))
    for decimals in count(next(exact_decimals, min_decimals)):
        rounded = [[Decimal(f"{weight:.{decimals}f}") for weight in w] for w in weights.tolist()]
        if (compute_signature(np.array(rounded, dtype=float)) == expected).all():
            break
    return rounded


def _format_vector(values: list[Decimal]) -> str:
    return f"({', '.join(format_number(value, 'f') for value in values)})"
