from django.db import migrations, models


def note_hints_at_waiting_tables(apps, schema_editor):
    apps.get_model("games", "Match").objects.filter(status="waiting").update(hinted=[])


class Migration(migrations.Migration):
    dependencies = [("games", "0032_evidence_and_lean")]

    operations = [
        # The default is only for new matches: those that are stored keep null.
        migrations.SeparateDatabaseAndState(
            database_operations=[migrations.AddField("match", "hinted", models.JSONField(null=True))],
            state_operations=[migrations.AddField("match", "hinted", models.JSONField(default=list, null=True))],
        ),
        migrations.AddField("analysis", "choices_until", models.PositiveIntegerField(db_default=0, default=0)),
        migrations.CreateModel(
            name="Backfill",
            fields=[
                ("version", models.PositiveSmallIntegerField(primary_key=True, serialize=False)),
                ("before", models.PositiveBigIntegerField()),
            ],
        ),
        migrations.RunPython(note_hints_at_waiting_tables, migrations.RunPython.noop),
    ]
