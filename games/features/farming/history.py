"""Reads what the signs need. Every read is by index and has a bound, and none includes a voided match."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from math import inf
from typing import NamedTuple

from django.db.models import F, QuerySet, Sum

from games.bots.kinds import kinds_of
from games.engine.places import is_early
from games.engine.rules import preset_named
from games.extension import QUICK_MATCH, not_void
from games.models import Pool, Rating, RatingChange
from games.models.rating import AGAINST_PEOPLE

# How many of a player's latest matches in a pool are judged, and how many of an opponent's.
OWN_MATCHES, OPPONENTS_MATCHES = 200, 60
# In `classic` points: a player who is less than a basra behind is not losing, and one within the second has a chance.
BASRA, WITHIN_REACH = 10, 45


class Played(NamedTuple):
    """A rated match, as one player saw it."""

    match_id: int
    gain: float
    # After it.
    rating: float
    # From 0 for a loss to 1 for a win.
    score: float
    # Whether quick match picked the opponents.
    was_paired: bool
    opponents: frozenset[int]
    # The opponents who resigned or timed out while the match was still open, and those of them who were not losing.
    left_open: frozenset[int]
    left_level: frozenset[int]


History = Sequence[Played]


class _Seat(NamedTuple):
    user_id: int | None
    number: int
    left_ply: int | None
    points: int | None


def _latest(user_id: int, pool: str, most: int) -> QuerySet[RatingChange]:
    latest = RatingChange.objects.filter(user=user_id, pool=pool).order_by("-matches_before")[:most]
    return RatingChange.objects.filter(not_void("match__"), pk__in=latest)


def history_of(player_id: int, pool: str) -> list[Played]:
    """Oldest first."""
    matches = defaultdict(list)
    for row in _latest(player_id, pool, OWN_MATCHES).values_list(
        *("matches_before", "match", "before", "after", "score"),
        *("match__origin", "match__teams", "match__target", "match__preset", "match__ply"),
        *("match__seats__user", "match__seats__index", "match__seats__left_ply", "match__seats__points"),
    ):
        matches[row[:10]].append(_Seat(*row[10:]))
    history = []
    for (_, match_id, before, after, score, origin, teams, target, preset, ply), seats in sorted(matches.items()):
        own = next(seat for seat in seats if seat.user_id == player_id)
        rivals = [seat for seat in seats if ((seat.number - own.number) % 2 if teams else seat != own)]
        opponents = {seat.user_id: seat for seat in rivals if seat.user_id}
        behind = {one: _behind(seat, own, preset, target, ply) for one, seat in opponents.items() if seat.left_ply}
        left = (frozenset(one for one in behind if behind[one] < most) for most in (WITHIN_REACH, BASRA))
        was_paired = origin == QUICK_MATCH.name
        history.append(Played(match_id, after - before, after, score, was_paired, frozenset(opponents), *left))
    return history


def _behind(leaver: _Seat, winner: _Seat, preset_name: str, target: int | None, last_ply: int) -> float:
    """The leaver's deficit in `classic` points. It needs no analysis."""
    left_ply = leaver.left_ply or 0
    left_early = is_early(left_ply, target)
    if left_ply < last_ply or leaver.points is None:
        # The points that the leaver saw are not stored, as when the others played on.
        return 0 if left_early else inf
    preset, points = preset_named(preset_name), winner.points or 0
    deficit = (points - leaver.points) * 10 / kinds_of(preset).unit
    # Near the end, the prize for most cards may already be as good as won, so only a clear lead is not losing.
    is_near_the_end = points + preset.most_cards >= target if target else not left_early
    return inf if is_near_the_end and deficit > -BASRA else deficit


def matches_played(user_ids: Collection[int]) -> dict[int, int]:
    """Each account's rated matches against people."""
    return dict(Rating.objects.filter(AGAINST_PEOPLE, user__in=user_ids).values_list("user").annotate(Sum("matches")))


def company_of(user_id: int) -> list[set[int]]:
    """For each of an account's latest rated matches against people, the other people at the table."""
    tables = defaultdict(set)
    for pool in (Pool.DUEL, Pool.PARTNERS, Pool.TABLE):
        for match_id, other_id in _latest(user_id, pool, OPPONENTS_MATCHES).values_list("match", "match__seats__user"):
            if other_id not in (None, user_id):
                tables[match_id].add(other_id)
    return list(tables.values())


def repeat_winners(user_id: int, pool: str) -> set[int]:
    """The people who have gained more than once in this account's latest losses."""
    losses = _latest(user_id, pool, OPPONENTS_MATCHES).filter(after__lt=F("before"))
    gains = RatingChange.objects.filter(match__in=losses.values("match"), after__gt=F("before"))
    return {one for one, count in Counter(gains.values_list("user", flat=True)).items() if count > 1}
