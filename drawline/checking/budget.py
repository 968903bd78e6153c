"""Deciding when a call has timed out, from samples of what it is doing. No thread is involved here."""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache

from .errors import Activity

TIMEOUT_SECONDS = 3.0  # of CPU time in one call; scaled up by `measure_slowdown`
WAIT_TIMEOUT_SECONDS = 3.0  # of sleeping in one call, or of being blocked at one instruction
HARD_TIMEOUT_SECONDS = 120.0  # of imports in one call; and again of everything else, whatever the CPU time
SAMPLE_SECONDS = 0.05  # the interval between samples
_IDLE_CPU_SHARE = 0.02  # below this fraction of a core, a call that stays at one instruction is blocked
_REFERENCE_SECONDS = 0.05  # the CPU time of the loop in `measure_slowdown` on a host that needs no scaling


@cache
def measure_slowdown() -> float:
    """Return the CPU time of a fixed loop relative to `_REFERENCE_SECONDS`, and at least 1."""
    start = time.thread_time()
    sum(index * index % 7 for index in range(500_000))
    return max(1.0, (time.thread_time() - start) / _REFERENCE_SECONDS)


@dataclass(frozen=True)
class Sample:
    """One observation of a running call."""

    activity: Activity  # IMPORT or SLEEP if the stack shows it, and otherwise LOOP
    cpu_seconds: float  # used since the previous sample
    instruction: Hashable  # identifies the frame and the bytecode offset


class Budget:
    """The time that one call has used.

    Each sample stands for `SAMPLE_SECONDS`, however late it is taken. A suspended or throttled process takes
    no samples, so it uses none of the budget.
    """

    def __init__(self) -> None:
        self._cpu_seconds = self._import_seconds = self._sleep_seconds = self._non_import_seconds = 0.0
        self._instruction: Hashable = None
        self._instruction_seconds = self._instruction_cpu_seconds = 0.0  # since `_instruction` last changed

    def record_sample(self, sample: Sample) -> Activity | None:
        """Add `sample` to the totals. Return the activity that has exceeded its timeout, or None."""
        if sample.activity is Activity.IMPORT:
            self._import_seconds += SAMPLE_SECONDS
            return Activity.IMPORT if self._import_seconds >= HARD_TIMEOUT_SECONDS else None

        self._non_import_seconds += SAMPLE_SECONDS
        self._cpu_seconds += sample.cpu_seconds
        if sample.instruction != self._instruction:
            self._instruction, self._instruction_seconds, self._instruction_cpu_seconds = (
                sample.instruction,
                0.0,
                0.0,
            )
        self._instruction_seconds += SAMPLE_SECONDS
        self._instruction_cpu_seconds += sample.cpu_seconds

        if sample.activity is Activity.SLEEP:
            self._sleep_seconds += SAMPLE_SECONDS
            if self._sleep_seconds >= WAIT_TIMEOUT_SECONDS:
                return Activity.SLEEP
        elif (
            self._instruction_seconds >= WAIT_TIMEOUT_SECONDS
            and self._instruction_cpu_seconds < _IDLE_CPU_SHARE * self._instruction_seconds
        ):
            return Activity.BLOCKED
        if self._cpu_seconds >= TIMEOUT_SECONDS and self._cpu_seconds >= TIMEOUT_SECONDS * measure_slowdown():
            return Activity.LOOP
        return Activity.BLOCKED if self._non_import_seconds >= HARD_TIMEOUT_SECONDS else None
