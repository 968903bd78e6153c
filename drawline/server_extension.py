"""The Jupyter Server extension that replaces each widget by its poster, when a notebook is saved or opened.

Jupyter Server looks up the three functions with a leading underscore by name.
"""

from typing import Any

from traitlets.config import Config

from .posters import remove_live_outputs


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _link_jupyter_server_extension(server: Any) -> None:
    """Subclass the configured contents manager, before `server` instantiates it.

    There is no hook for opening a notebook, which another program may have saved with live widgets.
    But synchronous and asynchronous managers both call `mark_trusted_cells` on each notebook that they load.
    """

    class PosterContentsManager(server.contents_manager_class):
        def mark_trusted_cells(self, nb: dict[str, Any], path: str = "") -> None:
            super().mark_trusted_cells(nb, path)  # first, since the signature covers the unmodified notebook
            remove_live_outputs(nb)

    # Extensions that link later apply the configuration again, which would undo an assignment to the trait.
    server.update_config(Config(ServerApp=Config(contents_manager_class=PosterContentsManager)))


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_remove_live_outputs_before_save)


def _remove_live_outputs_before_save(model: dict[str, Any], **_: Any) -> None:
    if model["type"] == "notebook":
        remove_live_outputs(model["content"])
