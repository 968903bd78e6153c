"""Shrinking: simpler variants of a failing test case, so that a verdict can show a minimal one."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

Case = tuple[Any, ...]  # the positional arguments of one call
COUNT_MARKER = "#"  # in `Cases.axes`: the argument is a positive integer that may be reduced


def generate_smaller_cases(case: Case, axes: Sequence[str]) -> Iterator[Case]:
    """Yield variants of `case` with shorter axes, smaller counts or fewer decimals, largest change first.

    `axes` is as in `Cases`: for each argument, one letter for each of its axes.
    """
    for letter in dict.fromkeys("".join(axes).replace(COUNT_MARKER, "")):
        yield from _shorten_axis(case, axes, letter)
    for index, argument in enumerate(case):
        simplify = _reduce_count if axes[index] == COUNT_MARKER else _round_array
        for replacement in simplify(argument):
            yield *case[:index], replacement, *case[index + 1 :]


def _shorten_axis(case: Case, axes: Sequence[str], letter: str) -> Iterator[Case]:
    """Yield `case` less each half, each quarter, … and each single item of the axes named `letter`."""
    pairs = list(zip(case, axes))
    length = min(
        np.shape(argument)[letters.index(letter)] for argument, letters in pairs if letter in letters
    )
    chunk_size = length // 2
    while chunk_size:
        # Count from the end, so that a longer axis, such as w with its bias, keeps its first items.
        for start in range(-length, 0, chunk_size):
            indices = range(start, min(start + chunk_size, 0))
            yield tuple(
                _delete_items(argument, indices, letters.index(letter)) if letter in letters else argument
                for argument, letters in pairs
            )
        chunk_size //= 2


def _delete_items(argument: Any, indices: range, axis: int) -> Any:
    """Return the array or list `argument` without the items at `indices` along `axis`."""
    remainder = np.delete(argument, list(indices), axis=axis)
    return remainder.tolist() if isinstance(argument, list) else remainder


def _reduce_count(count: int) -> Iterator[int]:
    """Yield those of 1, `count // 2` and `count - 1` that are positive and below `count`."""
    return (smaller for smaller in sorted({1, count // 2, count - 1}) if 0 < smaller < count)


def _round_array(argument: Any) -> Iterator[np.ndarray]:
    """Yield a float array's signs, then its values to 0, 1 and 2 decimals, where these differ from it."""
    if isinstance(argument, np.ndarray) and argument.dtype == float:
        for rounded in np.sign(argument), argument.round(), argument.round(1), argument.round(2):
            if (rounded != argument).any():
                yield rounded
