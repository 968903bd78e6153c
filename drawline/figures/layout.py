"""The Matplotlib style, panel layout and legend that all figures share."""

import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from .. import wrapping

TEXT_COLOUR, GREY, LIGHT_GREY = "#20242b", "#667085", "#c9ced6"
FIGURE_WIDTH = 9.0  # inches
MAX_TITLE_WIDTH = 78  # text columns
_POINTS_PER_INCH = 72
_COLUMN_WIDTH = 0.55  # the mean width of a letter, as a fraction of the font size
_BASE_STYLE = {
    "font.size": 11,
    "text.color": TEXT_COLOUR,
    "text.parse_math": False,  # a name such as $x_$ is drawn literally
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "axes.titley": 1.0,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "xtick.labelsize": 10,
    "ytick.labelsize": 10,
    "legend.fontsize": 10,
    "legend.frameon": False,
    "lines.solid_capstyle": "butt",
    "svg.hashsalt": "line",
}
_LARGE_FONT_STYLE = {
    "font.size": 13,
    "axes.titlesize": 12.5,
    "axes.labelpad": 2,
    "legend.fontsize": 12.5,
    "xtick.labelsize": 12.5,
    "ytick.labelsize": 12.5,
    "ytick.major.pad": 1.5,
}
_style_overrides: list[dict[str, Any]] = []  # one for each open `use_large_fonts` block
# rcParams are global, and JupyterLab runs widget callbacks and cells in different threads.
_STYLE_LOCK = threading.RLock()


@contextmanager
def use_large_fonts() -> Iterator[None]:
    """Make `use_style` apply font sizes for a projector or a phone inside the block, in every thread."""
    _style_overrides.append(_LARGE_FONT_STYLE)
    try:
        yield
    finally:
        _style_overrides.pop()


@contextmanager
def use_style() -> Iterator[None]:
    """Replace the user's rcParams by the course's style inside the `with` block."""
    styles: list[Any] = ["default", _BASE_STYLE, *_style_overrides]
    with _STYLE_LOCK, matplotlib.style.context(styles):
        yield


class _VisibleTickLocator(MaxNLocator):
    """A MaxNLocator that omits the tick beyond each axis limit, because ticks are slow to build."""

    def tick_values(self, vmin: float, vmax: float) -> list[float]:
        low, high = sorted([vmin, vmax])
        tolerance = 1e-10 * (high - low)
        ticks = super().tick_values(vmin, vmax)
        return [tick for tick in ticks if low - tolerance <= tick <= high + tolerance]


def create_panels(title: str, widths: Sequence[float], height: float = 3.2) -> tuple[Figure, list[Axes]]:
    """Return a titled figure and its centred row of axes, of the given `widths` and `height` in inches.

    The bottom margin holds the legend. Margins are fixed, because Matplotlib's automatic layout would
    double the drawing time.
    """
    title = "\n".join(wrapping.wrap_text(title, MAX_TITLE_WIDTH))
    bottom_margin, spacing, top_margin = 0.95, 0.75, 0.72 + 0.22 * title.count("\n")
    figure_height = bottom_margin + height + top_margin
    figure = Figure(figsize=(FIGURE_WIDTH, figure_height), dpi=_POINTS_PER_INCH, facecolor="white")
    figure.text(0.5, 1 - 0.12 / figure_height, title, ha="center", va="top", size=12.5, weight="bold")
    left = (FIGURE_WIDTH - sum(widths) - spacing * (len(widths) - 1)) / 2 + 0.25
    for width in widths:
        ax = figure.add_axes(
            (left / FIGURE_WIDTH, bottom_margin / figure_height, width / FIGURE_WIDTH, height / figure_height)
        )
        for axis in ax.xaxis, ax.yaxis:
            axis.set_major_locator(_VisibleTickLocator(6, steps=[1, 2, 5, 10]))
        left += width + spacing
    return figure, figure.axes


def use_integer_ticks(axis: Any) -> None:
    """Restrict the ticks of `axis`, such as `ax.xaxis`, to integers."""
    axis.get_major_locator().set_params(integer=True)


def truncate_axis_labels(figure: Figure) -> None:
    """Truncate each axis label that is longer than its axis. Call it inside `use_style`."""
    column_width = _COLUMN_WIDTH * matplotlib.rcParams["font.size"]
    for ax in figure.axes:
        for label, axis_length in (ax.xaxis.label, ax.bbox.width), (ax.yaxis.label, ax.bbox.height):
            label.set_text(wrapping.truncate_text(label.get_text(), (axis_length + 50) / column_width))


def add_legend(figure: Figure) -> None:
    """Add one legend below all axes, with an entry for each artist's `gid`. Call it inside `use_style`.

    The bottom margin holds two legend rows, and the figure grows if there are more.
    """
    artists = (artist for ax in figure.axes for artist in ax.get_children())
    handles = {str(artist.get_gid()): artist for artist in artists if artist.get_gid()}
    if not handles:
        return
    labels = [wrapping.truncate_text(label, 40) for label in handles]
    font_size = matplotlib.rcParams["legend.fontsize"]
    panels_width = figure.axes[-1].bbox.x1 - figure.axes[0].bbox.x0
    legend_width = min(_POINTS_PER_INCH * FIGURE_WIDTH, max(380, panels_width) + 100)
    row_count = _count_legend_rows(labels, legend_width / (_COLUMN_WIDTH * font_size))
    overflow = max(0, 1.22 * row_count * font_size + 2 * font_size - 45)
    _extend_bottom_margin(figure, overflow / _POINTS_PER_INCH)
    figure.legend(
        handles.values(),
        labels,
        loc="lower center",
        ncols=math.ceil(len(labels) / row_count),
        borderaxespad=0.2,
        columnspacing=1.3,
        handletextpad=0.4,
        labelspacing=0.15,
    )


def _count_legend_rows(labels: list[str], max_width: float) -> int:
    """Return the fewest rows in which `labels`, filled column by column, fit `max_width` text columns."""
    widths = [wrapping.measure_width(label) + 7 for label in labels]  # 7 for the handle and the padding
    return next(
        row_count
        for row_count in count(1)
        if sum(max(widths[i : i + row_count]) for i in range(0, len(widths), row_count)) < max_width
    )


def _extend_bottom_margin(figure: Figure, inches: float) -> None:
    """Make `figure` taller by `inches`. Its axes and texts keep their size and distance from the top."""
    scale = figure.get_figheight() / (figure.get_figheight() + inches)
    figure.set_figheight(figure.get_figheight() + inches)
    for ax in figure.axes:
        left, bottom, width, height = ax.get_position().bounds
        ax.set_position((left, 1 - scale * (1 - bottom), width, scale * height))
    for text in figure.texts:
        text.set_y(1 - scale * (1 - text.get_position()[1]))
