"""What a table shows while it waits: for whom or why, until when, and what the viewer can do about it."""

from django.utils import timezone

from games.services.matches.pauses import SHORTEST_PAUSE
from games.views.common.rendering import render_frame

from .people import name_of
from .scene import Scene


def draw_wait(scene: Scene, turn: int) -> str:
    info, own, pause = scene.info, scene.own, scene.info.pause
    if pause:
        is_caller = own is not None and own.index == pause.seat
        left = 0 if is_caller else (pause.since + SHORTEST_PAUSE - timezone.now()).total_seconds()
        caller = "" if is_caller else name_of(info, info.sitter_at(pause.seat))
        return render_frame("table/pause", scene=scene, caller=caller, locked_ms=max(0, round(left * 1000)))
    out = scene.view.out if scene.view else ()
    # The viewer's page is drawn before its socket has connected.
    awaited = [one for one in info.sitters if one.is_awaited and one.index not in out and (one is not own or one.busy)]
    if not awaited:
        return ""
    return render_frame(
        "table/wait",
        scene=scene,
        awaited=[(one, name_of(info, one)) for one in awaited if one is not own],
        is_held_up=any(one.index == turn and one is not own for one in awaited),
        may_choose=bool(own and scene.may_play and not own.stand_in),
    )
