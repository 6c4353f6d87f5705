from django.db import migrations


def name_senders(apps, schema_editor):
    notices = apps.get_model("notices", "Notice").objects.select_related("match")
    users = apps.get_model("accounts", "User").objects
    for notice in notices.filter(kind__in=["challenge", "rematch"]):
        notices.filter(pk=notice.pk).update(who=notice.match.host_id)
    for notice in notices.filter(kind="declined"):
        declined = [int(user_id) for user_id, why in notice.match.vacated.items() if why == "declined"]
        notices.filter(pk=notice.pk).update(who=users.filter(pk__in=declined).first())


class Migration(migrations.Migration):
    dependencies = [("notices", "0002_about_anything")]

    operations = [migrations.RunPython(name_senders, migrations.RunPython.noop)]
