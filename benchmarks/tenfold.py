"""Time the lessons and their controls on ten times as many rows."""

from drawline import lessons

from .browser import start_jupyterlab
from .lessons import HEAVY_LESSONS, benchmark_controls, measure_run_all
from .timing import format_duration, print_table

# Runs in the lesson's kernel. It repeats the bundled data sets, and scales the generators' row counts.
ENLARGE_DATASETS_CODE = """
from dataclasses import replace
from functools import partial
from inspect import signature
from helpers import data

def load_repeated(name, load=data.load):
    dataset = load(name)
    indices = list(range(len(dataset.y))) * 10
    return replace(dataset, X=dataset.X[indices], y=dataset.y[indices])

def generate_enlarged(generator, rows=None, *args, **kwargs):
    return generator(10 * (rows or signature(generator).parameters["rows"].default), *args, **kwargs)

data.load = load_repeated
for name in "separable", "ls10", "pol", "rcb":
    setattr(data, name, partial(generate_enlarged, getattr(data, name)))
"""


def main() -> None:
    lesson_rows, control_rows = [], []
    with start_jupyterlab() as lab:
        for lesson in lessons.list_bundled_lessons():
            if lesson.stem[:2] in HEAVY_LESSONS:
                continue  # the topics `trees` and `reader` measure how their work scales
            tab = lab.open_notebook(lesson.name, run=False)
            lesson_rows.append([lesson.stem, format_duration(measure_run_all(tab, ENLARGE_DATASETS_CODE))])
            control_rows += benchmark_controls(tab, lesson)
            lab.close_notebooks()
    print_table("Running a lesson on 10× the rows", ["lesson", "Run All"], lesson_rows)
    print_table("Controls on 10× the rows", ["lesson", "controls", "median", "slowest"], control_rows)
