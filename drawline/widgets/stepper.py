"""The `Stepper` widget. stepper.js renders it."""

from typing import Any

import traitlets

from ..figures.picture import Picture
from ..figures.scene import build_scene
from .view import View, build_script


class Stepper(View):
    """Replay the frames of a picture, with a slider and Back, Forward and Play buttons.

    The keys are the arrows, Home, End and Space.

    Parameters
    ----------
    picture : Picture
        The result of a function in `plots`, such as `plots.pla_steps(run)`.
    **state
        Initial values of the widget's traits, such as `step`.

    Attributes
    ----------
    step : int
        The index of the displayed frame. A value that is assigned to it is clamped to the valid range.
    """

    script = build_script("renderStepper", "stepper.js")
    scene = traitlets.Dict().tag(sync=True)
    step = traitlets.CInt(0).tag(sync=True, echo_update=False)

    def __init__(self, picture: Picture, **state: Any) -> None:
        self._picture = picture
        super().__init__(scene=build_scene(picture), **state)

    @property
    def picture(self) -> Picture:
        """The picture whose frames are shown."""
        return self._picture

    def _make_poster(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return self.picture.make_mimebundle()

    def __repr__(self) -> str:
        return self.picture.summary

    @traitlets.validate("step")
    def _clamp_step(self, proposal: traitlets.Bunch) -> int:
        return max(0, min(len(self.scene["captions"]) - 1, proposal.value))
