"""Keeps each player's independent opponents up to date, without reading a history at the end of every match.

Each rating stores its companions: the people who sat in all its matches. An opponent is independent of everyone but
their companions. So a match can give an independent opponent only to its own players, and to a companion who missed it.
The house pool has no part in any of this.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import datetime, timedelta

from basra_site.web.dates import month_of
from basra_site.web.rows import insert, select, update
from games.models import Pool, Rating
from games.models.rating import ACTIVE_DAYS, AGAINST_PEOPLE, INDEPENDENT_OPPONENTS, LEAST_GAIN, PLAYERS_FOR_THE_RULE

from .locks import has_row_locks, lock_newcomers, lock_players, lock_ratings
from .opponents import independents_of


class Meeting:
    """The ratings of one match that is ending. Making it locks them."""

    def __init__(self, sides: Mapping[int, int], rated: Collection[int], now: datetime) -> None:
        """`sides` has the side of everyone at the table, and `rated` those whose rating changes, by user id."""
        self._sides, self._rated, self._now = sides, rated, now
        lock_players(sides)
        self._ratings = by_player(select(Rating, "user_id IN (%s)", list(sides)))
        self._absent = {other for user_id in rated for other in self._companions(user_id)} - sides.keys()

        newcomers = sum(not self._ratings[user_id] for user_id in rated)
        founders = _players_before_the_rule() if newcomers else None
        self._exempts_newcomers = founders is not None and len(founders) + newcomers < PLAYERS_FOR_THE_RULE
        if founders is not None and not self._exempts_newcomers:
            lock_ratings({*founders, *sides})
            _begin_rule(founders, now)
        if has_row_locks() or self._absent or founders:
            self._ratings = by_player(lock_ratings({*sides, *self._absent}))

    def rating_of(self, user_id: int, pool: str) -> Rating:
        """The stored rating, or an unsaved one to start from."""
        own = self._ratings[user_id]
        if stored := next((rating for rating in own if rating.pool == pool), None):
            return stored
        return Rating(
            user_id=user_id,
            pool=pool,
            last_played_at=self._now,
            month=month_of(self._now),
            independents=own[0].independents if own else [],
            exempt=own[0].exempt if own else self._exempts_newcomers,
        )

    def save(self, changed: Sequence[Rating]) -> None:
        """Save the ratings that the match has been added to, and those of anyone who gains an independent opponent."""
        for rating in changed:
            others = self._sides.keys() - {rating.user_id}
            rating.companions = sorted(others if rating.matches == 1 else others & set(rating.companions))
            if rating.pk is None:
                self._ratings[rating.user_id].append(rating)
        for rating in changed:
            known = rating.independents
            independents = [*known, *(other for other in self._independents_here(rating.user_id) if other not in known)]
            independents = independents[:INDEPENDENT_OPPONENTS]
            for own in self._ratings[rating.user_id] if independents != known else [rating]:
                own.independents = independents
                own.set_flags()
                (update if own.pk else insert)(own)
        if gaining := [absent for absent in self._absent if any(map(_has_too_few, self._ratings[absent]))]:
            recount_independents(gaining)

    def _independents_here(self, user_id: int) -> list[int]:
        opponents = [other for other in sorted(self._rated) if self._sides[other] != self._sides[user_id]]
        return [other for other in opponents if user_id not in self._companions(other)]

    def _companions(self, user_id: int) -> set[int]:
        """Over all pools."""
        each = [set(rating.companions) for rating in self._ratings[user_id] if rating.matches]
        return set.intersection(*each) if each else set()


def _has_too_few(rating: Rating) -> bool:
    return len(rating.independents) < INDEPENDENT_OPPONENTS


def by_player(ratings: Iterable[Rating]) -> dict[int, list[Rating]]:
    """Each player's ratings against people."""
    grouped = defaultdict(list)
    for rating in ratings:
        if rating.pool != Pool.HOUSE:
            grouped[rating.user_id].append(rating)
    return grouped


def recount_independents(user_ids: Collection[int]) -> None:
    """For players whose ratings are locked."""
    # Read again, since a rating in a new pool may have been added while this waited for the lock.
    for user_id, ratings in by_player(Rating.objects.filter(user__in=user_ids)).items():
        independents = independents_of(user_id)[:INDEPENDENT_OPPONENTS]
        for rating in ratings:
            rating.independents = independents
            rating.set_flags()
            rating.save(update_fields=["independents", "held_back", "held_back_in_month"])


def _first_rated_players() -> list[int]:
    """As many as the rule needs, at most."""
    players = Rating.objects.filter(AGAINST_PEOPLE).order_by("user_id").values_list("user", flat=True).distinct()
    return list(players[:PLAYERS_FOR_THE_RULE])


def _players_before_the_rule() -> list[int] | None:
    """Every rated player, or None if there are enough for the rule. No rating is ever deleted, so it never lapses."""

    def too_few() -> list[int] | None:
        found = _first_rated_players()
        return found if len(found) < PLAYERS_FOR_THE_RULE else None

    if too_few() is None:
        return None
    lock_newcomers()
    return too_few()


def _begin_rule(user_ids: Collection[int], now: datetime) -> None:
    """Only those who have a rank at this moment, or would have but for a sanction, stay exempt."""
    since, month = now - timedelta(days=ACTIVE_DAYS), month_of(now)
    for ratings in by_player(lock_ratings(user_ids)).values():
        exempt = any(not each.provisional and each.last_played_at >= since for each in ratings)
        for rating in ratings:
            has_gained = rating.month == month and rating.month_gain > LEAST_GAIN
            rating.exempt, rating.exempt_month = exempt, month if has_gained else None
            rating.set_flags()
            rating.save()


def review_exemptions(ratings: Sequence[Rating]) -> None:
    """After a player's matches are voided: an exemption goes with the rank that it was for. The ratings are unsaved."""
    is_settled = any(not rating.provisional for rating in ratings)
    rule_applies = len(_first_rated_players()) == PLAYERS_FOR_THE_RULE
    for rating in ratings:
        rating.exempt = rating.exempt and (is_settled or not rule_applies)
        if rating.exempt_month == rating.month and rating.month_gain <= LEAST_GAIN:
            rating.exempt_month = None
        rating.set_flags()
