"""`remove_live_outputs` modifies only the course's outputs."""

import copy

import pytest

from drawline.posters import WIDGET_VIEW, remove_live_outputs
from helpers import data, plots, widgets

VIEW = {WIDGET_VIEW: {"model_id": "a", "version_major": 2, "version_minor": 0}}


def make_notebook(data, metadata):
    return {"cells": [{"outputs": [{"output_type": "display_data", "data": data, "metadata": metadata}]}]}


@pytest.mark.parametrize(
    "image_metadata", [{"alt": "A map"}, {"alt": "A map", "width": 600}, {"alt": "Rivers", "width": 864}]
)
def test_third_party_widget_is_unchanged(image_metadata):
    notebook = make_notebook(
        {"image/png": "AA==", "text/plain": "A map"} | VIEW, {"image/png": image_metadata}
    )
    expected = copy.deepcopy(notebook)
    remove_live_outputs(notebook)
    assert notebook == expected


@pytest.mark.parametrize("is_marked", [True, False], ids=["current", "versions 1 and 2"])
def test_course_widget_becomes_poster(is_marked):
    picture = plots.lines(data.separable(5), title="Five points")
    poster, metadata = picture.make_mimebundle()
    live_output = widgets.Stepper(picture)._repr_mimebundle_() if is_marked else (poster | VIEW, metadata)
    notebook = make_notebook(*live_output)
    remove_live_outputs(notebook)
    assert notebook == make_notebook(poster, metadata)
