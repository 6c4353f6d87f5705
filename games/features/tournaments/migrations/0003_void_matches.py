"""Has the server work out the places again in each tournament that counted a void match."""

from django.db import migrations
from django.utils import timezone


def mark_due(apps, _):
    void = apps.get_model("tournaments", "Game").objects.filter(match__voided_at__isnull=False)
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tournaments.filter(pk__in=void.values("pairing__tournament")).update(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_link_copied_names"), ("games", "0012_ranks_and_refunds")]

    operations = [migrations.RunPython(mark_due, migrations.RunPython.noop)]
