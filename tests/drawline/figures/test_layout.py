"""The course's Matplotlib style is isolated from the user's rcParams."""

from concurrent.futures import ThreadPoolExecutor

import matplotlib
import pytest

from drawline.figures import layout
from helpers import plots
from tests.support.plot_examples import SEPARABLE


def get_style_font_size():
    with layout.use_style():
        return matplotlib.rcParams["font.size"]


def test_concurrent_drawing_preserves_rcparams():
    expected = dict(matplotlib.rcParams)
    with ThreadPoolExecutor(2) as pool:
        images = set(pool.map(lambda _: plots.lines(SEPARABLE).render_base64("png", None, dpi=30), range(6)))
    assert len(images) == 1
    assert dict(matplotlib.rcParams) == expected


def test_user_rcparams_are_ignored():
    expected = plots.lines(SEPARABLE).render_base64("svg", None)
    user_parameters = {"savefig.bbox": "tight", "axes.facecolor": "black", "figure.autolayout": True}
    with matplotlib.rc_context(user_parameters):
        assert plots.lines(SEPARABLE).render_base64("svg", None) == expected


def test_large_fonts_apply_in_every_thread():
    with layout.use_large_fonts(), ThreadPoolExecutor(1) as pool:
        assert get_style_font_size() == pool.submit(get_style_font_size).result() == 13
    assert get_style_font_size() == 11


def test_large_fonts_end_after_exception():
    with pytest.raises(RuntimeError), layout.use_large_fonts():
        raise RuntimeError
    assert get_style_font_size() == 11
