"""Whom a seeker may play: other seekers near their strength, or the people at an open table."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import combinations
from typing import NamedTuple

from basra_site.web.rows import row_lock, run, select
from games import elo
from games.engine.presets import PRESETS
from games.engine.rules import Rules
from games.models import Seek, Seeking
from games.services.matches.blocks import blocks_among
from games.services.matches.live_match import engagements
from games.services.matches.opening import USUAL_PACE
from games.services.matches.rated import may_play_rated
from games.services.matches.table import Table

FIRST_WINDOW = 100
WIDENING_A_SECOND = 25
# A seeker whose page has not asked, or had its socket open, for this long has gone.
PATIENCE = timedelta(seconds=6)
NEAREST_CONSIDERED = 5
WAITING_SHOWN = 5

_IN_QUEUE = (
    "preset = %s AND teams = %s AND rated = %s AND user_id <> %s AND seen_at >= %s AND match_id IS NULL"
    " AND how <> 'behind'"
)
_NEAREST = f"{_IN_QUEUE} ORDER BY abs(rating + lean - %s), id LIMIT %s"
_NEAREST_AS_SHOWN = f"{_IN_QUEUE} ORDER BY abs(rating - %s), id LIMIT %s"
_WAITING = (
    "SELECT u.id, u.username, u.avatar, s.preset, s.teams, s.rating"
    " FROM games_seek s JOIN accounts_user u ON u.id = s.user_id"
    " WHERE s.rated AND s.match_id IS NULL AND s.seen_at >= %s AND NOT (s.preset = %s AND s.teams = %s)"
    " AND (s.how = 'waiting' OR u.shows_online) ORDER BY s.started_at LIMIT %s"
)
_OPEN_TABLES = (
    "SELECT id FROM games_match m WHERE status = 'waiting' AND origin = 'table' AND listed AND rated AND jokers = 0"
    " AND preset = %s AND teams = %s AND players = %s AND target = %s AND pace = %s"
    " AND NOT EXISTS (SELECT 1 FROM games_seat WHERE match_id = m.id AND (away_since IS NOT NULL OR user_id = %s))"
    " ORDER BY id LIMIT %s"
)


class Waiting(NamedTuple):
    user_id: int
    username: str
    avatar: str
    preset: str
    teams: bool
    rating: int


def window(seek: Seek, now: datetime) -> int:
    """How far from their own strength this seeker will play."""
    return FIRST_WINDOW + WIDENING_A_SECOND * int((now - seek.started_at).total_seconds())


def players_needed(seek: Seek) -> int:
    return 4 if seek.teams else 2


def waiting_seekers(now: datetime, besides: Seek | None = None) -> list[Waiting]:
    """Those who have waited longest, in every queue but this seek's own."""
    queue = (besides.preset, besides.teams) if besides else ("", False)
    rows = run(_WAITING, now - PATIENCE, *queue, WAITING_SHOWN)
    return [Waiting(pk, name, face, preset, bool(teams), round(value)) for pk, name, face, preset, teams, value in rows]


def candidates(own: Seek, now: datetime, *, lock: bool = False) -> list[Seek]:
    """The seekers in this one's queue and range, the nearest in strength first."""
    # A seek that is locked is being paired or refreshed. Waiting for it could deadlock.
    condition = _NEAREST + (row_lock("UPDATE SKIP LOCKED") if lock else "")
    return [other for other in _nearest(condition, own, now) if in_range(own, other, now)]


def gathered(own: Seek, now: datetime) -> list[Seek]:
    """Those whom a seeker is told are in range. It goes by their ratings, or watching the count would give a level."""
    nearest = _nearest(_NEAREST_AS_SHOWN, own, now)
    return [other for other in nearest if abs(own.strength - other.rating) <= _reach(own, other, now)]


def _nearest(condition: str, own: Seek, now: datetime) -> list[Seek]:
    queue = (own.preset, own.teams, own.rated)
    return select(Seek, condition, *queue, own.user_id, now - PATIENCE, own.strength, NEAREST_CONSIDERED)


def in_range(one: Seek, other: Seek, now: datetime) -> bool:
    return abs(one.strength - other.strength) <= _reach(one, other, now)


def _reach(one: Seek, other: Seek, now: datetime) -> int:
    return max(window(one, now), window(other, now))


def even_teams(four: Iterable[Seek]) -> list[Seek]:
    """In seat order. The strongest partners the weakest."""
    weakest, low, high, strongest = sorted(four, key=lambda seek: seek.strength)
    return [weakest, low, strongest, high]


def lineups(own: Seek, now: datetime) -> Iterator[list[int]]:
    """Lock the candidates, and give each set of user ids, in seat order, that could play now."""
    for others in combinations(candidates(own, now, lock=True), players_needed(own) - 1):
        seeks = even_teams([*others, own]) if own.teams else [*others, own]
        # Since the others last asked, they may have been dealt into a match, or barred.
        if engagements([other.user_id for other in others]) or blocks_among([seek.user_id for seek in seeks]):
            continue
        if not own.rated or may_play_rated({seek.user_id: seat % 2 for seat, seek in enumerate(seeks)}, now):
            yield [seek.user_id for seek in seeks]


def open_tables(own: Seek) -> list[int]:
    """The ids of the listed, rated tables with quick match's rules and clock at which everyone is present."""
    rules = (own.preset, own.teams, players_needed(own), PRESETS[own.preset].usual_target, USUAL_PACE)
    found = run(_OPEN_TABLES, *rules, own.user_id, NEAREST_CONSIDERED)
    return [match_id for (match_id,) in found if own.rated]


def fits(table: Table, own: Seek, now: datetime) -> bool:
    """Whether one of `open_tables` still has room, is in the seeker's range, and would stay rated with them."""
    info = table.info
    if info.has_ended or None not in info.seats or engagements(info.user_ids):
        return False
    # Its host may have changed the terms since it was found.
    usual = Rules.of(own.preset, players_needed(own), own.teams)
    if info.revision and (info.rules, info.pace, info.listed) != (usual, USUAL_PACE, True):
        return False
    if any(one.must_agree for one in info.sitters):
        return False
    # Play promises a match within seconds, so it seats nobody who would then have to wait.
    if own.how == Seeking.LOOKING and (info.seats.count(None) > 1 or any(one.invited for one in info.sitters)):
        return False
    is_near = all(abs((one.rating or elo.START) - own.strength) <= window(own, now) for one in info.sitters)
    sides = {one.user_id or 0: one.index % 2 for one in info.sitters} | {own.user_id: info.seats.index(None) % 2}
    return info.rated and is_near and may_play_rated(sides, now) and not blocks_among(list(sides))
