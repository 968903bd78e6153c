"""The axis limits of `plots.shadow`."""

import numpy as np
import pytest

from helpers import plots


@pytest.mark.parametrize("norm", [0, 0.01, 2, 500])
def test_limits_contain_vectors_with_equal_scales(norm):
    for w_angle, direction_angle in np.random.default_rng(0).uniform(0, 2 * np.pi, (15, 2)):
        w = norm * np.array([np.cos(w_angle), np.sin(w_angle)])
        direction = np.array([np.cos(direction_angle), np.sin(direction_angle)])
        (ax,) = plots.shadow(w, 3 * direction).figure.axes
        assert all(
            ax.viewLim.contains(*point) for point in [(0, 0), w, direction, (w @ direction) * direction]
        )
        x_scale, y_scale = ax.bbox.size / ax.viewLim.size
        assert x_scale == pytest.approx(y_scale)


def test_limits_are_fixed_in_first_quadrant():
    limits = [plots.shadow(w, [1, 0.2]).figure.axes[0].viewLim.bounds for w in ([5, 0], [3, 4], [0, 5])]
    assert limits[0] == limits[1] == limits[2]
