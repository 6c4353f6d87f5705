import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0024_busy_seats"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        # Its rows were only copies of parts of `Analysis.grades` and `chances`.
        migrations.DeleteModel(name="AnalysedRound"),
        migrations.CreateModel(
            name="AnalysedRound",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("findings", models.BinaryField(editable=True)),
                (
                    "analysis",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.analysis",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("analysis", "number"), name="one_share_a_round")],
            },
        ),
        migrations.RemoveIndex(model_name="analysis", name="analysis_due"),
        migrations.RenameField(model_name="analysis", old_name="summary", new_name="plain_summary"),
        migrations.AddField(model_name="analysis", name="summary", field=models.BinaryField(editable=True, null=True)),
        migrations.AddField(model_name="analysis", name="place", field=models.PositiveIntegerField(default=0)),
        migrations.AddField(model_name="analysis", name="open_until", field=models.DateTimeField(null=True)),
        migrations.AddField(
            model_name="analysis",
            name="asked_by",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
