from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0035_copy_what_histories_filter_by")]

    operations = [
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                fields=["user", "-ended_at", "result", "preset", "basras", "rated", "in_team", "bots_against"],
                name="seat_history",
            ),
        ),
    ]
