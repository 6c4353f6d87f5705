from django.db import migrations
from django.db.models.functions import Mod

PICTURES = ["cat", "hoopoe", "falcon", "gazelle", "fennec", "horse", "fish", "sun", "moon", "lantern", "dallah", "pomegranate"]


def give_portraits(apps, schema_editor):
    """To everyone who has none, except deleted accounts."""
    users = apps.get_model("accounts", "User").objects.filter(avatar="", deleted_at=None)
    for turn, picture in enumerate(PICTURES):
        users.alias(turn=Mod("pk", len(PICTURES))).filter(turn=turn).update(avatar=picture)


class Migration(migrations.Migration):

    dependencies = [
        ('accounts', '0008_own_game'),
    ]

    operations = [
        migrations.RunPython(give_portraits, migrations.RunPython.noop),
    ]
