"""A table before the deal."""

from django.utils.safestring import SafeString

from .fragments import render
from .people import name_of, names_of
from .scene import Scene


def draw_waiting(scene: Scene) -> SafeString:
    setting, rules = scene.setting, scene.setting.rules
    seats = [
        {
            "index": index,
            "number": index + 1,
            "next": (index + 1) % rules.players,
            "team": rules.side_of(index) + 1 if rules.teams else None,
            "sitter": sitter,
            "name": name_of(setting, sitter) if sitter else "",
            "away": sitter and scene.is_away(sitter),
        }
        for index, sitter in enumerate(setting.seats)
    ]
    return render(
        "waiting",
        scene=scene,
        setting=setting,
        own=scene.own,
        seats=seats,
        free=setting.seats.count(None),
        invited=names_of(setting, [sitter for sitter in setting.sitters if sitter.invited]),
        away=names_of(setting, [sitter for sitter in setting.sitters if scene.is_away(sitter) and not sitter.invited]),
    )
