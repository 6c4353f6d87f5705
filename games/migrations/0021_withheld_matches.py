from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0020_calendar")]

    operations = [
        migrations.AddField("career", "last_ended_at", models.DateTimeField(null=True)),
        migrations.AddField("career", "withheld", models.PositiveIntegerField(db_default=0, default=0)),
    ]
