"""A pairing's result used to be copied to its club by name, for an entrant who was not a member at that moment.

Those lines now point at the account. The name is noted, so that it is erased if the account is or has been deleted.
"""

from django.db import migrations


def link_lines(apps, schema_editor):
    Line, Pairing = apps.get_model("clubs", "Line"), apps.get_model("tournaments", "Pairing")
    EarlierName = apps.get_model("accounts", "EarlierName")
    for line in Line.objects.filter(user=None, result__source__startswith="pairing:").select_related("result"):
        pairing = Pairing.objects.filter(pk=line.result.source.removeprefix("pairing:")).first()
        entrant = pairing and (pairing.second if line.side else pairing.first)
        if not entrant or not entrant.user:
            continue
        is_partner = Line.objects.filter(result=line.result, side=line.side, pk__lt=line.pk).exists()
        user = entrant.partner if is_partner else entrant.user
        if user:
            if line.name != user.username:
                EarlierName.objects.get_or_create(user=user, name=line.name)
            Line.objects.filter(pk=line.pk).update(user=user, name="", name_key="")


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
        ("clubs", "0001_initial"),
        ("accounts", "0007_note_owners_and_names"),
    ]

    operations = [migrations.RunPython(link_lines, migrations.RunPython.noop)]
