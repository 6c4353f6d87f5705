"""Parts of a table that most moves leave as they were. They are forgotten with the TableInfo they were drawn from.

Drawing them every time would make a move cost 45% more.
"""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from games.services.matches.table import TableInfo

from .scene import Scene

Part = TypeVar("Part")


class RenderCache:
    """The parts drawn for one point of view."""

    def __init__(self) -> None:
        self._parts: dict[Hashable, tuple[object, Any]] = {}

    def get(self, name: Hashable, draw: Callable[[], Part], state: object = None) -> Part:
        """The part is drawn again only when `state` has changed."""
        entry = self._parts.get(name)
        if entry is None or entry[0] != state:
            entry = self._parts[name] = (state, draw())
        part: Part = entry[1]
        return part


_by_table: WeakKeyDictionary[TableInfo, dict[Hashable, RenderCache]] = WeakKeyDictionary()


def cache_for(scene: Scene) -> RenderCache:
    viewer = (scene.language, scene.own and scene.own.index, scene.may_play, scene.signed_in)
    viewers = _by_table.get(scene.info) or _by_table.setdefault(scene.info, {})
    return viewers.get(viewer) or viewers.setdefault(viewer, RenderCache())
