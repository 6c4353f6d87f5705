from django.db import migrations


def name_origins(apps, _):
    matches = apps.get_model("games", "Match").objects
    matches.filter(rematch_of__isnull=False).update(origin="rematch")
    # Only quick match opened tables with no host.
    matches.filter(host__isnull=True).update(origin="quick")


class Migration(migrations.Migration):
    dependencies = [("games", "0006_origins_and_changed_presets")]

    operations = [migrations.RunPython(name_origins, migrations.RunPython.noop)]
