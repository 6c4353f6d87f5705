"""What to send to each open page of a tournament, given what it was sent before."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils import translation

from games.features.clubs.models import INSIDE, Role
from games.features.tournaments.models import Tournament

from .drawing import Drawing, Stand, draw_board, reading_of

REFRESH = "<i data-refresh></i>"


class Shown(NamedTuple):
    stand: Stand
    drawing: Drawing
    own: object


class Watcher(NamedTuple):
    user_id: int | None
    language: str
    shown: Shown | None


def changes_for(code: str, watchers: Sequence[Watcher]) -> list[tuple[str, Shown | None]]:
    """For each, a frame or nothing, and what they have then been shown."""
    if not (tournament := Tournament.objects.select_related("club").filter(code=code).first()):
        # An evening cup that nobody entered. Its pages go on to the next.
        return [(REFRESH if watcher.shown else "", None) for watcher in watchers]
    club, drawn = tournament.club, {}
    roles = dict(club.members.values_list("user", "role")) if club else {tournament.organiser_id: Role.ORGANISER}
    for language in {watcher.language for watcher in watchers}:
        with translation.override(language):
            reading = reading_of(tournament)
            drawn[language] = reading.facts, reading.drawn(draw_board, False)
    patches: dict[tuple[str, str], str] = {}

    def change(user_id: int | None, language: str, before: Shown | None) -> tuple[str, Shown | None]:
        role = roles.get(user_id or 0)
        if club and club.private and role not in INSIDE:
            return REFRESH if before else "", None
        facts, drawing = drawn[language]
        now = Shown(facts.stand, drawing, (role, language, facts.own.get(user_id or 0), tournament.starts_at))
        if not before or (before.stand, before.own) != (now.stand, now.own):
            return REFRESH, now
        versions = before.drawing.version, now.drawing.version
        if versions[0] == versions[1]:
            return "", now
        if versions not in patches:
            patches[versions] = _patch(before.drawing, now.drawing)
        # An organiser's rows have buttons.
        return REFRESH if role == Role.ORGANISER else patches[versions], now

    return [change(*watcher) for watcher in watchers]


def _patch(before: Drawing, now: Drawing) -> str:
    if before.parts.keys() != now.parts.keys():
        return REFRESH
    # A row of a table can be parsed outside its table only in a template.
    changed = "".join(f"<template>{html}</template>" for name, html in now.parts.items() if html != before.parts[name])
    return f'<div data-patch data-from="{before.version}" data-to="{now.version}">{changed}</div>'
