"""Against a real `basra serve`."""

import socket
import sqlite3
from contextlib import closing

import psutil
import pytest
import requests
from django.core.exceptions import ImproperlyConfigured
from prometheus_client.parser import text_string_to_metric_families

from games.features.metrics.ports import read_ports
from tests.clients import Player, play_out, start_match
from tests.server import free_port, wait_until


def fetch(port, **headers):
    with requests.Session() as session:
        session.trust_env = False
        return session.get(f"http://127.0.0.1:{port}/metrics", headers=headers, timeout=30)


def metric(port, name, **labels):
    samples = [one for family in text_string_to_metric_families(fetch(port).text) for one in family.samples]
    return next((one.value for one in samples if (one.name, one.labels) == (name, labels)), None)


def reaches(port, name, value, **labels):
    wait_until(lambda: metric(port, name, **labels) == value, what=f"{name} {labels} to be {value}")


def listening(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {tuple(one.laddr) for one in sockets if one.status == psutil.CONN_LISTEN}


def test_they_are_off_unless_asked_for(server):
    assert listening(server) == {("127.0.0.1", server.port)}
    assert Player(server).get("/metrics").status_code == 404


def test_they_follow_a_match_and_stay_on_loopback(servers):
    port = free_port()
    site = servers(BASRA_METRICS_PORTS=str(port)).start()
    mona, sami = Player(site, "mona"), Player(site, "sami")
    assert listening(site) == {("127.0.0.1", site.port), ("127.0.0.1", port)}
    assert mona.get("/metrics").status_code == 404
    assert fetch(port, **{"X-Forwarded-For": "192.0.2.1"}).status_code == 403
    assert metric(port, "basra_responses_total", status="404") == 1
    assert metric(port, "basra_request_wait_seconds_count", queue="password checks") == 2

    _, sockets = start_match(mona, sami)
    with mona.connect("/lobby/"):
        reaches(port, "basra_sockets", 1, page="lobby")
        assert metric(port, "basra_sockets", page="table") == 2
    reaches(port, "basra_site_tables", 1, status="playing")
    reaches(port, "basra_site_moves_total", play_out(sockets)[0].ply)
    for one in sockets:
        one.close()
    reaches(port, "basra_sockets", 0, page="table")

    assert mona.post("/play/quick/").status_code == 200
    reaches(port, "basra_site_seekers", 1)
    assert metric(port, "basra_site_seek_wait_seconds") > 0
    assert metric(port, "basra_move_wait_seconds_count") > 0
    assert metric(port, "basra_errors_total") == metric(port, "basra_overloaded") == 0
    assert "mona" not in fetch(port).text


@pytest.mark.slow
def test_a_locked_database_shows_as_errors_while_scrapes_go_on(servers):
    port = free_port()
    site = servers(BASRA_METRICS_PORTS=str(port), DATABASE_URL="").start()
    with closing(sqlite3.connect(site.data_dir / "basra.sqlite3", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        wait_until(lambda: metric(port, "basra_errors_total"), 60)
    wait_until(lambda: metric(port, "basra_move_wait_seconds_sum") > 1, 60)


@pytest.mark.slow
def test_with_no_free_port_the_server_says_so_in_one_line(servers):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        site = servers(BASRA_METRICS_PORTS=str(taken.getsockname()[1]))
        done = site.command("serve", "--port", "0", check=False)
    assert done.returncode
    (line,) = done.stderr.splitlines()
    assert "No port in BASRA_METRICS_PORTS can be used" in line


@pytest.mark.parametrize("value", ["on", "0", "65536", "0.0.0.0:9101", "9101-9102"])
def test_a_bad_setting_is_refused(value):
    with pytest.raises(ImproperlyConfigured, match="list a port for each process"):
        read_ports(value)
