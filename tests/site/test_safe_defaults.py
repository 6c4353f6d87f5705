"""What a site with no settings refuses, hides and escapes."""

import socket

import pytest
from django.db import OperationalError
from django.template import engines
from django.utils.safestring import SafeString
from markupsafe import Markup

from basra_site.server.logs import Formatter, loggable_path
from basra_site.web.hosts import own_addresses
from games.live.viewer import is_from_this_site
from games.models import Seat
from games.views.common.rendering import macros

NAME = socket.gethostname().lower().partition(".")[0]


def opens_a_socket(host):
    return is_from_this_site({"headers": [(b"host", host.encode()), (b"origin", f"http://{host}".encode())]})


def test_this_machine_is_served_under_its_names_and_addresses_at_home(client, db):
    hosts = ["localhost:8000", "[::1]:8000", "192.168.1.7:8000", NAME, f"{NAME}.local", f"{NAME}.lan", *own_addresses()]
    for host in hosts:
        assert (client.get("/about/", headers={"Host": host}).status_code, opens_a_socket(host)) == (200, True), host


@pytest.mark.parametrize("host", ["other.example", "203.0.113.9", "127.0.0.1.example", f"{NAME}.example", "a b"])
def test_any_other_host_is_refused_with_what_to_set(client, db, host):
    refusal = client.get("/", headers={"Host": host})
    assert refusal.status_code == 400 and "BASRA_PUBLIC_URL" in refusal.text and host not in refusal.text
    assert not opens_a_socket(host)


def test_with_a_public_address_the_local_network_is_not_believed(client, db, settings):
    settings.ALLOWED_HOSTS = ["basra.example"]
    answers = [client.get("/about/", headers={"Host": host}) for host in ("basra.example", "192.168.1.7")]
    assert [answer.status_code for answer in answers] == [200, 400]


@pytest.mark.parametrize(
    "address",
    [
        "/accounts/password/reset/key/1-hunter/",
        "/accounts/password/reset/%6Bey/1-hunter/",
        "/accounts/login/?next=%2Faccounts%2Fpassword%2Freset%2Fkey%2F1-hunter%2F",
    ],
)
def test_a_logged_path_holds_no_reset_link(address):
    assert loggable_path(address).startswith("/accounts/") and "hunter" not in loggable_path(address)


def test_text_in_the_tables_layout_stays_text():
    layout, text = macros("table/layout", "en"), '"><img>'
    drawn = [
        layout.table(*[text] * 6, [(text,) * 6], *[text] * 10),
        layout.board(text, [(text,) * 4]),
        layout.last_move(*[text] * 8),
    ]
    assert all("&lt;img&gt;" in html and "<img" not in html for html in drawn)


def test_frames_escape_all_but_markup():
    template = engines["frames"].env.from_string("{% for value in values %}{{ value }} {% endfor %}")
    values = [7, "7D", "", "<", ["<"], Markup("<a>"), SafeString("<b>"), Markup("<i>") + "<"]
    assert template.render(values=values) == "7 7D  &lt; [&#39;&lt;&#39;] <a> <b> <i>&lt; "


def test_a_503_logs_its_cause(client, mona, monkeypatch, caplog):
    def fail(*_):
        raise OperationalError("disk I/O error")

    client.force_login(mona)
    monkeypatch.setattr(Seat.objects, "bulk_create", fail)
    assert client.post("/play/new/", {"preset": "classic", "players": 2}).status_code == 503
    assert any("disk I/O error" in Formatter().format(record) for record in caplog.records)
