"""What the site needs of the system that it is installed on."""

import io
import sys
import tomllib

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import connections
from django.utils import timezone
from packaging.requirements import Requirement

from basra_site.config import environment
from basra_site.management.commands import serve
from basra_site.server.patches.sqlite3 import bulk_ids
from basra_site.web import rows
from games.models import Career, Seek
from tests.server import ROOT
from tests.stories import finished

# The first releases with no wheel for an Intel Mac. After changing the pins, run the full check, and again with
# aarch64-apple-darwin. The two packages that it lets build are plain Python.
#   MACOSX_DEPLOYMENT_TARGET=11.0 uv pip install --dry-run --target /tmp/mac --only-binary :all: \
#       --no-binary http-ece --no-binary autobahn --python-platform x86_64-apple-darwin -r requirements/run.txt
NO_WHEEL = {"argon2-cffi-bindings": "26", "cryptography": "49", "cbor2": "6"}


def test_a_mac_is_given_no_pin_that_is_known_to_need_a_compiler():
    mac = {"sys_platform": "darwin", "platform_machine": "x86_64"}
    listed = map(Requirement, (ROOT / "requirements/run.txt").read_text().splitlines())
    pins = {pin.name: next(iter(pin.specifier)).version for pin in listed if not pin.marker or pin.marker.evaluate(mac)}
    for name, first in NO_WHEEL.items():
        assert int(pins[name].partition(".")[0]) < int(first), name
    assert "AUTOBAHN_USE_NVX=0 $(BIN)/pip install" in (ROOT / "Makefile").read_text()


@pytest.mark.parametrize(
    ("system", "machine", "python", "has_wheel"),
    [
        ("linux", "x86_64", "3.11", True),
        ("linux", "aarch64", "3.15", True),
        ("darwin", "arm64", "3.12", True),
        ("win32", "AMD64", "3.13", True),
        ("darwin", "x86_64", "3.11", False),
        ("linux", "armv7l", "3.11", False),
        ("linux", "x86_64", "3.16", False),
    ],
)
def test_numba_is_asked_for_only_where_it_has_a_wheel(system, machine, python, has_wheel):
    where = {"sys_platform": system, "platform_machine": machine}
    where |= {"python_version": python, "python_full_version": f"{python}.0"}
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for lines in (declared, (ROOT / "requirements/run.txt").read_text().splitlines()):
        names = {one.name for one in map(Requirement, lines) if not one.marker or one.marker.evaluate(where)}
        assert ("numba" in names) == ("numpy" in names) == has_wheel


def test_time_zones_need_nothing_of_the_system():
    listed = map(Requirement, (ROOT / "requirements/run.txt").read_text().splitlines())
    assert [pin.marker for pin in listed if pin.name == "tzdata"] == [None]


@pytest.fixture
def without_returning(db, monkeypatch):
    """The backend as it is on SQLite 3.34. Gives the statements that reach SQLite."""
    database, sent = connections["default"], []
    if database.vendor != "sqlite":
        pytest.skip("only SQLite can lack RETURNING")
    monkeypatch.setattr(bulk_ids.Features, "can_return_columns_from_insert", False)
    monkeypatch.setattr(database, "features", bulk_ids.Features(database))
    monkeypatch.setattr(database, "ops", bulk_ids.Operations(database))
    database.connection.set_trace_callback(sent.append)
    yield sent
    database.connection.set_trace_callback(None)


def test_sqlite_without_returning_plays_a_match_and_gives_rows_their_ids(without_returning, mona, sami):
    finished(mona, sami, rated=True)
    assert Career.objects.filter(played=1).count() == 2
    now = timezone.now()
    seeks = [Seek(user=user, preset="classic", rating=1500, started_at=now, seen_at=now) for user in (mona, sami)]
    Seek.objects.bulk_create(seeks)
    assert [Seek.objects.get(pk=seek.pk).user for seek in seeks] == [mona, sami]
    again = Seek(user=mona, preset="classic", rating=1600, started_at=now, seen_at=now)
    rows.insert(again, on_conflict="(user_id) DO UPDATE SET rating = excluded.rating")
    assert again.pk == seeks[0].pk
    assert not [statement for statement in without_returning if "RETURNING" in statement]


@pytest.mark.parametrize(("platform", "warned"), [("win32", True), ("linux", False)])
def test_serve_names_the_limit_on_windows(platform, warned, monkeypatch):
    output = io.StringIO()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        serve.Command(stdout=output)._announce("127.0.0.1", 8000, lacks_operator=False, link=None)
    assert ("500 connections" in output.getvalue()) == warned


@pytest.mark.parametrize("password", ["hunter/2", "12/hunter", "12#hunter", "12?hunter", "#hunter", "[hunter]"])
def test_a_password_that_breaks_its_address_is_refused_with_the_cure(password, monkeypatch):
    monkeypatch.setenv("REDIS_URL", f"redis://:{password}@127.0.0.1:6379/0")
    with pytest.raises(ImproperlyConfigured, match="percent-encode") as refusal:
        environment.redis_url()
    assert "hunter" not in str(refusal.value)


@pytest.mark.parametrize("address", ["redis://host/0?password=a@b", "unix:///run/redis@1.sock", "redis://:a@b@host"])
def test_an_at_sign_elsewhere_is_accepted(address, monkeypatch):
    monkeypatch.setenv("REDIS_URL", address)
    assert environment.redis_url() == address
