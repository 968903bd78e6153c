"""A progress bar for a slow loop. It is never stored, so no output depends on the host's speed."""

import html
import io
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from typing import TypeVar

from IPython import get_ipython
from IPython.display import DisplayHandle
from tqdm import tqdm

from .posters import make_output_metadata

Item = TypeVar("Item")


def progress(items: Collection[Item], words: str = "") -> Iterator[Item]:
    """Iterate over `items` with a progress bar, which leaves no output in the saved notebook.

    Parameters
    ----------
    items : collection
        Any iterable that has a length.
    words : str, default=""
        The label of the bar.

    Returns
    -------
    iterator
        The elements of `items`, in order.
    """
    return track_progress(items, words, completed_count=0)


def track_progress(items: Collection[Item], description: str, completed_count: int) -> Iterator[Item]:
    """Yield the remaining `items` of a loop that has already processed `completed_count` others."""
    total = completed_count + len(items)
    with _DisplayStream() if hasattr(get_ipython(), "kernel") else nullcontext() as stream:
        yield from _ProgressBar(
            items, description, total, leave=False, file=stream, initial=completed_count, ncols=80
        )


class _ProgressBar(tqdm):
    """A tqdm bar without the monitor thread, which would keep running after the loop."""

    monitor_interval = 0


class _DisplayStream(io.TextIOBase):
    """A text stream that shows its last line in one notebook output, which is removed on saving."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle, self._metadata = DisplayHandle(), make_output_metadata(transient=True)
        # nbval compares the data of a display, and ignores its updates.
        self._handle.display({}, raw=True, metadata=self._metadata)

    def write(self, text: str) -> int:
        """Replace the output with `text` if it redraws the line, and return its length."""
        if text.startswith("\r"):  # the other writes move a terminal's cursor
            markup = f"<pre>{html.escape(text.strip())}</pre>" if text.strip() else ""
            self._handle.update({"text/html": markup}, raw=True, metadata=self._metadata)
        return len(text)
