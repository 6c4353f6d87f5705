from django.db import migrations
from django.db.models import Exists, F, OuterRef, Q, Subquery, Value
from django.db.models.functions import Concat


def copy_from_matches(apps, _):
    match = apps.get_model("games", "Match").objects.filter(pk=OuterRef("match"))
    seats = apps.get_model("games", "Seat").objects.filter(ended_at__isnull=False)
    seats.update(rated=Subquery(match.values("rated")), in_team=Subquery(match.values("teams")))
    for level in sorted(seats.exclude(bot="").values_list("bot", flat=True).distinct()):
        bots = seats.filter(bot=level)
        across = bots.filter(match=OuterRef("match")).alias(team=F("index") % 2).exclude(team=OuterRef("index") % 2)
        people = seats.filter(Q(in_team=False) | Exists(across), match__in=bots.values("match"), bot="")
        people.update(bots_against=Concat("bots_against", Value(f"<{level}>")))


class Migration(migrations.Migration):
    dependencies = [("games", "0034_stars_and_highlights")]

    operations = [migrations.RunPython(copy_from_matches, migrations.RunPython.noop)]
