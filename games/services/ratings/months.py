"""Stores the top of each month's board once the month is over, and counts months again in a new time zone."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, datetime, timedelta, tzinfo

from django.db import transaction
from django.db.models import F, Max, Q, QuerySet, Sum

from basra_site.web.dates import counting_in, month_of, next_month, start_of
from games.models import ClosedMonth, MonthResult, Pool, Rating, RatingChange
from games.models.rating import AGAINST_PEOPLE, INDEPENDENT_OPPONENTS, PLAYERS_FOR_THE_RULE

from .figures import changes_in, counted_changes, gain_in
from .locks import lock_ratings

# For each pool, and one more for each player who is hidden, so that they take nobody's place.
RESULTS_KEPT = 50
# For a match that ended just before midnight to be committed.
GRACE = timedelta(minutes=1)


def close_next_month(now: datetime) -> bool:
    """Close the oldest month that is over and still open. False if there is none.

    It reads every rating change, so it must not run on a thread that plays moves.
    """
    month = _first_open_month()
    if month is None or month >= month_of(now - GRACE):
        return False
    leaders = {(user_id, pool) for pool in Pool.values for user_id in _leaders(month, pool)}
    with transaction.atomic():
        ratings = lock_ratings({user_id for user_id, _ in leaders})
        # Another process may have got here first.
        if ClosedMonth.objects.get_or_create(month=month)[1]:
            # Summed again under the lock, in case a match has just been voided.
            MonthResult.objects.bulk_create(
                MonthResult(rating=rating, month=month, gain=gain_in(rating, month))
                for rating in ratings
                if (rating.user_id, rating.pool) in leaders
            )
    return True


def _first_open_month() -> date | None:
    if latest := ClosedMonth.objects.aggregate(latest=Max("month"))["latest"]:
        return next_month(latest)
    first = RatingChange.objects.order_by("id").first()
    return month_of(first.created_at) if first else None


def _may_rank(month: date, pool: str) -> QuerySet[Rating]:
    """Sanctions play no part: a page leaves out whoever is under one, for as long as it lasts."""
    has_opponents = Q(**{f"independents__{INDEPENDENT_OPPONENTS - 1}__isnull": False})
    return Rating.objects.filter(has_opponents | Q(exempt=True) | Q(exempt_month=month), pool=pool)


def review_results(voided: Iterable[RatingChange], concerned: Collection[int]) -> None:
    """After a voiding, for players whose ratings are locked and put right."""
    # With a void loss gone, a player who was far down a closed month's board may be at its top.
    for user_id, pool, month in {(one.user_id, one.pool, month_of(one.created_at)) for one in voided if one.delta < 0}:
        if ClosedMonth.objects.filter(month=month).exists():
            for rating in _may_rank(month, pool).filter(user=user_id):
                MonthResult.objects.get_or_create(rating=rating, month=month, defaults={"gain": gain_in(rating, month)})
    # A place goes with the independent opponents who earned it, unless none were needed yet.
    for result in MonthResult.objects.filter(rating__user__in=concerned, rating__exempt=False).select_related("rating"):
        may_rank = _may_rank(result.month, result.rating.pool).filter(pk=result.rating_id)
        if not may_rank.exists() and _rule_had_begun(start_of(next_month(result.month))):
            result.delete()


def _rule_had_begun(moment: datetime) -> bool:
    players = RatingChange.objects.filter(AGAINST_PEOPLE, created_at__lt=moment).values("user").distinct()
    return players[:PLAYERS_FOR_THE_RULE].count() == PLAYERS_FOR_THE_RULE


def _leaders(month: date, pool: str) -> list[int]:
    may_rank = _may_rank(month, pool)
    changes = changes_in(month).filter(pool=pool, user__in=may_rank.values("user"))
    gains = changes.values("user").annotate(gain=Sum(F("after") - F("before"))).order_by("-gain", "user")
    return [row["user"] for row in gains[: RESULTS_KEPT + may_rank.filter(hidden=True).count()]]


def recount_months(old_zone: tzinfo, now: datetime) -> None:
    """Move the matches that were played around the turn of a month to the month that they now fall in."""
    everyone = Rating.objects.order_by("user_id", "pk").select_for_update(no_key=True)
    ratings = {(one.user_id, one.pool): one for one in everyone}
    gains = _all_gains()
    with counting_in(old_zone):
        old_gains = _all_gains()
    for key, rating in ratings.items():
        month = max(gains[key], default=month_of(rating.last_played_at))
        if (rating.month, rating.month_gain) != (month, gain := gains[key].get(month, 0.0)):
            rating.month, rating.month_gain = month, gain
            rating.set_flags()
            rating.save(update_fields=["month", "month_gain", "held_back_in_month"])

    ClosedMonth.objects.filter(month__gte=month_of(now)).delete()
    MonthResult.objects.filter(month__gte=month_of(now)).delete()
    still_open = _first_open_month() or date.min
    # Who may rank was settled when a month closed, so only a player whose gain has moved can join its results.
    moved = defaultdict(set)
    for key in ratings:
        for month in gains[key].keys() | old_gains[key].keys():
            if month < still_open and gains[key].get(month) != old_gains[key].get(month):
                moved[month].add(key)
    for month, keys in moved.items():
        ClosedMonth.objects.get_or_create(month=month)
        leaders = {(user_id, pool) for pool in Pool.values for user_id in _leaders(month, pool)}
        stored = set(MonthResult.objects.filter(month=month).values_list("rating__user", "rating__pool"))
        for key in keys & (leaders | stored):
            gain = gains[key].get(month, 0.0)
            MonthResult.objects.update_or_create(rating=ratings[key], month=month, defaults={"gain": gain})


def _all_gains() -> dict[tuple[int, str], dict[date, float]]:
    """For each player and pool, the gain in each month in which they played."""
    gains: dict[tuple[int, str], dict[date, float]] = defaultdict(dict)
    changes = counted_changes().order_by("id").values_list("user", "pool", "created_at", "before", "after")
    for user_id, pool, created_at, before, after in changes.iterator():
        own, month = gains[user_id, pool], month_of(created_at)
        own[month] = own.get(month, 0.0) + (after - before)
    return gains
