"""Measure time and memory, and print the results as Markdown."""

import time
import tracemalloc
from collections.abc import Callable, Iterable, Sequence


def measure_time(function: Callable[[], object], repeats: int = 5, budget_seconds: float = 2.0) -> float:
    """Return the minimum seconds of up to `repeats` calls. No call starts after `budget_seconds`."""
    durations: list[float] = []
    while len(durations) < repeats and sum(durations) < budget_seconds:
        start = time.perf_counter()
        function()
        durations.append(time.perf_counter() - start)
    return min(durations)


def measure_peak_memory(function: Callable[[], object]) -> float:
    """Return the peak memory, in MB, that Python and NumPy allocate during one call of `function`."""
    tracemalloc.start()
    try:
        function()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def format_duration(seconds: float) -> str:
    """Format `seconds` such as "0.42 ms", "38 ms" or "1.2 s"."""
    value, unit = (seconds, "s") if seconds >= 1 else (1000 * seconds, "ms")
    return f"{value:.0f} {unit}" if value >= 10 else f"{value:.2g} {unit}"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table under the heading `title`, flushing each row as soon as it is computed."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
