"""Has the stored sums of days and months counted again when the site's time zone changes."""

from datetime import UTC, datetime, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.db import transaction

from basra_site.web.dates import site_zone
from basra_site.web.hooks import Hook
from games.models import Calendar


class ZoneChange(NamedTuple):
    old_zone: tzinfo
    now: datetime


# The site has started in another time zone, so stored sums of days or months must be counted again.
zone_changed = Hook[ZoneChange]()


def stored_zone() -> tzinfo:
    """The zone in which the stored sums were counted. Until one is noted, that is UTC."""
    name = Calendar.objects.values_list("zone", flat=True).first() or "UTC"
    return UTC if name == "UTC" else ZoneInfo(name)


def is_up_to_date() -> bool:
    return str(stored_zone()) == str(site_zone())


@transaction.atomic
def follow_site_zone(now: datetime) -> None:
    Calendar.objects.select_for_update().get_or_create(pk=1)
    if not is_up_to_date():
        zone_changed.send(ZoneChange(stored_zone(), now))
        Calendar.objects.update(zone=str(site_zone()))
