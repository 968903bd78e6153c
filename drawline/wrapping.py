"""Measure, truncate and wrap text in columns: a Latin letter takes one, and a Chinese character two."""

import wcwidth


def measure_width(text: str) -> int:
    """Return the width of `text` in columns. Control characters count as 0."""
    return wcwidth.width(text, control_codes="ignore")


def truncate_text(text: str, max_width: float) -> str:
    """Return `text`, shortened to end in an ellipsis if it is wider than `max_width` columns."""
    if measure_width(text) <= max_width:
        return text
    # `clip` replaces half of a wide character by `fillchar`, which then serves as the ellipsis.
    prefix = wcwidth.clip(text, 0, int(max_width) - 1, fillchar="…", tabsize=0, control_codes="ignore")
    return prefix.removesuffix("…") + "…"


def wrap_text(text: str, max_width: float) -> list[str]:
    """Split `text` into lines of at most `max_width` columns, by Unicode's line-breaking rules."""
    return wcwidth.wrap(text, max(1, int(max_width)), expand_tabs=False, break_on_hyphens=False)
