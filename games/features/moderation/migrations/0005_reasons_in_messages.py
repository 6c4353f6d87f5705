from django.db import migrations


def copy_reasons(apps, schema_editor):
    """A ban had no message, so nothing says whether its player has read it. They are told again."""
    messages = apps.get_model("moderation", "Message").objects
    for sanction in apps.get_model("moderation", "Sanction").objects.all():
        if sanction.kind == "ban":
            messages.get_or_create(user_id=sanction.player_id, news="sanction", sanction=sanction)
            apps.get_model("accounts", "User").objects.filter(pk=sanction.player_id).update(has_messages=True)
        messages.filter(sanction=sanction).update(kind=sanction.kind, reason=sanction.reason)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_removed_names_and_messages"), ("moderation", "0004_ended_sanctions")]

    operations = [migrations.RunPython(copy_reasons, migrations.RunPython.noop)]
