import gzip
import sqlite3
from contextlib import closing
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from games.models import Rating
from tests.clients import Player
from tests.ratings.results import beat, fill_site, findings, people, ranks
from tests.server import wait_until
from tests.site.store_database import FOLDER


def upgrade():
    """Forget what earlier versions did not store, and have the migration work it out."""
    migration = import_module("games.migrations.0013_count_ranks")
    Rating.objects.update(**{name: Rating._meta.get_field(name).get_default() for name in migration.FILLED})
    migration.count_ranks(apps, None)


@pytest.mark.django_db
def test_an_upgrade_takes_no_rank_away_and_exempts_nobody_else():
    strangers = fill_site()
    ranked, friend, idle, away, new = people("ranked friend idle away new")
    for _ in range(12):
        beat(ranked, friend)
        beat(idle, away, when=timezone.now() - timedelta(days=100))
    beat(new, *strangers[:3], teams=True)
    beat(*strangers[2:], left_early=strangers[4])
    beat(strangers[0], away, when=timezone.now() - timedelta(days=100))

    upgrade()

    assert not findings()
    assert (ranks()["ranked"], ranks()["friend"]) == ("1", "2") and all(ranks(period="month").values())
    assert {rating.user.username for rating in Rating.objects.filter(exempt=True)} == {"ranked", "friend"}
    beat(idle, away)
    assert ranks()["idle"] is None


@pytest.mark.django_db
def test_on_an_upgraded_site_of_under_ten_players_the_rule_waits():
    fill_site(8)
    upgrade()
    mona, sami = people("mona sami")
    assert not Rating.objects.filter(exempt=False)

    beat(mona, sami)

    assert ranks(period="month")["mona"] is None and not findings()


def test_link_only_matches_of_release_1_0_stay_private_and_its_months_get_winners(servers):
    site = servers(DATABASE_URL="")
    path = site.data_dir / "basra.sqlite3"
    path.write_bytes(gzip.decompress((FOLDER / "1.0.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(path)) as database:
        # Its tables were all listed. This is how it would have stored link-only ones, played in an earlier month.
        database.executescript(
            """UPDATE games_match SET listed = 0;
            UPDATE games_ratingchange SET created_at = '2024-05-09 12:00:00';
            UPDATE games_rating SET month = '2024-05-01';"""
        )
        old = [code for (code,) in database.execute("SELECT code FROM games_match")]
    site.start()
    new = site.run(
        "from django.utils import timezone\n"
        "from games.services.matches.leaving import resign\n"
        "from games.services.ratings.voiding import void_match\n"
        "mona, hala = (User.objects.get(username=name) for name in ('mona', 'hala'))\n"
        "assert void_match(Match.objects.earliest('id').pk, timezone.now())\n"
        "resign(Match.objects.get(status='playing').pk, mona.pk)\n"
        "print(resign(dealt(mona, hala, rated=True, listed=False).id, mona.pk).info.code)"
    )
    visitor = Player(site)

    page = visitor.get("/u/mona/").text

    assert new in page and not [code for code in old if code in page]
    assert "سامي" not in page and "for a void match" in page
    wait_until(lambda: 'data-month="2024-05"' in visitor.get("/leaderboard/winners/?pool=partners").text, 30, "winners")
    assert "all agree" in site.command("audit").stdout
