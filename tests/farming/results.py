"""Stores rated matches with given results and has the real service rate them. No card is played."""

from datetime import timedelta

from django.db import transaction

from games.engine.rules import Rules
from games.models import EndReason, LeftWhy, Match, Result, Seat, Status
from games.services.ratings.updates import rate

WHOLE_MATCH = 192


@transaction.atomic
def store(winners, losers, now, *, resigned_at=None, origin="table"):
    """Two sides of one or two people. The first loser resigns after `resigned_at` moves, if that is given."""
    rules = Rules.of("classic", 2 * len(winners), len(winners) == 2)
    match = Match.objects.create(
        preset=rules.preset.name,
        players=rules.players,
        teams=rules.teams,
        jokers=rules.jokers,
        target=rules.target,
        pace=30,
        listed=origin == "quick",
        wants_rated=True,
        created_at=now - timedelta(minutes=1),
        expires_at=now,
        origin=origin,
        rated=True,
        status=Status.FINISHED,
        end_reason=EndReason.RESIGNED if resigned_at else EndReason.PLAYED,
        ply=resigned_at or WHOLE_MATCH,
        started_at=now - timedelta(minutes=1),
        ended_at=now,
    )
    people = [user for pair in zip(winners, losers, strict=True) for user in pair]
    seats = [
        Seat(match=match, index=index, user=user, ended_at=now, place=1 + index % 2, result=Result.WIN)
        for index, user in enumerate(people)
    ]
    for seat in seats[1::2]:
        seat.result = Result.LOSS
    if resigned_at:
        seats[1].left_why, seats[1].left_ply, seats[1].left_at = LeftWhy.RESIGNED, resigned_at, now
    Seat.objects.bulk_create(seats)
    rate(match.id, rules, seats, (1, 2), now)
    return match
