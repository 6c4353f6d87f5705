from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0026_pack_analyses")]

    operations = [
        *(
            migrations.RemoveField(model_name="analysis", name=name)
            for name in ("record", "grades", "chances", "luck", "plain_summary")
        ),
        migrations.AddIndex(
            model_name="analysis",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["place", "-id"], name="analysis_queue"
            ),
        ),
        migrations.AddIndex(
            model_name="analysis",
            index=models.Index(
                condition=models.Q(("open_until__isnull", False)), fields=["open_until"], name="analysis_open"
            ),
        ),
        migrations.AddIndex(
            model_name="analysis",
            index=models.Index(
                condition=models.Q(("asked_by__isnull", False)), fields=["asked_by"], name="analysis_asked"
            ),
        ),
    ]
