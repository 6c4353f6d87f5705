"""The figures of a rating that follow from its matches: its value, peak, recent changes and month's gain."""

from datetime import date, datetime

from django.db.models import F, QuerySet, Sum

from basra_site.web.dates import month_of, next_month, start_of
from games import elo
from games.models import Rating, RatingChange
from games.models.rating import RECENT_MATCHES
from games.services.matches.counting import not_void


def add_match(rating: Rating, delta: float, now: datetime) -> None:
    month = month_of(now)
    # Two matches that end together at midnight may be counted in either order.
    if month > rating.month:
        rating.month, rating.month_gain = month, 0
    if month == rating.month:
        rating.month_gain += delta
    rating.value += delta
    rating.matches += 1
    rating.peak = max(rating.peak, rating.value)
    rating.recent = [*rating.recent, delta][-RECENT_MATCHES:]
    rating.last_played_at = now


def counted_changes() -> QuerySet[RatingChange]:
    """The changes of the matches that are not void."""
    return RatingChange.objects.filter(not_void("match__"))


def recount_figures(rating: Rating) -> None:
    """Work the figures out again, unsaved, as if the void matches had changed nothing."""
    value = rating.value
    rating.value = rating.peak = elo.START
    rating.matches, rating.month_gain, rating.recent = 0, 0, []
    own = counted_changes().filter(user=rating.user_id, pool=rating.pool).order_by("matches_before")
    for before, after, created_at in own.values_list("before", "after", "created_at"):
        add_match(rating, after - before, created_at)
    # The sum differs from the end of the history by rounding errors, and the history is what counts.
    rating.value = value


def changes_in(month: date) -> QuerySet[RatingChange]:
    return counted_changes().filter(created_at__gte=start_of(month), created_at__lt=start_of(next_month(month)))


def gain_in(rating: Rating, month: date) -> float:
    own = changes_in(month).filter(user=rating.user_id, pool=rating.pool)
    return float(own.aggregate(gain=Sum(F("after") - F("before"), default=0.0))["gain"])
