"""Time each lesson in JupyterLab: Run All, every `Controls` widget, and every check on its solution."""

import re
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import nbformat

from drawline import lessons
from tests.support import jupyterlab

from .browser import measure_redraw_latencies, start_jupyterlab
from .timing import format_duration, print_table

HEAVY_LESSONS = "06", "08"  # these cross-validate many trees
BASELINE_CELL = "import matplotlib.pyplot as plt\nplt.plot([1, 3, 2]);"
MEASURE_KERNEL_START = """async () => {
  const start = performance.now();
  const kernel = await jupyterapp.serviceManager.kernels.startNew({ name: "python3" });
  await kernel.info;
  const seconds = (performance.now() - start) / 1000;
  await kernel.shutdown();
  return seconds;
}"""


def measure_run_all(tab: jupyterlab.Tab, setup_code: str = "") -> float:
    """Return the seconds to run `setup_code` and every cell of `tab`, and to render all outputs."""
    start = time.perf_counter()
    if setup_code:
        tab.evaluate_python(f"exec({setup_code!r}, {{}})")
    tab.run_all()
    seconds = time.perf_counter() - start
    assert not tab.errors, tab.errors
    return seconds


def measure_fastest_run_all(lab: jupyterlab.Lab, open_tab: Callable[..., jupyterlab.Tab]) -> float:
    """Return the minimum seconds of three Run Alls, each in a new kernel. The last tab stays open."""
    durations = []
    for _ in range(3):
        lab.close_notebooks()
        durations.append(measure_run_all(open_tab(run=False)))
    return min(durations)


def benchmark_controls(tab: jupyterlab.Tab, lesson: Path) -> Iterator[list[str]]:
    """Yield a table row for each `Controls` widget in `tab`, with its median and maximum latency."""
    for widget in tab.page.locator(".dtl-controls:has(.dtl-stage)").all():
        latencies = measure_redraw_latencies(widget)
        names = ", ".join(widget.locator(".dtl-name").all_inner_texts())
        yield [lesson.stem[:2], names, format_duration(median(latencies)), format_duration(max(latencies))]


def measure_checks(tab: jupyterlab.Tab, lesson: Path) -> Iterator[tuple[float, str]]:
    """Yield `(seconds, exercise name)` for each check in `lesson`, run on the exercise's solution."""
    code = "\n".join(cell.source for cell in nbformat.read(lesson, 4).cells if cell.cell_type == "code")
    for call, name in re.findall(r'^(exercises\.check\("(\w+)".*)', code, re.MULTILINE):
        tab.evaluate_python(f"exec(exercises.solution({name!r}).data, globals())")
        timeit_call = f"__import__('timeit').timeit({'assert ' + call!r}, number=1, globals=globals())"
        yield float(tab.evaluate_python(timeit_call)), name


def main() -> None:
    lesson_rows, control_rows = [], []
    with start_jupyterlab() as lab:
        baseline_seconds = measure_fastest_run_all(lab, partial(lab.open_scratch_notebook, BASELINE_CELL))
        kernel_seconds = min(lab.tabs[-1].page.evaluate(MEASURE_KERNEL_START) for _ in range(3))
        lesson_rows.append(["one plot", format_duration(baseline_seconds), "1.0×", "1.0×", "", ""])
        for lesson in lessons.list_bundled_lessons():
            seconds = measure_fastest_run_all(lab, partial(lab.open_notebook, lesson.name))
            tab = lab.tabs[-1]
            control_rows += benchmark_controls(tab, lesson)
            check_seconds, exercise_name = max(measure_checks(tab, lesson))
            lesson_rows.append(
                [
                    lesson.stem,
                    format_duration(seconds),
                    f"{seconds / baseline_seconds:.1f}×",
                    f"{(kernel_seconds + seconds) / (kernel_seconds + baseline_seconds):.1f}×",
                    "15×" if lesson.stem[:2] in HEAVY_LESSONS else "5×",
                    f"{format_duration(check_seconds)} (`{exercise_name}`)",
                ]
            )
    kernel_column = f"with the kernel's start ({format_duration(kernel_seconds)})"
    header = ["lesson", "Run All", "÷ one plot", kernel_column, "target", "slowest check"]
    print_table("Running a lesson", header, lesson_rows)
    header = ["lesson", "controls", "median", "slowest"]
    print_table("Controls, from key press to picture", header, control_rows)
