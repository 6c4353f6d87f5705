"""Times the pages of a large site against those of one a tenth its size: python -m tests.benchmarks.pages

The large one has 100,000 players and a million matches. One player, the regular, is in a hundredth of all matches, a
quarter of them in teams, so their history grows tenfold too.
"""

import argparse
import os
import sqlite3
import sys
import tempfile
import time
import uuid
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from statistics import median, mode
from typing import NamedTuple

import django
from django.conf import settings

PLAYERS = 100_000
SMALLEST_SCALE = 0.05


class Row(NamedTuple):
    name: str
    # The most that the large site may take, as a multiple of the small one. None where there is no target.
    most: int | None
    # None for the tick, which is no page.
    path: str | None
    viewer: str | None = None


ROWS = [
    Row("lobby", 2, "/"),
    Row("lobby, signed in", 2, "/", "regular"),
    Row("leaderboard, first page", 2, "/leaderboard/"),
    Row("leaderboard, last page", 4, "/leaderboard/?page=last"),
    Row("leaderboard, last page by number", 4, "/leaderboard/?page={last_page}"),
    Row("leaderboard, own rank (lowest)", 4, "/leaderboard/", "lowest_ranked"),
    Row("leaderboard, jump to own rank", 4, "/leaderboard/?page=me", "lowest_ranked"),
    Row("leaderboard, this month", 2, "/leaderboard/?period=month"),
    Row("leaderboard, jump to an unranked row", 4, "/leaderboard/?page=me", "held_back"),
    Row("leaderboard, this month, last page", 4, "/leaderboard/?period=month&page=last"),
    Row("past winners", 2, "/leaderboard/winners/"),
    Row("profile", 2, "/u/{typical}/", "regular"),
    Row("profile, lowest ranked", 2, "/u/{lowest_ranked}/"),
    Row("profile, regular", 2, "/u/{regular}/"),
    Row("opponents, regular", 2, "/u/{regular}/opponents/"),
    Row("corrections, regular", 2, "/u/{regular}/corrections/"),
    Row("history, regular, page 2", 2, "/u/{regular}/?page=2"),
    Row("history, regular, filtered", 2, "/u/{regular}/?result=win&preset=classic", "typical"),
    Row("history, regular, one opponent", 2, "/u/{regular}/?opponent=second"),
    Row("history, against the regular", 2, "/u/second/?opponent={regular}"),
    Row("history, regular, last page", 4, "/u/{regular}/?page=last"),
    Row("history, regular, no rules fit", 2, "/u/{regular}/?preset=yemeni"),
    Row("history, regular, no result fits", 2, "/u/{regular}/?result=draw"),
    Row("history, own", 2, "/u/{regular}/", "regular"),
    Row("history, regular, a week long ago", 2, "/u/{regular}/?since={old_week[0]}&until={old_week[1]}"),
    Row("history, regular, basras and rated", 2, "/u/{regular}/?min_basras=3&rated=1"),
    Row("history, regular, no basras fit", 2, "/u/{regular}/?min_basras=40"),
    Row("history, regular, none unrated", 2, "/u/{regular}/?rated=0"),
    Row("history, regular, no partner fits", 2, "/u/{regular}/?partner=second"),
    Row("history, regular, usual partner", 2, "/u/{regular}/?partner=playerdaaa"),
    Row("history, regular, partner long ago", 2, "/u/{regular}/?partner=playereaaa"),
    Row("history, regular, part of a partner", 2, "/u/{regular}/?partner=erdaaa"),
    Row("history, regular, part of no partner", 2, "/u/{regular}/?partner=nobody"),
    Row("history, regular, a bot", 2, "/u/{regular}/?opponent=salma"),
    Row("history, regular, no bot fits", 2, "/u/{regular}/?opponent=fathy"),
    Row("history, own, starred", 2, "/u/{regular}/?starred=1", "regular"),
    Row("history, own, no note fits", 2, "/u/{regular}/?q=nothing", "regular"),
    Row("review", 2, "/m/{reviewed}/review/"),
    Row("friends", 2, "/friends/", "regular"),
    Row("leaderboard, among friends", 2, "/leaderboard/?among=friends", "regular"),
    Row("inbox", 2, "/inbox/", "regular"),
    Row("lessons and puzzles", 2, "/learn/", "regular"),
    Row("puzzle of the day", 2, "/puzzles/daily/", "regular"),
    Row("club", 2, "/c/{club}/", "regular"),
    Row("club, all time", 2, "/c/{club}/?month=all", "regular"),
    Row("club's members", 2, "/c/{club}/members/", "regular"),
    Row("tournaments", 2, "/tournaments/", "regular"),
    Row("tournament", 2, "/t/{tournament}/", "regular"),
    Row("score pad", 2, "/pad/", "regular"),
    Row("daily deal", 2, "/daily/", "regular"),
    Row("daily deal, this month", 2, "/daily/?period=month", "regular"),
    Row("daily deal, yesterday", 2, "/daily/{yesterday}/", "regular"),
    Row("new table", 2, "/play/new/", "regular"),
    Row("regulars", 2, "/regulars/", "regular"),
    Row("an ended table", 2, "/m/{reviewed}/", "regular"),
    Row("own level", 2, "/level/", "regular"),
    Row("insights", 2, "/learn/insights/", "regular"),
    Row("own puzzles", 2, "/puzzles/mine/", "regular"),
    Row("settings", 2, "/accounts/settings/", "regular"),
    Row("export of an account", 2, "/export/account.json", "typical"),
    Row("API, leaderboard", 2, "/api/leaderboard"),
    Row("API, a player", 2, "/api/players/{regular}"),
    Row("API, matches", 2, "/api/players/{regular}/matches"),
    Row("API, matches, filtered", 2, "/api/players/{regular}/matches?min_basras=3&result=win"),
    Row("admin", 2, "/admin/", "operator"),
    Row("desk", 2, "/admin/desk/", "operator"),
    Row("desk, a player", 2, "/admin/desk/players/1/", "operator"),
    Row("desk, search", None, "/admin/desk/search/?q=abc", "operator"),
    Row("idle tick", 2, None),
    Row("player search", None, "/players/?q=abc"),
]


