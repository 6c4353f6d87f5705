from django.apps.registry import Apps
from django.db import migrations

from games.services.ratings.careers import recount


def sum_careers(apps: Apps, _: object) -> None:
    seats = apps.get_model("games", "Seat").objects.filter(user__isnull=False, ended_at__isnull=False)
    for user_id in list(seats.order_by("user").values_list("user", flat=True).distinct()):
        career, rivalries = recount(user_id, apps)
        career.save()
        apps.get_model("games", "Rivalry").objects.bulk_create(rivalries)


def forget_careers(apps: Apps, _: object) -> None:
    for name in ("Career", "Rivalry"):
        apps.get_model("games", name).objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("games", "0004_careers")]

    operations = [migrations.RunPython(sum_careers, forget_careers)]
