"""One viewer's whole table.

This is the only place that asks a table for an observation. What lies beyond it gets that and the public
info, so no template can show a card that its viewer has not seen.
"""

from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from games.models import Status
from games.services.matches.pacing import LINE_ALLOWANCE
from games.services.matches.table import Table

from .ended import draw_ended
from .playing import draw_playing
from .scene import Scene
from .waiting import draw_waiting


def scene_for(table: Table, user_id: int | None, language: str = "") -> Scene:
    own = table.info.sitter_for(user_id)
    deadline = table.due_at if table.on_clock else None
    left = (deadline - timezone.now()).total_seconds() - LINE_ALLOWANCE if deadline and table.info.pace else None
    return Scene(
        info=table.info,
        view=table.observe(own.index if own else None),
        own=own,
        signed_in=user_id is not None,
        language=language or get_language(),
        last_author=table.last_author,
        clock_ms=None if left is None else max(0, round(left * 1000)),
        deadline=table.due_at if table.game is None else deadline if table.info.days else None,
        vacated=table.info.vacated.get(user_id or 0, ""),
        has_hosted=user_id is not None and user_id == table.info.host_id,
    )


def draw_table(table: Table, user_id: int | None, language: str = "", why_no_seat: str = "") -> SafeString:
    """In the active language. Naming it too saves looking it up, which is slow."""
    scene = scene_for(table, user_id, language)
    if table.info.status == Status.PLAYING:
        return draw_playing(scene)
    return draw_ended(scene) if table.info.has_ended else draw_waiting(scene, why_no_seat)