class Site:
    """One database, which stands in for the default one while it is in use."""

    def __init__(self, path, players):
        from django.core.management import call_command
        from django.db import connections
        from django.test import Client, modify_settings

        from games.views.players.boards import PAGE_SIZE
        from tests.benchmarks.large_features import add_features
        from tests.benchmarks.large_site import old_week, populate

        self.connection = connections["default"].copy()
        self.connection.settings_dict["NAME"] = str(path)
        with self.in_use(), modify_settings(ALLOWED_HOSTS={"append": "testserver"}):
            call_command("migrate", verbosity=0)
            self.names = populate(players)._asdict() | {"last_page": players // PAGE_SIZE, "old_week": old_week()}
            self.names |= add_features(self.names["regular"], players)
            self.clients = {row.viewer: Client(SERVER_NAME="localhost") for row in ROWS}
            for viewer, client in self.clients.items():
                if viewer:
                    client.force_login(self.names[viewer])
        self.connection.close()

    @contextmanager
    def in_use(self):
        from django.db import connections

        usual, connections["default"] = connections["default"], self.connection
        try:
            yield
        finally:
            connections["default"] = usual

    def measure(self, row):
        """Milliseconds, and the number of queries."""
        from django.utils import timezone

        from games.features.tournaments.views.drawing import _tournaments
        from games.services.matches.sql import due_matches

        # A tournament's facts are kept for its watchers. It is timed as they are read afresh.
        _tournaments._pages.clear()
        queries = []

        def counted(execute, statement, *rest):
            queries.append(statement)
            return execute(statement, *rest)

        # As in the server, a request opens the database afresh and the ticker keeps it open.
        self.connection.close()
        with self.in_use():
            if row.path is None:
                due_matches(timezone.now(), 100, uuid.UUID(int=0))
            with self.connection.execute_wrapper(counted):
                began = time.perf_counter()
                if row.path is None:
                    assert due_matches(timezone.now(), 100, uuid.UUID(int=0)) == []
                else:
                    response = self.clients[row.viewer].get(row.path.format(**self.names), follow=True)
                    # Reading it draws a page that is streamed.
                    assert response.status_code == 200 and response.getvalue(), (row.name, response.status_code)
                return 1000 * (time.perf_counter() - began), len(queries)


def compare(small, large, runs):
    """Print the table, and give the names of the rows that missed their target."""
    samples = {(row, site): [] for row in ROWS for site in (small, large)}
    # The first run only warms up.
    for run in range(runs + 1):
        for row in ROWS:
            for site in (small, large) if run % 2 else (large, small):
                samples[row, site].append(site.measure(row))
    print(f"{'':38}{'small ms':>10}{'large ms':>10}{'ratio':>7}{'target':>8}{'queries':>9}")
    missed = []
    for row in ROWS:
        before, after = (median(took for took, _ in samples[row, site][1:]) for site in (small, large))
        # The usual count, since some pages write a mark every so often, whatever the site's size.
        queries = sorted({mode(count for _, count in samples[row, site][1:]) for site in (small, large)})
        if row.most and (after / before > row.most or len(queries) > 1):
            missed.append(row.name)
        print(
            f"{row.name:38}{before:10.2f}{after:10.2f}{after / before:7.2f}{row.most or '-':>8}"
            f"{'/'.join(map(str, queries)):>9}{'  MISSED' if row.name in missed else ''}"
        )
    return missed


def main(argv=None):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.pages", description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="1 is 100,000 players and 1,000,000 matches")
    parser.add_argument("--runs", type=int, default=21, help="how often each page is timed")
    options = parser.parse_args(argv)
    if not SMALLEST_SCALE <= options.scale <= 4 or options.runs < 1:
        parser.error(f"--scale is from {SMALLEST_SCALE} to 4, and --runs at least 1")

    # The tests' settings use a scratch folder and SQLite, whatever the environment says.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    # One visitor asks for far more pages than a person may.
    settings.RATE_LIMITS = False
    players = round(PLAYERS * options.scale)
    with tempfile.TemporaryDirectory(prefix="basra-pages-") as folder, ExitStack() as cleanup:
        sites = []
        for size in (players // 10, players):
            began, path = time.monotonic(), Path(folder) / f"{size}.sqlite3"
            sites.append(Site(path, size))
            cleanup.callback(sites[-1].connection.close)
            # Like the ticker's, this connection keeps the write-ahead log from being made anew for each request.
            cleanup.enter_context(closing(sqlite3.connect(path))).execute("SELECT 1 FROM games_match LIMIT 1").close()
            print(f"Built {size:,} players and {10 * size:,} matches in {time.monotonic() - began:.0f} s.", flush=True)
        print(f"Medians of {options.runs} interleaved runs. The regular has played one match in a hundred.")
        return 1 if compare(*sites, options.runs) else 0


if __name__ == "__main__":
    sys.exit(main())
