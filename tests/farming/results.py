"""Stores a rated match without its moves, has the real service rate it, and hands on the evidence of its cards."""

from datetime import timedelta

from django.db import transaction

from games.analysis.level.estimate import Played
from games.engine.rules import Rules
from games.extension import GradedMatch, match_graded
from games.models import EndReason, LeftWhy, Match, Result, Seat, Status
from games.services.ratings.updates import rate

from .cards import Dealt

WHOLE_MATCH = 192


def store(winners, losers, now, *, resigned_at=None, points=(0, 0), origin="table"):
    """A given result, with no cards. The first loser resigns after `resigned_at` moves, if that is given."""
    people = {user.username: user for pair in zip(winners, losers, strict=True) for user in pair}
    rules = Rules.of("classic", len(people), len(people) == 4)
    dealt = Dealt(rules, list(people), resigned_at or WHOLE_MATCH, points, (1, 2), resigned_at and 1, {})
    return store_dealt(dealt, people, now, origin)


@transaction.atomic
def store_dealt(dealt, people, now, origin="table"):
    """`people` has the users by name. Any other name is a regular's."""
    rules = dealt.rules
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
        end_reason=EndReason.PLAYED if dealt.leaver is None else EndReason.RESIGNED,
        ply=dealt.ply,
        started_at=now - timedelta(minutes=1),
        ended_at=now,
    )
    seats = []
    for index, name in enumerate(dealt.names):
        seat = Seat(match=match, index=index, user=people.get(name), bot="" if name in people else name, ended_at=now)
        seat.place, seat.points = dealt.places[index % 2], dealt.points[index % 2]
        seat.result = Result.WIN if seat.place == 1 else Result.LOSS
        if index == dealt.leaver:
            seat.left_why, seat.left_ply, seat.left_at = LeftWhy.RESIGNED, dealt.ply, now
        seats.append(seat)
    Seat.objects.bulk_create(seats)
    rate(match.id, rules, seats, dealt.places, now)
    return match


@transaction.atomic
def announce(match, evidence):
    """As its analysis does when it ends. `evidence` is by seat, then round."""
    played = {seat: [Played(match.players == 2, one) for one in rounds] for seat, rounds in evidence.items()}
    match_graded.send(GradedMatch(match, played))
