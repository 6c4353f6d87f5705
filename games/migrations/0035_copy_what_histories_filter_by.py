from django.db import migrations, models
from django.db.models import OuterRef, Subquery


def copy_from_matches(apps, _):
    match = apps.get_model("games", "Match").objects.filter(pk=OuterRef("match"))
    ended = apps.get_model("games", "Seat").objects.filter(ended_at__isnull=False)
    ended.update(rated=Subquery(match.values("rated")), in_team=Subquery(match.values("teams")))


class Migration(migrations.Migration):
    dependencies = [("games", "0034_stars_and_highlights")]

    operations = [
        migrations.RemoveIndex(model_name="seat", name="seat_history"),
        migrations.RunPython(copy_from_matches, migrations.RunPython.noop),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["user", "-ended_at", "result", "preset", "basras", "rated", "in_team"], name="seat_history"
            ),
        ),
    ]
