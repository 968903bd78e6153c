"""A small table of results, displayed as HTML because space-padded columns do not align in Chinese."""

import html
from collections.abc import Iterable
from dataclasses import dataclass

from ..words import say
from .picture import NO_MATHJAX_CLASSES


@dataclass(frozen=True)
class Table:
    """Rows of text, which a notebook displays as HTML and `print` as right-aligned columns."""

    rows: list[list[str]]  # the first is the header

    def __repr__(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self.rows)]
        return "\n".join("   ".join(map(str.rjust, row, widths)) for row in self.rows)

    def _repr_html_(self) -> str:
        header = _format_html_row(self.rows[0], "th")
        body = "".join(_format_html_row(row, "td") for row in self.rows[1:])
        css_classes = f"dtl-table {NO_MATHJAX_CLASSES}"
        return f'<table class="{css_classes}"><thead>{header}</thead><tbody>{body}</tbody></table>'


def _format_html_row(cells: list[str], tag: str) -> str:
    return "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def table(rows: Iterable[Iterable[object]]) -> Table:
    """Make a table for display in a notebook.

    Parameters
    ----------
    rows : iterable of iterables
        Rows of equal length, of which the first is the header. Each cell is converted with `str`.

    Returns
    -------
    Table
    """
    cells = [[str(cell) for cell in row] for row in rows]
    if len(set(map(len, cells))) != 1:
        raise ValueError(say("A table needs a row of headings, and a cell under each in every other row"))
    return Table(cells)
