"""Gives stored strikes a history, and takes back a latest one whose match is void. Earlier ones left no trace."""

from datetime import timedelta

from django.db import migrations, models
from django.db.models import Q


def write_histories(apps, _):
    seats = apps.get_model("games", "Seat").objects.exclude(left_why="").select_related("match")
    for quitter in list(apps.get_model("quitters", "Quitter").objects.all()):
        moment = (quitter.struck_at - timedelta(seconds=1), quitter.struck_at + timedelta(seconds=1))
        seat = seats.filter(Q(left_at__range=moment) | Q(ended_at__range=moment), user=quitter.pk).first()
        # Whoever has had to wait had been warned.
        strike = {"offence": quitter.offence, "at": quitter.struck_at.isoformat(), "warned": quitter.strikes > 2}
        quitter.history = [{"match": None, **strike} for _ in range(quitter.strikes)]
        if seat and quitter.history and seat.match.voided_at:
            quitter.history.pop()
            quitter.strikes, quitter.kept_out_until = quitter.strikes - 1, None
        elif seat and quitter.history:
            quitter.history[-1]["match"] = seat.match_id
        quitter.save()


class Migration(migrations.Migration):
    dependencies = [("quitters", "0001_initial"), ("games", "0012_ranks_and_refunds")]

    operations = [
        migrations.AddField("quitter", "history", models.JSONField(db_default=[], default=list)),
        migrations.RunPython(write_histories, migrations.RunPython.noop),
    ]
