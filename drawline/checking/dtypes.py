"""Casting test cases between dtypes, to detect a function that works on floats and fails on integers."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .shrinking import Case

_MAX_MAGNITUDE = 1000  # so that the products in a right answer cannot overflow


def cast_arrays(arguments: Case, dtype: type | None) -> Case:
    """Return `arguments` with each numeric array cast to `dtype`, where that changes no value.

    `dtype` is `int`, `float`, or None for no cast.
    """
    if dtype is None:
        return arguments
    is_castable = _is_integral_float_array if dtype is int else _is_integer_array
    return tuple(argument.astype(dtype) if is_castable(argument) else argument for argument in arguments)


def make_integral_cases(case: Case, mixed_dtypes: bool, is_fair: Callable[..., Any]) -> Iterator[Case]:
    """Yield `case` with all its float arrays rounded; then, if `mixed_dtypes`, with each alone rounded.

    Rounding creates ties. Where `is_fair` rejects the result, the arrays are first multiplied by 10.
    """
    indices = [index for index, argument in enumerate(case) if _is_float_array(argument)]
    fractional = [index for index in indices if not _is_integral_float_array(case[index])]
    if not indices or any(np.abs(case[index]).max(initial=0) > _MAX_MAGNITUDE for index in indices):
        return
    subsets = [fractional]
    if mixed_dtypes and len(fractional) > 1:
        subsets += [[index] for index in fractional]
    if mixed_dtypes and 0 < len(fractional) < len(indices):
        subsets.append([])  # some arrays are integral already
    for subset in subsets:
        for scale in 1, 10:
            rounded = [
                (scale * argument).round() if index in subset else argument
                for index, argument in enumerate(case)
            ]
            if is_fair(*rounded):
                yield tuple(rounded)
                break


def _is_integer_array(argument: Any) -> bool:
    return isinstance(argument, np.ndarray) and argument.dtype.kind == "i"


def _is_float_array(argument: Any) -> bool:
    return isinstance(argument, np.ndarray) and argument.dtype.kind == "f"


def _is_integral_float_array(argument: Any) -> bool:
    return _is_float_array(argument) and bool(
        ((argument == argument.round()) & (np.abs(argument) <= _MAX_MAGNITUDE)).all()
    )
