"""Updates ratings when a rated match ends."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from accounts.models import User
from basra_site.web.dates import month_of
from games import elo
from games.bots.regulars import REGULARS
from games.engine.places import sides_gone_early
from games.engine.rules import Rules
from games.models import Pool, Rating, RatingChange, Seat
from games.services.matches.ending import MatchEnd

from . import independence
from .figures import add_match
from .locks import lock_players, lock_ratings


def entrants_of(rules: Rules, seats: Sequence[Seat], standings: Sequence[elo.Standing]) -> list[elo.Entrant]:
    return [
        elo.Entrant(rules.side_of(seat.index), *standing, bool(seat.left_why))
        for seat, standing in zip(seats, standings, strict=True)
    ]


def changes_due(
    rules: Rules, seats: Sequence[Seat], places: Sequence[int], standings: Sequence[elo.Standing]
) -> dict[int, elo.Change]:
    """By user id, for each person whose rating changes. Who they are does not depend on the standings."""
    early = sides_gone_early(rules, {seat.index: seat.left_ply or 0 for seat in seats if seat.left_why})
    changes = elo.changes(entrants_of(rules, seats, standings), places, elo.WEIGHTS[rules.target], early)
    return {seat.user_id: change for seat, change in zip(seats, changes, strict=True) if seat.user_id and change}


def is_hidden(user: User) -> bool:
    return user.barred_from_rated or not user.is_active


def rate_ended_match(end: MatchEnd) -> None:
    if end.places and end.table.info.rated:
        rate(end.table.id, end.table.info.rules, end.seats, end.places, end.now)


def rate(match_id: int, rules: Rules, seats: Sequence[Seat], places: Sequence[int], now: datetime) -> None:
    users = {seat.user.pk: seat.user for seat in seats if seat.user}
    regulars = {seat.bot: REGULARS[seat.bot].rating for seat in seats if seat.bot}

    def add_to(ratings: Mapping[int, Rating]) -> list[Rating]:
        people = {user_id: (rating.value, rating.matches) for user_id, rating in ratings.items()}
        standings = [people[seat.user_id] if seat.user_id else (regulars[seat.bot], 0) for seat in seats]
        due = changes_due(rules, seats, places, standings)
        return [_apply(match_id, ratings[pk], users[pk], change, regulars, now) for pk, change in due.items()]

    if regulars:
        for rating in add_to({user_id: _lock_house_rating(user_id, now) for user_id in users}):
            rating.set_flags()
            rating.save()
    else:
        sides = {seat.user_id: rules.side_of(seat.index) for seat in seats if seat.user_id}
        meeting = independence.Meeting(sides, changes_due(rules, seats, places, [elo.UNRATED] * len(seats)), now)
        meeting.save(add_to({user_id: meeting.rating_of(user_id, Pool.of(rules)) for user_id in users}))


def _lock_house_rating(user_id: int, now: datetime) -> Rating:
    """The stored rating, or an unsaved one to start from. It is exempt from independent opponents for good."""
    lock_players([user_id])
    stored = next((rating for rating in lock_ratings([user_id]) if rating.pool == Pool.HOUSE), None)
    return stored or Rating(user_id=user_id, pool=Pool.HOUSE, last_played_at=now, month=month_of(now), exempt=True)


def _apply(
    match_id: int, rating: Rating, user: User, change: elo.Change, regulars: dict[str, int], now: datetime
) -> Rating:
    RatingChange.objects.create(
        match_id=match_id,
        user=user,
        pool=rating.pool,
        matches_before=rating.matches + rating.voided,
        voided_before=rating.voided,
        before=rating.value,
        after=rating.value + change.delta,
        k=change.k,
        score=change.score,
        expected=change.expected,
        weight=change.weight,
        regulars=regulars,
        created_at=now,
    )
    add_match(rating, change.delta, now)
    rating.hidden = is_hidden(user)
    return rating
