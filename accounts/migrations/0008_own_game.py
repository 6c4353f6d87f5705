"""Gives each player a game of their own, which starts as that of the last table of Basra that they made."""

from django.db import migrations, models

PRESETS = ("classic", "count", "tally", "halves", "egyptian", "yemeni", "jordanian", "lebanese", "palestinian")


def read_last_tables(apps, schema_editor):
    users = apps.get_model("accounts", "User").objects
    for preset in PRESETS:
        users.filter(last_table__preset=preset).update(preset=preset)
    users.exclude(preset="").filter(last_table__has_key="teams").update(teams=True)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_note_owners_and_names")]

    operations = [
        migrations.AddField(
            "user", "preset", models.CharField(blank=True, db_default="", default="", editable=False, max_length=16)
        ),
        migrations.AddField("user", "teams", models.BooleanField(db_default=False, default=False, editable=False)),
        migrations.RunPython(read_last_tables, migrations.RunPython.noop),
    ]
