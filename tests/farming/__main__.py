"""Simulates a month for each seed, with the cards played and graded: python -m tests.farming FIRST LAST"""

import argparse
import os
import pickle
from collections import defaultdict
from pathlib import Path

import django

from .month import usual_month


def cards_of(seed, folder):
    path = folder and folder / f"{seed}.pickle"
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    month = usual_month(seed)
    cards = dict(month.groups), month.played()
    if path:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(cards))
    return cards


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--cache", type=Path, help="a folder that keeps each month's cards for the next run")
    options = parser.parse_args()
    # These settings make a scratch database.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.db import transaction

    from .simulation import live

    call_command("migrate", verbosity=0)
    totals = defaultdict(list)
    for seed in range(options.first, options.last + 1):
        groups, played = cards_of(seed, options.cache)
        with transaction.atomic():
            outcome = live(groups, played)
            transaction.set_rollback(True)
        print(f"Seed {seed}: {len(played)} matches", flush=True)
        for (row, kind), members in outcome.items():
            totals[row, "all"] += members
            totals[row, kind or "all"] += members if kind else []
            for proofs in filter(None, members):
                print(f"  {row}, {kind}: {'; '.join(proofs)}")
    for (row, kind), members in sorted(totals.items()):
        print(f"{row}, {kind}: {sum(map(bool, members))} of {len(members)} have a case")


if __name__ == "__main__":
    main()
