"""A table before the deal."""

from django.utils.safestring import SafeString

from games import naming
from games.models import Vacated
from games.services.refusals import RefusedError
from games.views.common.chairs import position
from games.views.common.rendering import render_frame

from .onward import onward_path
from .people import absentees_of, name_of, names_of
from .scene import Scene
from .stakes import stakes_of


def draw_waiting(scene: Scene, why_no_seat: str) -> SafeString:
    info, rules = scene.info, scene.info.rules
    # As in play, the viewer is at the bottom. Someone who has yet to sit sees it from the chair that they would take.
    bottom = scene.own.index if scene.own else info.seats.index(None) if None in info.seats else 0
    seats = [
        {
            "index": index,
            "number": index + 1,
            "position": position(rules.players, index, bottom),
            "next": (index + 1) % rules.players,
            "team": rules.side_of(index) + 1 if rules.teams else None,
            "sitter": sitter,
            "name": name_of(info, sitter) if sitter else "",
            "away": sitter and scene.is_missed(sitter),
        }
        for index, sitter in enumerate(info.seats)
    ]
    return render_frame(
        "table/waiting",
        scene=scene,
        wording=scene.origin.wording(info),
        onward=onward_path(scene),
        info=info,
        own=scene.own,
        seats=seats,
        stakes=stakes_of(scene),
        why_no_seat=naming.error_text(RefusedError(why_no_seat)) if why_no_seat else "",
        host=name_of(info, host) if (host := info.sitter_for(info.host_id)) else "",
        free=info.seats.count(None),
        invited=names_of(info, [sitter for sitter in info.sitters if sitter.invited]),
        declined=absentees_of(info, Vacated.DECLINED),
        lapsed=absentees_of(info, Vacated.LAPSED),
        asked=names_of(info, [sitter for sitter in info.sitters if sitter.must_agree]),
        busy=names_of(info, [sitter for sitter in info.sitters if sitter.busy]),
        away=names_of(info, [sitter for sitter in info.sitters if scene.is_missed(sitter) and not sitter.invited]),
    )
