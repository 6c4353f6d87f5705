"""A house match is a rated one against the regulars alone. It has no clock, and a player has one unfinished at most.

It is no origin: any table becomes one by who sits at it, so a rematch or a filled table needs no code of its own.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet

from games.bots.regulars import REGULARS
from games.engine.errors import N_
from games.engine.presets import Scoring
from games.engine.rules import Rules
from games.models import Match, Seat, Status
from games.services.refusals import RefusedError

from . import sql

# Every other rated match has a clock.
HOUSE_MATCHES = Q(rated=True, pace=0)
LONGEST_AWAY = timedelta(days=7)


class UnfinishedError(RefusedError):
    """The player must first finish this house match, or give it up."""

    def __init__(self, match: Match) -> None:
        super().__init__(N_("you have a rated match against the regulars to finish first"))
        self.match = match


def suits(rules: Rules) -> bool:
    """Whether these rules can be rated against the regulars."""
    preset = rules.preset
    return preset.is_basra and preset.scoring is Scoring.POINTS and not rules.are_own and rules.sides == 2


def lone_player(players: int, seats: Sequence[Seat]) -> int | None:
    """The id of the one person at a table whose other seats the regulars have."""
    others = [seat for seat in seats if seat.bot not in REGULARS]
    return others[0].user_id if len(seats) == players and len(others) == 1 else None


def lost_at(match: Match, seats: Sequence[Seat]) -> datetime | None:
    """When the player's absence will end the match, once they have been warned.

    That is kept in `expires_at`. One that was set before they last left is under a week later, and is ignored.
    """
    away_since = next((seat.away_since for seat in seats if seat.away_since), None)
    if not (match.rated and not match.pace and match.status == Status.PLAYING and away_since and match.expires_at):
        return None
    return match.expires_at if match.expires_at >= away_since + LONGEST_AWAY else None


def unfinished(user_id: int) -> QuerySet[Match]:
    seats = Seat.objects.filter(user=user_id, ended_at=None)
    return Match.objects.filter(HOUSE_MATCHES, pk__in=seats.values("match")).order_by("pk")


def check_none_unfinished(user_id: int) -> None:
    """If it passes, no other transaction begins one for this player until the commit."""
    sql.lock_clocks([user_id], wait=True)
    if match := unfinished(user_id).first():
        raise UnfinishedError(match)


def has_another(match: Match, user_id: int) -> bool:
    return unfinished(user_id).exclude(pk=match.id).exists()


def may_deal(match: Match, seats: Sequence[Seat]) -> bool:
    """Two tables may be filled at one moment. The one that is refused stays due, and then finds itself unrated."""
    user_id = lone_player(match.players, seats) if match.rated else None
    return user_id is None or (sql.lock_clocks([user_id], wait=False) and not has_another(match, user_id))
