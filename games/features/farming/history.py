"""Reads what the signs need. Every read is by index and has a bound, and none includes a voided match."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from django.db.models import F, QuerySet, Sum

from games.extension import QUICK_MATCH, not_void
from games.models import Pool, Rating, RatingChange
from games.models.rating import AGAINST_PEOPLE

# How many of a player's latest matches in a pool are judged, and how many of an opponent's.
OWN_MATCHES, OPPONENTS_MATCHES = 200, 60
MOVES_A_ROUND = 48


class Played(NamedTuple):
    """A rated match, as one player saw it."""

    match_id: int
    gain: float
    # From 0 for a loss to 1 for a win.
    score: float
    # Whether quick match picked the opponents.
    was_paired: bool
    opponents: frozenset[int]
    # The opponents who resigned or timed out in the first round, or in the first half of an only round.
    left_early: frozenset[int]


def _latest(user_id: int, pool: str, most: int) -> QuerySet[RatingChange]:
    latest = RatingChange.objects.filter(user=user_id, pool=pool).order_by("-matches_before")[:most]
    return RatingChange.objects.filter(not_void("match__"), pk__in=latest)


def history_of(player_id: int, pool: str) -> list[Played]:
    matches = defaultdict(list)
    for row in _latest(player_id, pool, OWN_MATCHES).values_list(
        *("match", F("after") - F("before"), "score", "match__origin", "match__teams", "match__target"),
        *("match__seats__user", "match__seats__index", "match__seats__left_ply"),
    ):
        matches[row[:6]].append(row[6:])
    history = []
    for (match_id, gain, score, origin, teams, target), seats in sorted(matches.items()):
        sides = {user_id: index % 2 if teams else index for user_id, index, _ in seats}
        opponents = frozenset(user_id for user_id, side in sides.items() if side != sides[player_id])
        late = MOVES_A_ROUND if target else MOVES_A_ROUND // 2
        early = {user_id for user_id, _, left_ply in seats if left_ply is not None and left_ply < late}
        history.append(Played(match_id, gain, score, origin == QUICK_MATCH.name, opponents, opponents & early))
    return history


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
