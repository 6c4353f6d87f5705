from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0009_vacated_seats_and_unrated_seeks")]

    operations = [
        migrations.AddConstraint(
            model_name="rivalry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("opponent__isnull", True)),
                fields=("user", "bot", "public"),
                name="one_record_a_bot",
            ),
        ),
    ]
