"""A short run of the simulation, which must keep every promise and use every POST route."""

import json
import os
import re
import subprocess
import sys

import pytest
from django.urls import get_resolver

from tests.server import ROOT

SEED, STEPS = 0, 1200
# Django's own pages in the admin are left to Django.
ADMIN_ROUTES = re.compile(r"admin/(desk/.*|login/|accounts/user/.*(change|reset-link)/|operations/announcement/add/)")
SAMPLES = {"int": "1", "date": "2027-01-01"}


@pytest.fixture(scope="module")
def outcome():
    command = [sys.executable, "-m", "tests.simulation.run", str(SEED), str(STEPS)]
    environment = {name: value for name, value in os.environ.items() if name != "PYTEST_CURRENT_TEST"}
    return subprocess.run(command, cwd=ROOT, env=environment | {"PYTHONHASHSEED": "0"}, capture_output=True, text=True)


def routes(patterns, start=""):
    for pattern in patterns:
        route = start + str(pattern.pattern).removeprefix("^")
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def address_of(route):
    filled = re.sub(r"\(\?P<\w+>.*?\)", "1", route).removesuffix("$")
    return "/" + re.sub(r"<(\w+):\w+>", lambda found: SAMPLES.get(found[1], "x"), filled)


def test_no_promise_is_broken(outcome):
    assert outcome.returncode == 0, outcome.stdout + outcome.stderr


def test_some_action_uses_every_route_that_takes_a_post(outcome, admin_client):
    ours = [one for one in routes(get_resolver().url_patterns) if one[:6] != "admin/" or ADMIN_ROUTES.fullmatch(one)]
    unused = set(ours) - set(json.loads(outcome.stdout)["posted"])
    takes_a_post = sorted(route for route in unused if admin_client.post(address_of(route)).status_code != 405)
    assert takes_a_post == [], "add an action to the subject's actions.py, or mark the view with require_safe"
