"""Levels and their evidence, from the matches that count. Each function makes one query."""

from collections import defaultdict
from collections.abc import Collection
from datetime import UTC, datetime
from typing import NamedTuple

from django.db.models import QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from games.analysis.level.choices import Evidence
from games.analysis.level.estimate import MOST_ROUNDS, Level, Played, level_of
from games.models import RoundEvidence, Seat
from games.services.matches.counting import counted_seats

# Or a page would search the whole history of someone whose matches have no analyses.
MOST_MATCHES = 1000
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class PlayedMatch(NamedTuple):
    """One person's part in one match. Rounds in which they chose nothing are left out."""

    match_id: int
    ended_at: datetime
    rounds: list[Played]


def level_of_player(user_id: int) -> Level | None:
    """None until a round of theirs has been analysed. Only they and the operator may be shown it."""
    return level_from(latest_matches(user_id))


def level_from(matches: Collection[PlayedMatch]) -> Level | None:
    return level_of(played for match in matches for played in match.rounds)


def latest_matches(user_id: int, rounds: int = MOST_ROUNDS) -> list[PlayedMatch]:
    """Those that hold the player's latest rounds, oldest first. The oldest may be cut short."""
    ends = Seat.objects.filter(user=user_id, ended_at__isnull=False).order_by("-ended_at").values("ended_at")
    since = Coalesce(Subquery(ends[MOST_MATCHES - 1 : MOST_MATCHES]), Value(_LONG_AGO))
    return _by_player(_newest_first().filter(seat__user=user_id, seat__ended_at__gte=since)[:rounds]).get(user_id, [])


def evidence_of(
    user_ids: Collection[int] | None = None, match_ids: Collection[int] | None = None
) -> dict[int, list[PlayedMatch]]:
    """By user id, oldest first, with no limit on the rounds. None stands for every player, or every match."""
    rows = _newest_first()
    if user_ids is not None:
        rows = rows.filter(seat__user__in=user_ids)
    if match_ids is not None:
        rows = rows.filter(seat__match__in=match_ids)
    return _by_player(rows)


def _newest_first() -> QuerySet[RoundEvidence]:
    return RoundEvidence.objects.filter(counted_seats("seat__")).order_by(
        "-seat__ended_at", "-seat__match_id", "-number"
    )


def _by_player(newest_first: QuerySet[RoundEvidence]) -> dict[int, list[PlayedMatch]]:
    found: dict[int, list[PlayedMatch]] = defaultdict(list)
    rows = list(newest_first.values_list("seat__user", "seat__match", "seat__ended_at", "is_duel", "sums"))
    for user_id, match_id, ended_at, is_duel, sums in reversed(rows):
        own = found[user_id]
        if not own or own[-1].match_id != match_id:
            own.append(PlayedMatch(match_id, ended_at, []))
        own[-1].rounds.append(Played(is_duel, Evidence(*sums)))
    return dict(found)
