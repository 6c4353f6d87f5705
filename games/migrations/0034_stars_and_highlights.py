import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0033_hints_and_choices"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(model_name="seat", name="seat_history"),
        migrations.CreateModel(
            name="Star",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("starred", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                ("note_key", models.TextField(blank=True)),
            ],
        ),
        migrations.AddField(
            model_name="rivalry",
            name="first_won_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="behind_by",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="in_team",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="jack_basras",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="rated",
            field=models.BooleanField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="bots_against",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AddIndex(
            model_name="rivalry",
            index=models.Index(
                condition=models.Q(("first_won_at__isnull", True), ("wins__gt", 0)),
                fields=["user"],
                name="rivalry_to_date",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("jack_basras__isnull", True), ("points__isnull", False)),
                fields=["match"],
                name="seat_to_replay",
            ),
        ),
        migrations.AddField(
            model_name="star",
            name="match",
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name="+", to="games.match"),
        ),
        migrations.AddField(
            model_name="star",
            name="user",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="star",
            constraint=models.UniqueConstraint(fields=("user", "match"), name="one_star_a_match"),
        ),
    ]
