from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0017_own_rules")]

    operations = [
        migrations.RemoveIndex(model_name="seat", name="seat_history"),
        migrations.AddField(
            model_name="seat", name="preset", field=models.CharField(blank=True, default="", max_length=20)
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["user", "-ended_at", "result", "preset"], name="seat_history"),
        ),
    ]
