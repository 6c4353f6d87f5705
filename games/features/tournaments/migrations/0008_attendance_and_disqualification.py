"""Tournaments that have finished keep the rules that placed them, and are looked at for a disqualification."""

from django.db import migrations, models
from django.db.models import Q
from django.utils import timezone


def keep_places(apps, _):
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tournaments.filter(status="finished").update(has_old_rules=True)
    closed = apps.get_model("tournaments", "Entrant").objects.filter(Q(user__is_active=False) | Q(partner__is_active=False))
    tournaments.filter(Q(pk__in=closed.values("tournament")) | Q(status="playing")).update(due_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_reminders")]

    operations = [
        migrations.AddField("tournament", "cut_short", models.BooleanField(db_default=False, default=False)),
        migrations.AddField("tournament", "has_old_rules", models.BooleanField(db_default=False, default=False)),
        migrations.AddField("entrant", "disqualified", models.BooleanField(db_default=False, default=False)),
        migrations.AddField("pairing", "came", models.JSONField(db_default=[], default=list)),
        migrations.AddField("game", "came", models.JSONField(db_default=[], default=list)),
        migrations.AddField("game", "idle", models.JSONField(db_default=[], default=list)),
        migrations.RunPython(keep_places, migrations.RunPython.noop),
    ]
