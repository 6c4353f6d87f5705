"""Stores the top of each month's board once the month is over."""

from datetime import date, datetime, timedelta

from django.db import transaction
from django.db.models import F, Max, Q, Sum

from games.models import ClosedMonth, MonthResult, Pool, Rating, RatingChange
from games.models.rating import INDEPENDENT_OPPONENTS

from .figures import changes_in, gain_in, month_of, next_month
from .locks import lock_ratings

# For each pool. Losers are kept too, since voiding a match can turn a loss into a gain.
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


def _leaders(month: date, pool: str) -> list[int]:
    has_opponents = Q(**{f"independents__{INDEPENDENT_OPPONENTS - 1}__isnull": False})
    may_rank = Rating.objects.filter(has_opponents | Q(exempt=True) | Q(exempt_month=month), pool=pool, hidden=False)
    changes = changes_in(month).filter(pool=pool, user__in=may_rank.values("user"))
    gains = changes.values("user").annotate(gain=Sum(F("after") - F("before"))).order_by("-gain", "user")
    return [row["user"] for row in gains[:RESULTS_KEPT]]
