"""Compare the latency of `Controls`, on a static page and in JupyterLab, with `interact` and Matplotlib."""

import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator

from drawline.export import slides
from tests.support import decks, jupyterlab

from .browser import IS_IMAGE_ADDED, IS_STAGE_REDRAWN, measure_key_latency, start_jupyterlab
from .samples import SEED
from .timing import format_duration, print_table

SETUP_CELL = f"""
from ipywidgets import IntSlider, interact
from IPython.display import Image
from helpers import data, perceptron, plots, widgets

def plot_replay(seed=0):
    dataset = data.separable(40, seed={SEED}, noise=0.1)
    return plots.pocket_steps(perceptron.pocket(dataset.X, dataset.y, 40, seed=seed))

def plot_histogram(seed=0):
    dataset = data.separable(400, seed={SEED}, gap=0.05)
    return plots.histograms({{"runs": perceptron.pla_runs(dataset.X, dataset.y, 500, seed=seed)}}, "updates")

def show_with_interact(plot):
    interact(lambda seed: Image(plot(seed).render_bytes("png", -1, dpi=100)), seed=IntSlider(max=11))
"""


def measure_slider_latency(output: Locator, key: str, predicate: str) -> float:
    """Return the median latency of 11 presses of `key` on the first slider in `output`."""
    output.scroll_into_view_if_needed()
    slider = output.get_by_role("slider").first
    return median(measure_key_latency(output, slider, key, predicate) for _ in range(11))


def benchmark_figure(lab: jupyterlab.Lab, name: str, output_directory: Path) -> list[str]:
    """Return the table row for the function `plot_<name>` of `SETUP_CELL`."""
    controls_cell = f"widgets.Controls(plot_{name}, seed=range(12))"
    cells = decks.make_code_cell(SETUP_CELL, "skip"), decks.make_code_cell(controls_cell)
    lesson = decks.save_notebook(output_directory / f"{name}.ipynb", *cells)
    with redirect_stdout(sys.stderr):  # stdout is reserved for the tables
        slides.build_decks([lesson], output_directory)
    with decks.DeckDriver(lab.browser, output_directory / f"{name}.slides.html") as presenter:
        static_seconds = measure_slider_latency(presenter.slide, "ArrowRight", IS_STAGE_REDRAWN)

    tab = lab.open_scratch_notebook(SETUP_CELL, f"show_with_interact(plot_{name})", controls_cell)
    interact_seconds = measure_slider_latency(tab.get_cell(1), "ArrowRight", IS_IMAGE_ADDED)
    uncached_seconds = measure_slider_latency(tab.get_cell(2), "ArrowRight", IS_STAGE_REDRAWN)
    cached_seconds = measure_slider_latency(tab.get_cell(2), "ArrowLeft", IS_STAGE_REDRAWN)
    lab.close_notebooks()
    return [
        name,
        format_duration(interact_seconds),
        f"{format_duration(static_seconds)} ({interact_seconds / static_seconds:.1f}× sooner)",
        format_duration(uncached_seconds),
        f"{format_duration(cached_seconds)} ({cached_seconds / uncached_seconds:.2f}×)",
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as output_directory, start_jupyterlab() as lab:
        rows = [benchmark_figure(lab, name, Path(output_directory)) for name in ("replay", "histogram")]
    header = ["picture", "`interact`", "deck or site", "JupyterLab, a new setting", "a setting seen before"]
    print_table("A control, from key press to picture", header, rows)
