"""Each begins on a fresh system."""

from collections.abc import Callable
from typing import NamedTuple

from tests.hosting import steps
from tests.hosting.pebble import THREE_MONTHS
from tests.hosting.released import RELEASE, follow_released_steps


def sqlite(site):
    site.check_out()
    steps.refusals(site)
    printed = steps.first_install(site)
    with steps.renewing(site):
        operator = steps.operator_link(site, printed)
        pair = steps.play_a_match(site)
        steps.run_again(site, pair)
        steps.upgrade(site, pair, "upgraded")
    steps.failed_upgrade(site, pair, "cannot start", migrates=True)
    steps.failed_upgrade(site, pair, "cannot draw a page", migrates=False)
    steps.reboot(site, pair)
    steps.destroy_and_restore(site, pair, postgres=False)
    assert operator.is_operator()
    site.check_out()
    steps.move_to_postgres(site, pair)
    assert operator.is_operator()
    steps.finish(site, pair)


def nginx(site):
    follow_released_steps(site, postgres=False)
    pair = steps.play_a_match(site)
    steps.failed_upgrade(site, pair, "cannot start under systemd", migrates=True)
    printed = steps.upgrade(site, pair, f"upgraded from {RELEASE} behind nginx")
    site.run("systemctl is-active nginx; test ! -e /etc/caddy")
    steps.operator_link(site, printed)
    steps.move_to_caddy(site, pair)
    steps.finish(site, pair)


def postgres(site):
    follow_released_steps(site, postgres=True)
    pair = steps.play_a_match(site)
    steps.upgrade(site, pair, f"upgraded from {RELEASE} and moved to Caddy", "--proxy caddy")
    steps.rolling_upgrade(site, pair)
    steps.failed_upgrade(site, pair, "cannot start under systemd", migrates=False)
    steps.failed_upgrade(site, pair, "cannot start", migrates=True)
    steps.destroy_and_restore(site, pair, postgres=True)
    steps.reboot(site, pair)
    steps.finish(site, pair)


def ubuntu(site):
    site.check_out()
    printed = steps.install_on_a_terminal(site, "--postgres")
    steps.operator_link(site, printed)
    pair = steps.play_a_match(site)
    steps.run_again(site, pair)
    steps.finish(site, pair)


class Scenario(NamedTuple):
    title: str
    run: Callable
    system: str = "debian"
    certificate_seconds: int = THREE_MONTHS


SCENARIOS = {
    "sqlite": Scenario("A new site on Debian 12, which at last moves to PostgreSQL", sqlite, certificate_seconds=150),
    "nginx": Scenario("A site on SQLite that was made by the released steps", nginx),
    "postgres": Scenario("A site on PostgreSQL that was made by the released steps", postgres),
    "ubuntu": Scenario("A new site on PostgreSQL on Ubuntu 24.04, installed at a terminal", ubuntu, "ubuntu"),
}
