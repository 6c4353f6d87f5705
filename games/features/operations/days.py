"""Counts players, sign-ups and matches by day. A day that is over is stored, and its matches are never read again."""

from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Count, DateField, Func, Max, Q, QuerySet

from accounts.models import User
from games.models import Match, Result, Seat, Status

from .models import Day

# A match that ends at midnight may commit a little later.
SETTLES_AFTER = timedelta(minutes=10)
ONE_DAY = timedelta(days=1)


def latest_days(count: int, now: datetime) -> list[Day]:
    """This many days in order, ending with today so far."""
    stored = store_ended_days(now)
    today = now.astimezone(UTC).date()
    dates = _dates(today - (count - 1) * ONE_DAY, today)
    known = {day.date: day for day in Day.objects.filter(date__gte=dates[0]).defer("unended_match_ids")}
    known |= _count_after(stored, today)
    return [known.get(one) or Day(date=one) for one in dates]


def store_ended_days(now: datetime) -> Day:
    """Returns the latest stored day. Two processes that do this at once store the same totals."""
    last_date = (now - SETTLES_AFTER).astimezone(UTC).date() - ONE_DAY
    stored = Day.objects.order_by("date").last() or Day(date=date.min)
    if stored.date >= last_date:
        return stored
    days = _count_after(stored, last_date)
    latest = days.setdefault(last_date, Day(date=last_date))
    end, uncounted = _midnight(last_date + ONE_DAY), _uncounted_matches(stored)
    highest = uncounted.filter(ended_at__lt=end).aggregate(id=Max("id"))["id"] or 0
    latest.last_match_id = max(highest, stored.last_match_id)
    unended = uncounted.filter(Q(ended_at=None) | Q(ended_at__gte=end), id__lte=latest.last_match_id)
    latest.unended_match_ids = list(unended.values_list("id", flat=True))
    with transaction.atomic():
        Day.objects.bulk_create([days[one] for one in sorted(days)], ignore_conflicts=True)
    return latest


def _count_after(stored: Day, last_date: date) -> dict[date, Day]:
    """The days after the stored one on which anything happened, unsaved."""
    span = _midnight(stored.date + ONE_DAY), _midnight(last_date + ONE_DAY) - timedelta.resolution
    matches = _uncounted_matches(stored).filter(ended_at__range=span, status=Status.FINISHED)
    seats = Seat.objects.filter(_uncounted("match_id", stored), ended_at__range=span).exclude(result=Result.ABORTED)
    accounts = User.objects.filter(guest_name="", date_joined__range=span)
    days: dict[date, Day] = {}
    for field, totals in {
        "matches": matches.values_list(_date_of("ended_at")).annotate(Count("id")),
        "players": seats.values_list(_date_of("ended_at")).annotate(Count("user", distinct=True)),
        "sign_ups": accounts.values_list(_date_of("date_joined")).annotate(Count("id")),
    }.items():
        for one, total in totals:
            setattr(days.setdefault(one, Day(date=one)), field, total)
    return days


def _uncounted(id_field: str, stored: Day) -> Q:
    """Matches have no index on their end, so they are found by id."""
    return Q(**{f"{id_field}__gt": stored.last_match_id}) | Q(**{f"{id_field}__in": stored.unended_match_ids})


def _uncounted_matches(stored: Day) -> QuerySet[Match]:
    return Match.objects.filter(_uncounted("id", stored))


def _date_of(field: str) -> Func:
    """On SQLite, Django's TruncDate calls Python for every row."""
    return Func(field, function="DATE", output_field=DateField())


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time.min, UTC)


def _dates(first: date, last: date) -> list[date]:
    return [first + offset * ONE_DAY for offset in range((last - first).days + 1)]
