from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("daily", "0004_mark_late_boards")]

    operations = [
        migrations.AddField("day", "preset", models.CharField(db_default="classic", default="classic", max_length=16))
    ]
