"""Days in the site's own time zone."""

from datetime import date, datetime, time

from django.conf import settings
from django.utils import timezone


def site_date(moment: datetime | None = None) -> date:
    return (moment or timezone.now()).astimezone(settings.SITE_ZONE).date()


def start_of(day: date) -> datetime:
    return datetime.combine(day, time.min, settings.SITE_ZONE)
