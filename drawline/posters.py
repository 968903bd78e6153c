"""Replaces each widget in a notebook by its poster: the static image and text in the same output.

A widget's state is in the kernel, so a saved view would reopen as "model not found". JupyterLab can store
that state, but it drops it at the next save unless every cell has been run again.
"""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_METADATA_KEY, _METADATA_VERSION = "drawline", 1
_UNMARKED_POSTER_WIDTH = 864  # pixels


def make_output_metadata(**fields: Any) -> dict[str, Any]:
    """Return the metadata that marks an output as the course's.

    The field `value` is the widget value that the poster shows. An output with `transient` is never stored.
    """
    return {_METADATA_KEY: {"version": _METADATA_VERSION, **fields}}


def remove_live_outputs(notebook: dict[str, Any]) -> None:
    """Remove the course's progress bars and widget views from `notebook`, in place. The posters remain."""
    for cell in notebook.get("cells", []):
        for output in list(cell.get("outputs", [])):
            marker = output.get("metadata", {}).pop(_METADATA_KEY, None)
            if marker and marker.get("transient"):
                cell["outputs"].remove(output)
            elif marker or _is_unmarked_poster(output):
                output["data"].pop(WIDGET_VIEW, None)


def _is_unmarked_poster(output: dict[str, Any]) -> bool:
    """Return whether `output` is a poster as versions 1 and 2 of the notebook format store it."""
    text = "".join(output.get("data", {}).get("text/plain", ""))
    return output.get("metadata", {}).get("image/png") == {"width": _UNMARKED_POSTER_WIDTH, "alt": text}
