import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_name_origins"),
    ]

    operations = [
        migrations.AddField(
            model_name="analysis",
            name="summary",
            field=models.JSONField(null=True),
        ),
        migrations.CreateModel(
            name="AnalysedRound",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("grades", models.JSONField()),
                ("chances", models.JSONField()),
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
        migrations.CreateModel(
            name="Outline",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("heading", models.TextField(blank=True)),
                ("timeline", models.JSONField()),
                (
                    "match",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="outline", to="games.match"
                    ),
                ),
                (
                    "upload",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="outline",
                        to="games.upload",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("match__isnull", True), ("upload__isnull", False)),
                            models.Q(("match__isnull", False), ("upload__isnull", True)),
                            _connector="OR",
                        ),
                        name="outline_of_one_thing",
                    )
                ],
            },
        ),
    ]
