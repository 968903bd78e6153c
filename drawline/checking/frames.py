"""Inspecting the stack of a call under `run_with_timeout`: its activity, and the learner's line."""

import dis
import time
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import FrameType

from .errors import Activity

_DEBUGGER_MODULE_PREFIXES = ("bdb", "pdb", "_pydevd", "pydevd")
_THREAD_TARGET = "run_with_timeout.<locals>.run"
_IMPORT_MODULE_PREFIXES = ("importlib._bootstrap", "_frozen_importlib")


def _walk_guarded_frames(frame: FrameType | None) -> Iterator[FrameType]:
    """Yield `frame` and its callers, up to but excluding the thread target of `run_with_timeout`."""
    while frame and frame.f_code.co_qualname != _THREAD_TARGET:
        yield frame
        frame = frame.f_back


def _is_called_from(frame: FrameType | None, module_prefixes: tuple[str, ...]) -> bool:
    """Return whether `frame` or a guarded caller is in a module whose name has one of `module_prefixes`."""
    names = (str(caller.f_globals.get("__name__")) for caller in _walk_guarded_frames(frame))
    return any(name.startswith(module_prefixes) for name in names)


def is_in_debugger(frame: FrameType | None) -> bool:
    """Return whether `frame` is in a debugger that the learner's function has entered."""
    return _is_called_from(frame, _DEBUGGER_MODULE_PREFIXES)


def classify_activity(frame: FrameType) -> Activity:
    """Return IMPORT or SLEEP if the innermost `frame` of a thread shows one, and otherwise LOOP."""
    if _is_called_from(frame, _IMPORT_MODULE_PREFIXES):
        return Activity.IMPORT
    # `time.sleep` has no frame of its own, so look for it among the names on the current line.
    names = [
        instruction.argval
        for instruction in dis.get_instructions(frame.f_code)
        if instruction.opname.startswith("LOAD_")
        and instruction.opname != "LOAD_CONST"
        and instruction.positions
        and instruction.positions.lineno == frame.f_lineno
    ]
    is_sleep = any(name == "sleep" or frame.f_globals.get(name) is time.sleep for name in names)
    return Activity.SLEEP if is_sleep else Activity.LOOP


def extract_guarded_stack(frame: FrameType | None) -> list[traceback.FrameSummary]:
    """Return the guarded part of the stack that ends at `frame`, outermost frame first."""
    frames = ((caller, caller.f_lineno) for caller in _walk_guarded_frames(frame))
    return traceback.StackSummary.extract(frames)[::-1]


def find_learner_frame(stack: list[traceback.FrameSummary]) -> traceback.FrameSummary | None:
    """Return the innermost frame of `stack` that is in the same cell or file as the learner's function."""
    external_frames = [frame for frame in stack if Path(frame.filename).parent != Path(__file__).parent]
    return next(
        (frame for frame in reversed(external_frames) if frame.filename == external_frames[0].filename), None
    )
