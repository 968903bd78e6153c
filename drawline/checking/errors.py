"""The exceptions that a judge raises, and the formatting of the values that their messages quote."""

from enum import Enum, auto
from typing import Any

import numpy as np

UNSPECIFIED_DIAGNOSIS = "unspecified"
_MAX_ITEMS = 40
_MAX_CHARACTERS = 900


class NotAttempted(Exception):
    """The answer is still the lesson's placeholder, such as `...`."""


class Wrong(Exception):
    """An incorrect answer. A judge raises it, or lists it as a mistake for `compare`, `value` or `choice`.

    Parameters
    ----------
    message : str
        The explanation for the learner, from `say`.
    diagnosis : str
        A stable snake_case code for the mistake, such as "bias_omitted". It becomes `Verdict.diagnosis`.
    """

    def __init__(self, message: str, diagnosis: str = UNSPECIFIED_DIAGNOSIS) -> None:
        super().__init__(message)
        self.diagnosis = diagnosis


class DtypeError(Wrong):
    """The function works on floats, and fails on the same values as integers."""


class Activity(Enum):
    """What a function was doing when it was stopped."""

    IMPORT = auto()
    INPUT = auto()
    SLEEP = auto()
    BLOCKED = auto()  # in any other call that waits
    LOOP = auto()  # computing


class SubmissionTimeoutError(Wrong):
    """The function did not return in time. `activity` is what it was doing."""

    def __init__(self, message: str, activity: Activity = Activity.LOOP) -> None:
        super().__init__(message, f"timeout_{activity.name.lower()}")
        self.activity = activity


def convert_to_wrong(mistake: Wrong | str, diagnosis: str = UNSPECIFIED_DIAGNOSIS) -> Wrong:
    """Return `mistake` if it is a `Wrong`. Give a plain message the code `diagnosis`."""
    return mistake if isinstance(mistake, Wrong) else Wrong(mistake, diagnosis)


def format_as_code(value: Any, digits: int = 9) -> str:
    """Format `value` as a Python expression, with `digits` significant digits. Truncate a long one."""
    if isinstance(value, np.ndarray) and value.ndim:
        text = f"np.array({format_as_code(value[: _MAX_ITEMS + 1].tolist(), digits)})"
    elif isinstance(value, list | tuple):
        items = ", ".join(format_as_code(item, digits) for item in value[:_MAX_ITEMS])
        if len(value) > _MAX_ITEMS:
            items += ", ..."
        text = f"[{items}]" if isinstance(value, list) else f"({items})"
    elif isinstance(value, np.generic | np.ndarray):
        text = format_as_code(value.item(), digits)
    elif isinstance(value, float):
        text = repr(float(f"{value:z.{digits}g}"))
    else:
        text = repr(value)
    return text if len(text) <= _MAX_CHARACTERS else text[:_MAX_CHARACTERS] + " ..."
