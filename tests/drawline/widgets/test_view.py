"""The output that every widget displays."""

import base64

import pytest

from helpers.widgets import Controls, DraggableLine, Stepper
from tests.support.widgets import SEPARABLE, plot_run


@pytest.mark.parametrize(
    "make_widget",
    [
        lambda: Stepper(plot_run()),
        lambda: DraggableLine(SEPARABLE, [-0.2045, 0, 1]),
        lambda: Controls(plot_run, seed=[3, 4]),
    ],
    ids=["Stepper", "DraggableLine", "Controls"],
)
def test_mimebundle(make_widget):
    """An output has a widget view, a PNG poster and a deterministic summary."""
    bundle, _ = make_widget()._repr_mimebundle_()
    assert set(bundle) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert base64.b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert bundle["text/plain"].endswith(repr(make_widget()))
