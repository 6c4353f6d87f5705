"""Marks the boards that were finished after their day had ended, so that their tables say why they have no score."""

from django.db import migrations


def mark_late_boards(apps, schema_editor):
    unscored = apps.get_model("daily", "Attempt").objects.filter(practice=False, result=None).values("match")
    apps.get_model("games", "Match").objects.filter(pk__in=unscored, status="finished").update(origin="daily-late")


class Migration(migrations.Migration):
    # The careers are recounted first, by the names that origins had until now.
    dependencies = [("daily", "0003_store_replies"), ("games", "0022_recount_careers")]

    operations = [migrations.RunPython(mark_late_boards, migrations.RunPython.noop)]
