"""A club's matches stop being public for good, so that profiles can follow the club's setting of the day."""

from importlib import import_module

from django.db import migrations

careers = import_module("games.migrations.0022_recount_careers")


def withhold(apps, _):
    at_clubs = apps.get_model("clubs", "ClubMatch").objects.values("match")
    public = apps.get_model("games", "Match").objects.filter(pk__in=at_clubs, public_if_rated=True)
    seats = apps.get_model("games", "Seat").objects.filter(match__in=public.filter(rated=True, status="finished"))
    players = set(seats.values_list("user", flat=True))
    public.update(public_if_rated=False)
    for user_id in sorted(players):
        careers.recount(apps, user_id)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0001_initial"), ("games", "0022_recount_careers")]

    operations = [migrations.RunPython(withhold, migrations.RunPython.noop)]
