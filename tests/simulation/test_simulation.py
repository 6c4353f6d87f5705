"""A short run of the simulation, which must keep every promise and use every POST route."""

import os
import re
import subprocess
import sys

from django.urls import get_resolver

from tests.server import ROOT

SEED, STEPS = 0, 1000
# Django's own pages in the admin are left to Django.
ADMIN_ROUTES = re.compile(
    r"admin/(desk/.*|login/|accounts/user/.*(change|reset-link|erase)/|operations/announcement/add/)"
)
SAMPLES = {"int": "1", "date": "2027-01-01"}


def routes(patterns, start=""):
    for pattern in patterns:
        route = start + str(pattern.pattern).removeprefix("^")
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def address_of(route):
    filled = re.sub(r"\(\?P<\w+>.*?\)", "1", route).removesuffix("$")
    return "/" + re.sub(r"<(\w+):\w+>", lambda found: SAMPLES.get(found[1], "x"), filled)


def takes_a_post(client, user, route):
    client.force_login(user)
    return client.post(address_of(route)).status_code != 405


def test_a_short_run_uses_every_route_that_takes_a_post_and_breaks_no_promise(client, admin_user):
    ours = [one for one in routes(get_resolver().url_patterns) if one[:6] != "admin/" or ADMIN_ROUTES.fullmatch(one)]
    posted = [route for route in ours if takes_a_post(client, admin_user, route)]
    assert "m/<slug:code>/join/" in posted
    environment = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
    command = [sys.executable, "-m", "tests.simulation.run", str(SEED), str(STEPS), *posted]
    done = subprocess.run(command, cwd=ROOT, env=environment | {"PYTHONHASHSEED": "0"}, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
