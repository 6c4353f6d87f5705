"""Runs the simulation of farms on a range of seeds: python -m tests.farming FIRST LAST"""

import argparse
import os
from collections import Counter

import django


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int)
    parser.add_argument("last", type=int)
    parser.add_argument("--thrown", type=float, default=1.0, help="the share of a farm's matches that its owner wins")
    options = parser.parse_args()
    # These settings make a scratch database.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from django.db import transaction

    from .simulation import World

    call_command("migrate", verbosity=0)
    players, cases, farms, shares = Counter(), Counter(), Counter(), []
    for seed in range(options.first, options.last + 1):
        with transaction.atomic():
            outcome = World(seed, options.thrown).live()
            transaction.set_rollback(True)
        sizes, suspected = ({group: pair[column] for group, pair in outcome.honest.items()} for column in (0, 1))
        players.update(sizes)
        cases.update(suspected)
        shares.append(sum(suspected.values()) / sum(sizes.values()))
        for kind, (ranked, signs) in outcome.farms.items():
            farms[kind, "has a case" if signs else "missed" if ranked else "unranked"] += 1
        print(f"Seed {seed}: {outcome.matches} matches, {dict(+Counter(suspected))}, {outcome.farms}", flush=True)
    for (kind, verdict), count in sorted(farms.items()):
        print(f"Farm, {kind}: {verdict} in {count}")
    for group, count in players.items():
        print(f"Honest, {group}: {cases[group]} of {count} have a case")
    print(f"Honest, all: {cases.total()} of {players.total()}; {max(shares):.2%} in the worst seed")


if __name__ == "__main__":
    main()
