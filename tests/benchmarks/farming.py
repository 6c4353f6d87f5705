"""Times each step of the search for farms, at two sizes of site: python -m tests.benchmarks.farming"""

import argparse
import os
import random
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from datetime import timedelta
from itertools import combinations
from pathlib import Path
from statistics import median

import django

from .machine import hardware
from .pages import PLAYERS, SMALLEST_SCALE, Site

NEW_MATCHES = 2_000


def play_new_matches(players, now):
    from django.db import transaction

    from accounts.models import User
    from tests.farming.results import store

    chance = random.Random(1)
    with transaction.atomic():
        for _ in range(NEW_MATCHES):
            winner, loser = (User.objects.get(pk=pk) for pk in chance.sample(range(1, players + 1), 2))
            store([winner], [loser], now, origin="quick")


def worst_player(now):
    """One who fills every bound: a full history against as many accounts as are read, each with a full history."""
    from django.db import transaction

    from accounts.models import User
    from games.analysis.level.choices import Evidence
    from games.features.farming.circles import MOST_ACCOUNTS
    from games.features.farming.history import OWN_MATCHES
    from games.features.farming.models import Graded
    from tests.farming.results import announce, store

    sound, thrown = ([Evidence(18, 15, 12, 30, wasted)] * 3 for wasted in (3, 33))
    with transaction.atomic():
        owner, *ring = [User.objects.create(username=f"ring{number}") for number in range(1 + MOST_ACCOUNTS)]
        for one, other in combinations(ring, 2):
            announce(store([one], [other], now), {0: sound, 1: sound})
            announce(store([other], [one], now), {0: sound, 1: sound})
        for number in range(OWN_MATCHES):
            announce(store([owner], [ring[number % len(ring)]], now), {0: sound, 1: thrown})
        Graded.objects.all().delete()
    return owner


def measure(players):
    """The milliseconds of CPU of each run of each step."""
    from django.utils import timezone

    from games.features.farming import search
    from games.features.farming.models import Progress
    from games.models import RatingChange

    now, samples = timezone.now() + timedelta(hours=1), defaultdict(list)

    def timed(name, function, *arguments):
        began = time.thread_time()
        result = function(*arguments)
        samples[name].append(1000 * (time.thread_time() - began))
        return result

    Progress.objects.create(pk=1, change_id=RatingChange.objects.latest("pk").pk)
    play_new_matches(players, now - search.TIME_TO_COMMIT)
    while batch := timed("claim a batch", search.claim, now):
        for player_id, pool in batch.players:
            timed("examine a player", search.examine, player_id, pool, now)
        timed("finish a batch", search.finish, batch)
    samples[f"all of {NEW_MATCHES:,} new matches"] = [sum(map(sum, samples.values()))]
    owner = worst_player(now + timedelta(hours=1))
    for _ in range(21):
        assert timed("find nothing new", search.claim, now) is None
        assert timed("examine the largest ring", search.examine, owner.pk, "duel", now)
    return samples


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.farming", description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="1 is 100,000 players and 1,000,000 matches")
    scale = parser.parse_args().scale
    if not SMALLEST_SCALE <= scale <= 4:
        parser.error(f"--scale is from {SMALLEST_SCALE} to 4")
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    print(hardware())
    players = round(PLAYERS * scale)
    for size in (players // 10, players):
        with tempfile.TemporaryDirectory(prefix="basra-farming-") as folder:
            site = Site(Path(folder) / "site.sqlite3", size)
            with closing(site.connection), site.in_use():
                samples = measure(size)
        print(f"{f'{10 * size:,} matches, ms of CPU':32}{'runs':>7}{'median':>10}{'most':>10}")
        for name, times in samples.items():
            print(f"{name:32}{len(times):7}{median(times):10.2f}{max(times):10.2f}", flush=True)


if __name__ == "__main__":
    main()
