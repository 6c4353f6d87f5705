"""The one rule for whether a player is in a match: it is being played, its clock runs, and no bot has their seat."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import NamedTuple

from basra_site.web.rows import run, select
from games.engine.errors import UnknownRulesError
from games.models import Match

from .loading import load
from .origins import origins_that_come_first

_CLOCKED = (
    "SELECT s.user_id, m.id, m.started_at IS NOT NULL, m.players > 2 AND m.preset = 'daq-arba',"
    " s.stand_in OR m.waits_until IS NOT NULL FROM games_seat s JOIN games_match m ON m.id = s.match_id"
    " WHERE s.user_id IN (%s) AND s.ended_at IS NULL AND s.left_why = ''"
    " AND CASE WHEN m.started_at IS NULL THEN m.days = 0 AND m.origin IN (%s) ELSE m.pace > 0 END ORDER BY m.id"
)


class Engagement(NamedTuple):
    match_id: int
    # If not, it is a waiting table whose origin comes first.
    is_live: bool


def engagements(user_ids: Collection[int]) -> dict[int, list[Engagement]]:
    """What each of these people must play before they begin another match, the oldest first."""
    found: dict[int, list[Engagement]] = {}
    for user_id, engagement, is_excused in _clocked(user_ids):
        if not is_excused:
            found.setdefault(user_id, []).append(engagement)
    return found


def _clocked(user_ids: Collection[int]) -> Iterator[tuple[int, Engagement, bool]]:
    """Each place at a table with a clock, and whether a family's table waits there or has let a bot stand in."""
    for user_id, match_id, is_live, may_drop_out, is_excused in run(
        _CLOCKED, user_ids, origins_that_come_first() or [""]
    ):
        if not (is_live and may_drop_out and _has_dropped_out(match_id, user_id)):
            yield user_id, Engagement(match_id, bool(is_live)), bool(is_excused)


def live_match(user_id: int) -> Match | None:
    return _first([one for one in engagements([user_id]).get(user_id, ()) if one.is_live])


def match_to_go_back_to(user_id: int, waits_past: datetime) -> Match | None:
    """The live match, or else the newest family's table that goes on without them or will wait past this time."""
    dealt = [(one, is_excused) for _, one, is_excused in _clocked([user_id]) if one.is_live]
    if live := _first([one for one, is_excused in dealt if not is_excused]):
        return live
    left = _first([one for one, _ in reversed(dealt)])
    return left if left and (left.waits_until is None or left.waits_until > waits_past) else None


def match_to_play_first(user_id: int) -> Match | None:
    """The live match, or else the table that waits for this player and comes first."""
    return _first(sorted(engagements([user_id]).get(user_id, ()), key=lambda one: not one.is_live))


def _first(found: list[Engagement]) -> Match | None:
    return select(Match, "id = %s", found[0].match_id)[0] if found else None


def _has_dropped_out(match_id: int, user_id: int) -> bool:
    """Daq Arba' goes on without a player who has no cards left."""
    try:
        table = load(match_id)
    except UnknownRulesError:
        return False
    return any(table.is_out(sitter) for sitter in table.info.sitters if sitter.user_id == user_id)
