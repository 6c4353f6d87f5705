"""Each process keeps its own drawing of a watched page, and its sums follow the site's time zone."""

import pytest

from tests.clients import PASSWORD, Player
from tests.cluster.tables import start_together

pytestmark = pytest.mark.cluster


def test_a_deletion_on_one_process_is_shown_at_once_by_the_other(node):
    one, other = start_together(node(), node())
    mona, sami = Player(one, "mona"), Player(other, "sami")
    club = mona.post("/clubs/new/", name="Club").headers["Location"]
    cup = mona.post("/tournaments/new/", name="Cup").headers["Location"]
    for player in (sami, mona):
        player.post(club + "join/"), player.post(cup + "join/")
    sami.post(club + "results/", sheet="a", name=["sami", "Sayed"], points=[101, 87])
    mona.post(cup + "start/"), mona.post(cup + "cancel/")

    def shows_sami():
        return ["sami" in mona.get(path, headers={"HX-Request": "true"}).text for path in (club, cup)]

    assert shows_sami() == [True, True]
    assert sami.post("/accounts/delete/", password=PASSWORD).status_code == 302
    assert shows_sami() == [False, False]


def test_postgresql_counts_its_months_and_days_again_in_a_new_zone(node):
    site = node()
    site.command("migrate")
    site.run("""
import time_machine
from games.features.operations.days import store_ended_days
from games.services.ratings.months import close_next_month
with time_machine.travel("2024-01-31 22:30 +0000"):
    finished(person("mona"), person("sami"), rated=True)
close_next_month(timezone.now()), store_ended_days(timezone.now())
""")
    in_cairo = node(BASRA_TIME_ZONE="Africa/Cairo")
    assert "all agree" in in_cairo.command("audit").stdout
    in_cairo.command("migrate")
    assert "all agree" in in_cairo.command("audit").stdout
    stored = in_cairo.run("""
from games.features.operations.models import Day
from games.models import Rating
print(Day.objects.get(matches=1), *Rating.objects.values_list("month", flat=True))
""")
    assert stored.split() == ["2024-02-01"] * 3
