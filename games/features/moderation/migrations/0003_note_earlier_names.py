"""Notes the earlier names that the record and reports hold, so that a later deletion erases them everywhere."""

from django.db import migrations


def note_names(apps, schema_editor):
    Entry, Report = apps.get_model("moderation", "Entry"), apps.get_model("moderation", "Report")
    EarlierName = apps.get_model("accounts", "EarlierName")
    player = ("player", "player__username", "player__guest_name")
    renamings = Entry.objects.filter(action__in=["rename", "name_chosen"]).values_list("detail", *player)
    found = set()
    for shown, user_id, *present in [*renamings, *Report.objects.values_list("name", *player)]:
        # A report marks a guest's name with a word in brackets.
        name = shown.partition(" (")[0]
        if user_id and name and name not in present and not name.isdecimal():
            found.add((user_id, name))
    EarlierName.objects.bulk_create(
        [EarlierName(user_id=user_id, name=name) for user_id, name in found], ignore_conflicts=True
    )


class Migration(migrations.Migration):
    dependencies = [("moderation", "0002_the_desk"), ("accounts", "0007_note_owners_and_names")]

    operations = [migrations.RunPython(note_names, migrations.RunPython.noop)]
