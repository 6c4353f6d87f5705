"""The players' pages make as many queries on a busy site as on a new one."""

import subprocess
import sys

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games.services.ratings.voiding import void_match
from tests.benchmarks.pages import ROWS
from tests.players.player_pages import placed, rated
from tests.server import ROOT
from tests.stories import finished

PAGES = [
    "/u/mona/",
    "/u/mona/?page=last",
    "/u/mona/?opponent=سامي&preset=classic",
    "/u/mona/?since=2020-01-01&until=2999-01-01&rated=1",
    "/u/mona/?partner=سام&starred=0",
    "/u/mona/opponents/",
    "/u/mona/corrections/",
    "/u/سامي/",
    "/leaderboard/",
    "/leaderboard/?page=last",
    "/leaderboard/?period=month",
    "/leaderboard/winners/",
    "/players/?q=a",
    "/admin/games/match/",
    "/admin/games/rating/",
    "/admin/games/ratingchange/",
]


def queries(client, path):
    with CaptureQueriesContext(connection) as made:
        assert client.get(path).status_code == 200
    return len(made)


def test_no_page_makes_more_queries_as_the_site_grows(mona, sami, client):
    finished(mona, sami, rated=True)
    placed(mona, "easy", sami, "easy", teams=True)
    User.objects.filter(pk=mona.pk).update(is_staff=True, is_superuser=True)
    client.force_login(mona)
    at_first = {path: queries(client, path) for path in PAGES}

    for number in range(60):
        rival = rated(f"rival {number}", 1400 + number, gain=number)
        placed(mona, rival, sami, "easy", teams=bool(number % 2), listed=bool(number % 3))
    finished(mona, sami, rival, rated=True)
    void_match(finished(mona, sami, rated=True).pk, timezone.now())
    rated(mona, 1600, pool="partners")
    mona.ratings.update(provisional=False)

    assert {path: queries(client, path) for path in PAGES} == at_first
    assert max(at_first.values()) <= 15


@pytest.mark.parametrize("path", ["/leaderboard/", "/leaderboard/?period=month"])
def test_the_first_page_of_a_board_counts_nothing(client, db, path):
    rated("first", 1600, gain=5)

    with CaptureQueriesContext(connection) as made:
        assert "first" in client.get(path).text

    assert not [query for query in made if "COUNT" in query["sql"]]


@pytest.mark.parametrize("path", ["/leaderboard/", "/leaderboard/winners/"])
def test_past_winners_read_only_their_own_ratings(client, db, path):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL plans by statistics, which an empty database lacks")
    with CaptureQueriesContext(connection) as made:
        client.get(path)
    (query,) = [query["sql"] for query in made if "games_monthresult" in query["sql"]]

    plan = [step[-1] for step in connection.connection.execute(f"EXPLAIN QUERY PLAN {query}")]

    ratings = [step for step in plan if " games_rating " in f"{step} " or " U0 " in f"{step} "]
    # The search for a winner's case is called U0 too.
    ratings = [step for step in ratings if "moderation_case" not in step]
    assert ratings and all("rowid=?" in step for step in ratings), plan


@pytest.mark.slow
def test_the_benchmark_still_builds_its_sites_and_reads_every_page():
    command = [sys.executable, "-m", "tests.benchmarks.pages", "--scale", "0.05", "--runs", "1"]

    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)

    # Its exit status depends on timings, which no test may.
    assert all(row.name in done.stdout for row in ROWS), done.stderr
