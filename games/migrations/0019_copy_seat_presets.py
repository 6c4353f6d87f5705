from django.db import migrations
from django.db.models import OuterRef, Subquery


def copy_presets(apps, _):
    preset = apps.get_model("games", "Match").objects.filter(pk=OuterRef("match")).values("preset")
    apps.get_model("games", "Seat").objects.filter(ended_at__isnull=False).update(preset=Subquery(preset))


class Migration(migrations.Migration):
    dependencies = [("games", "0018_seat_presets")]

    operations = [migrations.RunPython(copy_presets, migrations.RunPython.noop)]
