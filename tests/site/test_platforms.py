"""What the site needs of the system that it is installed on."""

import io
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from packaging.requirements import Requirement

from basra_site.config import environment
from basra_site.management.commands import serve
from tests.server import ROOT

# The first releases with no wheel for older Macs, or for any Intel Mac. docs/operating.md has the full check.
NO_WHEEL = {
    "arm64": {"autobahn": "25"},
    "x86_64": {"autobahn": "25", "argon2-cffi-bindings": "26", "cryptography": "49", "cbor2": "6"},
}


@pytest.mark.parametrize("machine", NO_WHEEL)
def test_a_mac_is_given_no_pin_that_is_known_to_need_a_compiler(machine):
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    listed = map(Requirement, (ROOT / "requirements/run.txt").read_text().splitlines())
    pins = {pin.name: next(iter(pin.specifier)).version for pin in listed if not pin.marker or pin.marker.evaluate(mac)}
    assert "autobahn" in pins
    for name, first in NO_WHEEL[machine].items():
        assert int(pins.get(name, "0").partition(".")[0]) < int(first), name


@pytest.mark.parametrize(("platform", "warned"), [("win32", True), ("linux", False)])
def test_serve_names_the_limit_on_windows(platform, warned, monkeypatch):
    output = io.StringIO()
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        serve.Command(stdout=output)._announce("127.0.0.1", 8000)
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
