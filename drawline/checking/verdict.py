"""The result of a check, and its display in a notebook."""

import html
import re
from dataclasses import dataclass

from .errors import UNSPECIFIED_DIAGNOSIS


def format_as_html(text: str) -> str:
    """Escape `text` for HTML, and convert its `backtick` spans to <code> elements."""
    return re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(text, quote=False))


@dataclass(frozen=True, repr=False)
class Verdict:
    """The result of checking an answer. It is truthy if the answer passed.

    Attributes
    ----------
    passed : bool
        Whether the answer is correct.
    message : str
        A paragraph in the learner's language. The relevant calls may follow, after a blank line.
    attempted : bool
        False if the answer is still the lesson's placeholder.
    diagnosis : str
        A stable snake_case code, the same in every language: "correct", "not_attempted", "hint", or the
        code of the `Wrong` that was raised, such as "timeout_loop" or "bias_omitted".
    """

    passed: bool
    message: str
    attempted: bool = True
    diagnosis: str = UNSPECIFIED_DIAGNOSIS

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        text, _, call = self.message.partition("\n\n")
        if call:
            call = (
                f'<pre style="white-space: pre-wrap; margin: 0.5em 0">{html.escape(call, quote=False)}</pre>'
            )
        colour = "#12a06c" if self.passed else "#e0334a" if self.attempted else "#8a93a3"
        style = f"border-left: 4px solid {colour}; padding: 0.3em 0.8em"
        return (
            f'<div class="mathjax_ignore tex2jax_ignore" style="{style}">{format_as_html(text)}{call}</div>'
        )
