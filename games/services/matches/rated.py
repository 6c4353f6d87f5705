"""Decides whether a table that asked to be rated can be."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import combinations

from basra_site.web.rows import run
from games.models import Match, Seat, Unrated

from . import house
from .origins import origin_of

RATED_MEETINGS_A_DAY = 5

_RECENT = (
    'SELECT m.id, s.user_id, s."index", m.teams FROM games_seat s JOIN games_match m ON m.id = s.match_id'
    " WHERE s.user_id IN (%s) AND (s.ended_at IS NULL OR s.ended_at > %s) AND m.rated AND m.started_at > %s"
    " AND m.voided_at IS NULL"
)


def why_unrated(match: Match, seats: Sequence[Seat], now: datetime) -> str:
    """The reason that this table cannot be rated, or an empty string."""
    if not match.rules.preset.is_basra:
        return Unrated.LUCK
    if match.rules.are_own:
        return Unrated.OWN_RULES
    if match.days:
        return Unrated.SLOW
    alone = house.lone_player(match.players, seats) if origin_of(match).rates_regulars else None
    if alone and not house.suits(match.rules):
        return Unrated.NOT_HOUSE
    if not (alone or match.pace):
        return Unrated.NO_CLOCK
    if not alone and any(seat.bot for seat in seats):
        return Unrated.BOTS
    if any(seat.user and seat.user.is_guest for seat in seats):
        return Unrated.GUEST
    if any(seat.user and seat.user.barred_from_rated for seat in seats):
        return Unrated.BARRED
    if alone:
        return Unrated.UNFINISHED if house.has_another(match, alone) else ""
    sides = {seat.user_id or 0: match.rules.side_of(seat.index) for seat in seats}
    return Unrated.PAIR_LIMIT if _met_too_often(sides, now) else ""


def may_play_rated(sides: dict[int, int], now: datetime) -> bool:
    """Whether these people, each given with their side, could play a rated match."""
    barred = run(
        "SELECT 1 FROM accounts_user WHERE id IN (%s) AND (barred_from_rated OR guest_name <> '')", list(sides)
    )
    return not barred and not _met_too_often(sides, now)


def _met_too_often(seated: dict[int, int], now: datetime) -> bool:
    here, since = _opponents(seated), now - timedelta(hours=24)
    if not here:
        return False
    sides: dict[int, dict[int, int]] = defaultdict(dict)
    for match_id, user_id, index, teams in run(_RECENT, list(seated), since, since):
        sides[match_id][user_id] = index % 2 if teams else index
    meetings = Counter(pair for side_of in sides.values() for pair in _opponents(side_of))
    return any(meetings[pair] >= RATED_MEETINGS_A_DAY for pair in here)


def _opponents(side_of: dict[int, int]) -> list[tuple[int, int]]:
    return [(one, other) for one, other in combinations(sorted(side_of), 2) if side_of[one] != side_of[other]]
