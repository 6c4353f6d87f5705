"""What stood out in a match of Basra. It is stored on the seats, so that a history replays nothing."""

import logging
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from basra_site.web.polls import any_of
from games.engine.basra import Basra
from games.engine.cards import JACK, RANK
from games.engine.errors import BasraError
from games.models import EndReason, Result, Seat

from . import sql
from .loading import read_rows, table_from

logger = logging.getLogger(__name__)

STEP_SECONDS, SEATS_A_STEP = 2, 40


def note_highlights(seat: Seat, game: Basra) -> None:
    """Sets `jack_basras` and `behind_by`, and saves nothing."""
    side = game.rules.side_of(seat.index)
    rounds = [done.sides for done in game.finished_rounds]
    seat.jack_basras = sum(RANK[card] == JACK for sides in (*rounds, game.scores) for card in sides[side].basras)
    totals, worst = [0] * game.rules.sides, 0
    for sides in rounds:
        totals = [total + score.points for total, score in zip(totals, sides, strict=True)]
        worst = max(worst, max(totals) - totals[side])
    seat.behind_by = worst


def comeback_of(seat: Seat) -> int:
    """The points that a winner made up, if they were a third of the target or more. Otherwise 0."""
    won_by_play = seat.result == Result.WIN and seat.match.end_reason == EndReason.PLAYED
    behind_by = seat.behind_by or 0
    return behind_by if won_by_play and not seat.match.voided_at and 3 * behind_by >= seat.match.target else 0


def seats_without_highlights() -> QuerySet[Seat]:
    """Those of matches that an earlier release ended, the newest first."""
    return Seat.objects.filter(points__isnull=False, jack_basras=None).order_by("-match")


any_to_replay = any_of(seats_without_highlights)


def replay_older_matches(_now: datetime) -> None:
    """A few at each step, since replaying takes its time from live tables."""
    match_ids = set(seats_without_highlights().values_list("match", flat=True)[:SEATS_A_STEP])
    if not match_ids:
        return
    seats = []
    for rows in read_rows(match_ids):
        try:
            game = table_from(rows).game
        except (BasraError, IndexError):
            logger.warning("Match %d does not replay, so its row in histories has no highlights.", rows.match.id)
            game = None
        for seat in rows.seats:
            seat.jack_basras = seat.behind_by = 0
            if isinstance(game, Basra):
                note_highlights(seat, game)
        seats += rows.seats
    with transaction.atomic():
        sql.lock_matches(match_ids)
        Seat.objects.bulk_update(seats, ["jack_basras", "behind_by"])
