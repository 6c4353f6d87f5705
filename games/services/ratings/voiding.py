"""Voiding rated matches. Each change is reversed by a new entry, and nothing in a history is rewritten.

A void match has `Match.voided_at` set, and games/services/matches/counting.py leaves it out of every figure.
"""

from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q

from basra_site.web.hooks import Hook
from games.models import Match, MonthResult, Rating, RatingChange, RatingRefund, Result, Seat, Status
from games.services.matches import sql

from .careers import recounting
from .figures import gain_in, recount_figures
from .independence import by_player, recount_independents, review_exemptions
from .locks import lock_players, lock_ratings
from .months import review_results
from .opponents import companions_of

# Matches in one transaction. On SQLite every move waits for it.
BATCH = 20

_VOIDABLE = {"status": Status.FINISHED, "rated": True, "voided_at": None}


class Voided(NamedTuple):
    match_ids: list[int]
    now: datetime


# Sent under the matches' locks, once for each match, after ratings and careers are put right.
matches_voided = Hook[Voided]()


def void_match(match_id: int, now: datetime) -> bool:
    """False, and nothing changes, unless the match is finished, rated and not yet void."""
    return bool(_void([match_id], now))


def void_matches_of(user_id: int, now: datetime) -> int:
    """Void every finished rated match of this player, and say how many were not void already.

    Call it outside a transaction, so that each batch releases its locks. If it is cut short, call it again.
    """
    theirs = Seat.objects.filter(user=user_id).values("match")
    ids = list(Match.objects.filter(pk__in=theirs, **_VOIDABLE).order_by("-id").values_list("id", flat=True))
    return sum(_void(ids[start : start + BATCH], now) for start in range(0, len(ids), BATCH))


@transaction.atomic
def _void(match_ids: Collection[int], now: datetime) -> int:
    sql.lock_matches([*match_ids, *chain.from_iterable(map(_rematches_after, match_ids))])
    ids = list(Match.objects.filter(pk__in=match_ids, **_VOIDABLE).values_list("id", flat=True))
    if not ids:
        return 0
    for match_id in ids:
        _take_out_of_series(match_id)
    with recounting(ids):
        # The new version makes every process redraw the result for whoever has it open.
        Match.objects.filter(pk__in=ids).update(voided_at=now, version=F("version") + 1)
        _reverse_changes(ids, now)
    matches_voided.send(Voided(ids, now))
    return len(ids)


def _rematches_after(match_id: int) -> Iterator[int]:
    while rematch_id := Match.objects.filter(rematch_of=match_id).values_list("id", flat=True).first():
        yield rematch_id
        match_id = rematch_id


def _take_out_of_series(match_id: int) -> None:
    winners = list(Seat.objects.filter(match=match_id, result=Result.WIN).select_related("match"))
    for rematch_id in _rematches_after(match_id):
        theirs = Q(pk__in=[])
        for seat in winners:
            # One regular may have several seats.
            theirs |= Q(user=seat.user_id) if seat.user_id else Q(bot=seat.bot, index=seat.index_in_rematch)
        # Whoever misses a rematch starts again from nothing.
        seats = Seat.objects.filter(theirs, match=rematch_id, series_wins__gt=0)
        if not (winners := list(seats.select_related("match"))):
            return
        seats.update(series_wins=F("series_wins") - 1)
        Match.objects.filter(pk=rematch_id).update(version=F("version") + 1)


def _reverse_changes(ids: list[int], now: datetime) -> None:
    changes = list(RatingChange.objects.filter(match__in=ids).order_by("-id"))
    players = {change.user_id for change in changes}
    lock_players(players)
    companions = {key: companions_of(*key) for key in {(change.user_id, change.pool) for change in changes}}
    # Whoever is now in all of a player's matches has lost that player as an independent opponent.
    in_other_pools = Rating.objects.filter(user__in=players).values_list("companions", flat=True)
    concerned = players.union(*companions.values(), *in_other_pools)
    lock_ratings(concerned)

    ratings = {(rating.user_id, rating.pool): rating for rating in Rating.objects.filter(user__in=players)}
    for change in changes:
        _refund(ratings[change.user_id, change.pool], change, now)
    for key, others in companions.items():
        ratings[key].companions = others
        recount_rating(ratings[key])
    for own in by_player(ratings.values()).values():
        review_exemptions(own)
    for rating in ratings.values():
        rating.save()
    recount_independents(concerned)
    review_results(changes, concerned)


def _refund(rating: Rating, change: RatingChange, now: datetime) -> None:
    refund = RatingRefund.objects.create(
        match_id=change.match_id,
        user_id=change.user_id,
        pool=change.pool,
        matches_before=rating.matches + rating.voided,
        voided_before=rating.voided,
        before=rating.value,
        after=rating.value - change.delta,
        created_at=now,
    )
    rating.value, rating.matches, rating.voided = refund.after, rating.matches - 1, rating.voided + 1


def recount_rating(rating: Rating) -> None:
    """Its past months' gains are saved, and the rating itself is not."""
    recount_figures(rating)
    rating.set_flags()
    for result in MonthResult.objects.filter(rating=rating):
        result.gain = gain_in(rating, result.month)
        result.save(update_fields=["gain"])
