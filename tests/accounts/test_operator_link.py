import io
import os
import pty
import re
import subprocess
import sys
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts import operators
from accounts.models import OperatorLink, User
from basra_site.server.logs import loggable_path
from tests.clients import Player
from tests.server import wait_until

from .pages import PASSWORD, page, sign_in

pytestmark = pytest.mark.django_db

ACCEPT = "/accounts/operator/"


def printed(*flags):
    call_command("operator_link", *flags, stdout=(out := io.StringIO()))
    return out.getvalue()


def new_link():
    return printed().strip().removeprefix("http://127.0.0.1:8000")


def operator_names():
    return list(User.objects.filter(is_staff=True, is_superuser=True).values_list("username", flat=True))


def enter(client, shown, how):
    """Send the form of this tab, with the hidden fields that a browser would."""
    tab = page(shown).css_first(f"nav.tabs a[href^='/accounts/{how}/']").attributes["href"]
    form = page(client.get(tab)).css_first("form.panel")
    fields = {one.attributes["name"]: one.attributes["value"] for one in form.css("input[type=hidden]")}
    typed = {"username": "Nour", "password1": PASSWORD, "password2": PASSWORD, "login": "Mona", "password": PASSWORD}
    return client.post(form.attributes["action"], fields | typed, follow=True)


@pytest.mark.parametrize("as_guest", [False, True])
@pytest.mark.parametrize(("how", "name"), [("signup", "Nour"), ("login", "Mona")])
def test_one_form_leads_from_the_link_to_the_admin(client, mona, as_guest, how, name):
    link = new_link()
    if as_guest:
        client.force_login(User.objects.create_user("guest.1", guest_name="123"))
    Client().get(link, follow=True)
    shown = client.get(link, follow=True)
    assert "Become this site's operator" in page(shown).text()
    assert client.post(ACCEPT).url.startswith("/accounts/signup/")
    assert operator_names() == []
    answer = enter(client, shown, how)
    assert (answer.status_code, answer.redirect_chain[-1][0], operator_names()) == (200, "/admin/", [name])
    assert "no longer works" in Client().get(link, follow=True).text


def test_someone_signed_in_confirms_and_may_tap_twice(client, mona):
    sign_in(client, "Mona")
    assert "Make me the operator" in client.get(new_link(), follow=True).text
    assert operator_names() == []
    for _ in range(2):
        assert client.post(ACCEPT, follow=True).redirect_chain[-1][0] == "/admin/"
    assert operator_names() == ["Mona"]


@pytest.mark.parametrize("fate", ["replaced", "expired", "used"])
def test_a_link_that_was_open_stops_working(client, mona, fate):
    link, visitor = new_link(), Client()
    sign_in(client, "Mona")
    client.get(link)
    shown = visitor.get(link, follow=True)
    digest, now = OperatorLink.objects.get().digest, timezone.now()
    if fate == "replaced":
        new_link()
    elif fate == "expired":
        assert operators.works(digest, now + timedelta(hours=23))
        OperatorLink.objects.update(expires_at=OperatorLink.objects.get().expires_at - timedelta(days=1))
    else:
        operators.use_link(digest, User.objects.create_user("Sami"), now)
    assert client.post(ACCEPT).status_code == 409
    assert "no longer works" in enter(visitor, shown, "signup").text
    assert operator_names() == (["Sami"] if fate == "used" else [])


def test_an_ordinary_sign_in_does_not_take_a_link_that_was_left_open(client, mona):
    client.get(new_link())
    sign_in(client, "Mona")
    assert operator_names() == []


def test_the_key_is_in_no_row_page_or_log(client):
    link = new_link()
    key, shown = link.split("/")[-2], client.get(link, follow=True)
    sessions = [one.get_decoded() for one in Session.objects.all()]
    assert key not in f"{list(OperatorLink.objects.values())} {sessions} {shown.redirect_chain} {shown.text}"
    assert loggable_path(link[:-3]) == "/accounts/operator/key/[hidden]"
    stored = OperatorLink.objects.get().digest
    assert "no longer works" in Client().get(link.replace(key, stored), follow=True).text


def test_if_none_asks_for_an_active_operator(mona, settings):
    settings.PUBLIC_URL = "https://basra.example"
    assert re.fullmatch(r"https://basra\.example/accounts/operator/key/\w{32}/\n", printed("--if-none"))
    call_command("make_operator", "Mona")
    assert printed("--if-none") == ""
    User.objects.update(is_active=False)
    assert printed("--if-none")


@pytest.mark.slow
def test_a_site_without_an_operator_prints_a_link_in_a_terminal_but_not_in_a_log(servers):
    site = servers().start()
    wait_until(lambda: "basra operator_link" in site.log)
    site.stop()
    assert ACCEPT not in site.log

    screen, terminal = pty.openpty()
    command = [sys.executable, "manage.py", "serve", "--port", str(site.port)]
    site.process = subprocess.Popen(command, cwd=site.code, env=site.environment, stdout=terminal)
    os.close(terminal)
    with os.fdopen(screen) as lines:
        assert next(lines) == f"Basra is at {site.url}/\n"
        link = next(lines).split()[-1]
        assert link.startswith(site.url)
        hala = Player(site, "Hala")
        assert "Make me the operator" in hala.session.get(link).text
        hala.post(ACCEPT)
        assert "Run the site" in hala.get("/admin/").text
        site.stop()

    assert site.start().log.count("basra operator_link") == 1
