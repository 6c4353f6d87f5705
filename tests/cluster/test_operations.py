"""Metrics and announcements with two processes behind deploy/nginx.conf."""

import pytest

from tests.clients import Player
from tests.cluster.tables import start_together
from tests.cluster.test_nginx import Browser, Nginx
from tests.metrics.test_metrics import listening, metric, reaches
from tests.server import free_port, wait_until

pytestmark = pytest.mark.cluster


def test_each_process_has_its_own_metrics_and_nginx_leads_to_none(node):
    nginx, ports = Nginx(), [free_port(), free_port()]
    settings = {
        "BASRA_PUBLIC_URL": nginx.url,
        "BASRA_TRUSTED_PROXIES": "127.0.0.1",
        "BASRA_METRICS_PORTS": ",".join(map(str, ports)),
    }
    processes = start_together(node(**settings), node(**settings))
    assert set.union(*map(listening, processes)) == {("127.0.0.1", n) for n in (*ports, *(p.port for p in processes))}
    with nginx.in_front_of(*processes):
        browser = Browser(nginx, "127.0.0.1")
        assert [browser.get(nginx.url + "/metrics").status_code for _ in range(4)] == [404] * 4
        for port in ports:
            reaches(port, "basra_responses_total", 2, status="404")
        browser.submit("/play/new/", guest="on")
        for port in ports:
            reaches(port, "basra_site_tables", 1, status="waiting")
        with browser.open_socket("/lobby/"):
            assert sorted(metric(port, "basra_sockets", page="lobby") for port in ports) == [0, 1]


def test_an_announcement_reaches_every_process_and_leaves_them(node):
    processes = start_together(node(), node())
    visitors = [Player(process) for process in processes]
    model = "from games.features.operations.models import Announcement; Announcement.objects"
    processes[0].run(f"{model}.create(arabic='تنويه', english='Back at nine')")
    wait_until(lambda: all("Back at nine" in visitor.get("/").text for visitor in visitors))
    processes[0].run(f"{model}.all().delete()")
    wait_until(lambda: not any("Back at nine" in visitor.get("/").text for visitor in visitors))
