"""The CPU time of the admin's charts on a large site: python -m tests.benchmarks.charts"""

import os
import tempfile
import time
from statistics import median

import django

PLAYERS = 100_000
RUNS = 9


def seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def measure():
    from django.core.management import call_command
    from django.test import Client
    from django.utils import timezone

    from accounts.models import User
    from games.features.operations import days
    from tests.benchmarks.large_site import populate

    call_command("migrate", verbosity=0)
    populate(PLAYERS)
    print(f"the first count: {seconds(lambda: days.store_ended_days(timezone.now())):.1f} s")
    print(f"matches today: {days.latest_days(1, timezone.now())[0].matches}")
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create_superuser("operator"))

    def open_page():
        assert client.get("/admin/operations/day/?days=365").status_code == 200

    print(f"the page, for a year: {1000 * median(seconds(open_page) for _ in range(RUNS)):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="basra_site.settings", BASRA_DATA_DIR=folder, DATABASE_URL="")
        django.setup()
        measure()
