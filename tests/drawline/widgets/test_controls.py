"""The Python side of `Controls`. tests/e2e/lab tests it in a browser."""

import gc
import logging
import threading
import weakref
from types import SimpleNamespace

import pytest

from drawline.figures import scene_cache
from helpers.widgets import Controls
from tests.support.widgets import plot_run


def test_defaults_and_redraw():
    controls = Controls(plot_run, seed=range(9), algorithm=["pocket", "pla"])
    assert controls.values == {"seed": 3, "algorithm": "pla"}
    controls.controls["seed"].value = 5
    assert controls.scene["summary"] == repr(controls) == repr(plot_run(5)) != repr(plot_run(3))


def test_answer_sets_and_validates_values():
    controls = Controls(plot_run, seed=[3, 4])
    assert repr(controls.answer(seed=4)) == repr(plot_run(4))
    with pytest.raises(ValueError, match=r"one of \[3, 4\]"):
        controls.answer(seed=5)
    with pytest.raises(TypeError, match="no control called speed"):
        controls.answer(speed=4)


def test_scenes_are_cached_until_a_cell_runs(monkeypatch):
    drawn_seeds, shell = [], SimpleNamespace(execution_count=1)
    monkeypatch.setattr(scene_cache, "get_ipython", lambda: shell)
    controls = Controls(lambda seed: drawn_seeds.append(seed) or plot_run(seed), seed=[3, 4])
    for seed in 4, 3, 4:
        controls.controls["seed"].value = seed
        assert controls.scene["summary"] == repr(plot_run(seed))
    assert drawn_seeds == [3, 4]
    shell.execution_count = 2
    controls.controls["seed"].value = 3
    assert drawn_seeds == [3, 4, 3]


def test_redraw_does_not_retain_figure():
    figure_references = []

    def plot_and_track_figure(seed):
        picture = plot_run(seed)
        figure_references.append(weakref.ref(picture.figure))
        return picture

    controls = Controls(plot_and_track_figure, seed=[3, 4])
    controls.controls["seed"].value = 4
    gc.collect()
    assert figure_references[1]() is None


def test_redraw_preserves_global_state():
    logger = logging.getLogger("matplotlib.font_manager")
    threads, freeze_count, filters = threading.enumerate(), gc.get_freeze_count(), list(logger.filters)
    Controls(plot_run, seed=[3, 4]).controls["seed"].value = 4
    assert threading.enumerate() == threads
    assert (logger.level, logger.filters) == (logging.NOTSET, filters)
    assert (gc.isenabled(), gc.get_freeze_count()) == (True, freeze_count)


@pytest.mark.parametrize(
    ("result", "message"),
    [(ValueError("<b>"), "ValueError: <b>"), (KeyboardInterrupt(), "Interrupt"), (None, "NoneType")],
)
def test_redraw_error_is_reported_and_cleared(result, message):
    def plot_or_fail(should_fail=False):
        if should_fail and isinstance(result, BaseException):
            raise result
        return result if should_fail else plot_run()

    controls = Controls(plot_or_fail, should_fail=[False, True])
    controls.controls["should_fail"].value = True
    assert message in controls.outcome["error"]
    controls.controls["should_fail"].value = False
    assert controls.outcome == {"indices": [0], "error": "", "number": 2}


@pytest.mark.parametrize(
    ("choices", "error_type", "message"),
    [
        ({"speed": [1]}, TypeError, "no argument called speed"),
        ({"seed": [1, 2]}, ValueError, "seed starts at 3"),
        ({"seed": []}, ValueError, "seed has no choices"),
    ],
)
def test_rejects_invalid_choices(choices, error_type, message):
    with pytest.raises(error_type, match=message):
        Controls(plot_run, **choices)
