"""Curves that grow from frame to frame, such as the mistake count over a run."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

from ..words import say
from .layout import use_integer_ticks
from .picture import Picture


class Curve(NamedTuple):
    """One series for `draw_history`."""

    values: np.ndarray  # one for each element of `sample_steps(steps)`
    colour: str
    line_style: str = "-"
    legend_label: str | None = None


def sample_steps(steps: np.ndarray) -> np.ndarray:
    """Return `steps` merged with 250 evenly spaced ones, so that a curve also covers steps with no frame."""
    return np.union1d(steps, np.linspace(0, steps[-1], 250).astype(int))


def draw_history(
    picture: Picture,
    ax: Axes,
    steps: np.ndarray,
    ylabel: str,
    curves: Sequence[Curve],
    xlabel: str = "",
) -> None:
    """Animate `curves` on `ax`: frame k shows each of them up to `steps[k]`, with a dot at its end."""
    sampled_steps, x_max = sample_steps(steps), max(steps[-1], 1)
    y_max = 1.06 * max(ax.dataLim.y1, *(curve.values.max() for curve in curves)) or 1
    ax.set(
        xlabel=xlabel or say("updates"),
        ylabel=ylabel,
        xlim=(-0.04 * x_max, 1.05 * x_max),
        ylim=(-0.04 * y_max, y_max),
    )
    ax.locator_params(axis="x", nbins=3 if x_max > 999 else 4)
    use_integer_ticks(ax.xaxis)
    if curves[0].values.dtype.kind == "i":
        use_integer_ticks(ax.yaxis)
    for values, colour, line_style, legend_label in curves:
        points = np.column_stack([sampled_steps, values])
        line_width = 2.4 if line_style == "--" else 1.3
        line = ax.plot([], [], line_style, color=colour, lw=line_width, gid=legend_label)[0]
        dot = ax.plot([], [], "o", color=colour, ms=6, mew=0)[0]
        picture.add_frames(line, (points[sampled_steps <= step] for step in steps))
        picture.add_frames(dot, (points[sampled_steps == step] for step in steps))
