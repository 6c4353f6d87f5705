from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0005_sum_careers")]

    operations = [
        migrations.AddField("match", "origin", models.CharField(db_default="table", default="table", max_length=20)),
        migrations.AddField("match", "preset_changes", models.JSONField(db_default={}, default=dict)),
    ]
