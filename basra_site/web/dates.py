"""The one calendar. Days, weeks and months turn in BASRA_TIME_ZONE, and no other code takes a date from a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from django.conf import settings
from django.db import connection
from django.db.models import DateField, Func, Value
from django.db.models.functions import TruncDate
from django.utils import timezone

ONE_DAY = timedelta(days=1)

_other_zone: ContextVar[tzinfo | None] = ContextVar("other_zone", default=None)


def site_zone() -> tzinfo:
    return _other_zone.get() or settings.SITE_ZONE


@contextmanager
def counting_in(zone: tzinfo) -> Iterator[None]:
    """For reading sums that were stored while the site had another zone."""
    token = _other_zone.set(zone)
    try:
        yield
    finally:
        _other_zone.reset(token)


def site_time(moment: datetime) -> datetime:
    return moment.astimezone(site_zone())


def site_date(moment: datetime | None = None) -> date:
    return site_time(moment or timezone.now()).date()


def month_of(moment: datetime | None = None) -> date:
    """A month is given by its first day."""
    return site_date(moment).replace(day=1)


def next_month(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1)


def week_of(day: date) -> date:
    """A week is given by its Monday."""
    return day - timedelta(days=day.weekday())


def start_of(day: date) -> datetime:
    """In UTC, where adding and subtracting is right on the days when the clocks change."""
    return moment_on(day, time.min)


def moment_on(day: date, hour: time) -> datetime:
    """Of an hour that comes twice, the first. One that the clocks skip is read as if they had not yet changed."""
    return datetime.combine(day, hour, site_zone()).astimezone(UTC)


def end_of(day: date) -> datetime:
    """The first moment of the next day."""
    return start_of(day + ONE_DAY)


def date_in_query(field: str, first: date, last: date) -> Func:
    """The day of a column whose times are all within these days."""
    if connection.vendor == "sqlite" and (offset := _steady_offset(first, last)) is not None:
        # TruncDate would call Python for every row. SQLite rounds to a millisecond, so the fraction is cut off first.
        seconds = Func(field, Value(1), Value(19), function="SUBSTR", output_field=DateField())
        return Func(seconds, Value(f"{offset.total_seconds():+.0f} seconds"), function="DATE", output_field=DateField())
    return TruncDate(field, tzinfo=site_zone())


def _steady_offset(first: date, last: date) -> timedelta | None:
    """None if the clocks may change between these days. They never change and change back within a week."""
    if (last - first).days > 7:
        return site_zone().utcoffset(None)
    offset = site_time(start_of(first)).utcoffset()
    return offset if offset == site_time(end_of(last)).utcoffset() else None
