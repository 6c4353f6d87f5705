"""One run on a new site: `python -m tests.simulation.run SEED STEPS`. It prints one line of JSON, or the breach."""

import json
import os
import sys
import traceback
from datetime import datetime
from zoneinfo import ZoneInfo

from tests.simulation.clock import Clock, seed_secrets

ZONES = ("Africa/Cairo", "America/Los_Angeles", "Asia/Kolkata")


def set_up(seed):
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings")
    import django
    from django.conf import settings
    from django.core.management import call_command

    settings.SITE_ZONE, settings.TEMPO, settings.RATE_LIMITS = ZoneInfo(ZONES[seed % len(ZONES)]), 0, False
    settings.LOGGING["handlers"]["console"]["class"] = "logging.NullHandler"
    database = settings.DATABASES["default"]
    if postgres := os.environ.get("BASRA_TEST_POSTGRES"):
        from tests.server import postgres_database

        database["NAME"] = postgres_database(postgres, settings.DATA_DIR).rpartition("/")[2]
    else:
        database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    django.setup()
    call_command("migrate", verbosity=0)


def main(seed, steps):
    clock = Clock(datetime.fromisoformat("2027-03-29T12:00Z"))
    set_up(seed)
    seed_secrets(seed)
    from tests.simulation.cast import ACTIONS, BreachError
    from tests.simulation.world import World

    world = World(seed, clock)
    try:
        for _ in range(steps):
            world.step()
        world.audit()
    except Exception as failure:
        cause = failure if isinstance(failure, BreachError) else traceback.format_exc()
        print(f"Seed {seed}, step {world.steps}: {cause}")
        print(*world.steps_behind(failure), sep="\n")
        print(f"To repeat it: python -m tests.simulation.run {seed} {world.steps}")
        return 1
    print(json.dumps({"posted": sorted(world.posted), "taken": {one.__name__: world.taken[one] for one in ACTIONS}}))
    return 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
