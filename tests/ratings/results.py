"""Rated results without their moves, for stories that need many, and ways to read the boards."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.models import Match, Rating
from games.services.audit.ratings import audit_rating, check_refunds
from games.services.ratings.updates import rate
from tests.players.player_pages import placed, visit


def people(names):
    return [User.objects.create(username=name) for name in names.split()]


@transaction.atomic
def beat(*players, teams=False, when=None, left_early=None):
    """A rated match. Its players are placed in order, and the first one's team wins."""
    when = when or timezone.now()
    match = placed(*players, teams=teams, ended=when, places=[1, 2, 1, 2] if teams else None)
    Match.objects.filter(pk=match.pk).update(rated=True, target=101)
    match.seats.update(rated=True)
    match.refresh_from_db()
    if left_early:
        match.seats.filter(user=left_early).update(left_why="resigned", left_ply=0)
    seats = list(match.seats.select_related("user").order_by("index"))
    rate(match.pk, match.rules, seats, range(1, match.rules.sides + 1), when)
    return match


def fill_site(players=10, when=None):
    """This many more rated players, who each have one match. Gives those who lost theirs."""
    crowd = people(" ".join(f"stranger{User.objects.count() + number}" for number in range(players)))
    for winner, loser in zip(crowd[::2], crowd[1::2], strict=True):
        beat(winner, loser, when=when)
    return crowd[1::2]


def ranks(**query):
    """Each listed player's rank, or None, from the top."""
    rows = visit("/leaderboard/", **query).css("[data-player]")
    return {row.attributes["data-player"]: row.attributes.get("data-rank") for row in rows}


def findings():
    """What the audit says of ratings and refunds. It would also miss these matches' moves."""
    of_ratings = [finding for pk in Rating.objects.values_list("pk", flat=True) for finding in audit_rating(pk)[1]]
    return of_ratings + [finding for match in Match.objects.exclude(voided_at=None) for finding in check_refunds(match)]
