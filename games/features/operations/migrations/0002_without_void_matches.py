"""Takes the matches that are void out of the stored days, with the players who had no other match that day."""

from collections import defaultdict
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import migrations


def take_out(apps, _):
    zone = ZoneInfo(apps.get_model("games", "Calendar").objects.values_list("zone", flat=True).first() or "UTC")
    seats, by_date = apps.get_model("games", "Seat").objects, defaultdict(list)
    for seat in seats.filter(match__voided_at__isnull=False):
        by_date[seat.ended_at.astimezone(zone).date()].append(seat)
    for day in list(apps.get_model("operations", "Day").objects.filter(date__in=by_date)):
        start, end = (datetime.combine(day.date + timedelta(days=days), time.min, zone) for days in (0, 1))
        players = {seat.user_id for seat in by_date[day.date]}
        others = seats.filter(user__in=players, match__voided_at=None, ended_at__gte=start, ended_at__lt=end)
        gone = players - set(others.exclude(result="aborted").values_list("user", flat=True))
        day.players = max(0, day.players - len(gone))
        day.matches = max(0, day.matches - len({seat.match_id for seat in by_date[day.date]}))
        day.save()


class Migration(migrations.Migration):
    dependencies = [("operations", "0001_initial"), ("games", "0020_calendar")]

    operations = [migrations.RunPython(take_out, migrations.RunPython.noop)]
