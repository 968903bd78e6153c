"""A cache of the scenes that a widget has drawn, keyed by the values of its controls."""

from collections.abc import Hashable
from typing import Any

from IPython import get_ipython

_MAX_CACHED_SCENES = 64


class SceneCache:
    """A first-in, first-out cache. Running any cell clears it, since the cell may change what is drawn."""

    def __init__(self) -> None:
        self._scenes: dict[Hashable, dict[str, Any]] = {}
        self._execution_count = _get_execution_count()

    def get(self, key: Hashable) -> dict[str, Any] | None:
        """Return the scene that is stored under `key`, or None."""
        if self._execution_count != _get_execution_count():
            self._scenes, self._execution_count = {}, _get_execution_count()
        return self._scenes.get(key)

    def add(self, key: Hashable, scene: dict[str, Any]) -> dict[str, Any]:
        """Store and return a copy of `scene` whose "setting" field identifies `key` to the browser."""
        if len(self._scenes) == _MAX_CACHED_SCENES:
            del self._scenes[next(iter(self._scenes))]
        self._scenes[key] = scene | {"setting": str(key)}
        return self._scenes[key]


def _get_execution_count() -> int:
    """Return IPython's cell counter, or 0 outside IPython."""
    return getattr(get_ipython(), "execution_count", 0)
