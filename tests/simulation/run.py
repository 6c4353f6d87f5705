"""One run on a new site: `python -m tests.simulation.run SEED STEPS [ROUTE ...]`. It prints a breach, or nothing.

With routes, it goes on until each has been sent a POST.
"""

import gc
import os
import sys
import traceback
from datetime import datetime, time
from zoneinfo import ZoneInfo

from tests.simulation.clock import Clock, seed_secrets

ZONES = ("Africa/Cairo", "America/Los_Angeles", "Asia/Kolkata")
MOST_STEPS_FOR_ROUTES = 4000


def set_up(seed):
    os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings")
    import django
    from django.conf import settings
    from django.core.management import call_command

    settings.SITE_ZONE, settings.TEMPO, settings.RATE_LIMITS = ZoneInfo(ZONES[seed % len(ZONES)]), 0, False
    settings.CUP_TIME = time(21)
    settings.LOGGING["handlers"]["console"]["class"] = "logging.NullHandler"
    database = settings.DATABASES["default"]
    if postgres := os.environ.get("BASRA_TEST_POSTGRES"):
        from tests.server import postgres_database

        database["NAME"] = postgres_database(postgres, settings.DATA_DIR).rpartition("/")[2]
    else:
        database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    django.setup()
    call_command("migrate", verbosity=0)


def main(seed, steps, routes):
    clock = Clock(datetime.fromisoformat("2027-03-29T12:00Z"))
    seed_secrets(seed)
    set_up(seed)
    from tests.simulation.cast import BreachError
    from tests.simulation.world import World

    world = World(seed, clock)
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        while world.steps < steps or (routes - world.posted and world.steps < MOST_STEPS_FOR_ROUTES):
            world.step()
        world.audit()
    except Exception as failure:
        cause = failure if isinstance(failure, BreachError) else traceback.format_exc()
        print(f"Seed {seed}, step {world.steps}: {cause}")
        print(*world.steps_behind(failure), sep="\n")
        print(f"To repeat it: PYTHONHASHSEED=0 python -m tests.simulation.run {seed} {world.steps}")
        return 1
    for route in sorted(routes - world.posted):
        print(f"No action posts to {route}. Add one to the subject's actions.py, or mark the view with require_safe.")
    return int(not routes <= world.posted)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), int(sys.argv[2]), set(sys.argv[3:])))
