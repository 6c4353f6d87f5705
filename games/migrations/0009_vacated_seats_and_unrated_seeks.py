from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.utils import timezone

COUNTS = ("played", "wins", "draws", "losses")


def merge_records_of_bots(apps: Any, _: Any) -> None:
    """The next migration makes these unique."""
    of_bots = apps.get_model("games", "Rivalry").objects.filter(opponent=None)
    for key in list(of_bots.values("user", "bot", "public").annotate(rows=models.Count("id")).filter(rows__gt=1)):
        same = of_bots.filter(user=key["user"], bot=key["bot"], public=key["public"])
        sums, first = same.aggregate(*map(models.Sum, COUNTS)), same.earliest("id").pk
        same.exclude(pk=first).delete()
        same.update(**{name: sums[f"{name}__sum"] for name in COUNTS})


def count_absence_from_now(apps: Any, _: Any) -> None:
    """Matches with no clock now end when abandoned. Those stored before get the full time from the upgrade."""
    seats = apps.get_model("games", "Seat").objects.filter(ended_at=None, match__pace=0, match__status="playing")
    seats.filter(away_since__lt=timezone.now() - timedelta(hours=1)).update(away_since=timezone.now() - timedelta(hours=1))


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0008_outlines_and_analysed_rounds'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='match',
            name='vacated',
            field=models.JSONField(db_default={}, default=dict),
        ),
        migrations.AddField(
            model_name='seek',
            name='rated',
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AlterField(
            model_name='match',
            name='end_reason',
            field=models.CharField(blank=True, choices=[('played', 'Played'), ('resigned', 'Resigned'), ('timeout', 'Timeout'), ('unplayed', 'Unplayed'), ('abandoned', 'Abandoned'), ('expired', 'Expired'), ('cancelled', 'Cancelled')], max_length=10),
        ),
        migrations.RunPython(merge_records_of_bots, migrations.RunPython.noop),
        migrations.RunPython(count_absence_from_now, migrations.RunPython.noop),
    ]
