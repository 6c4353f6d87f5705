from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.operations import announcements
from games.features.operations.models import Announcement
from tests.pages import dom
from tests.stories import dealt

ADMIN = "/admin/operations/announcement/"
CLOSE = "/announcement/close/"
TEXTS = {"arabic": "صيانة الليلة", "english": "Maintenance <b>tonight</b>"}


def announce(**fields):
    made = Announcement.objects.create(**TEXTS | fields)
    announcements.refresh(timezone.now())
    return made


def banner(client, path="/about/", language="en"):
    shown = dom(client.get(path, headers={"Accept-Language": language})).css_first("#announcement p")
    return shown and shown.text()


def close(client, **options):
    fields = dom(client.get("/about/")).css("#announcement input")
    return client.post(CLOSE, {field.attributes["name"]: field.attributes["value"] for field in fields}, **options)


def save(operator, path, **fields):
    response = operator.post(ADMIN + path, TEXTS | fields)
    announcements.refresh(timezone.now())
    return response


def test_what_the_operator_writes_is_shown_as_text_in_each_language(operator, client):
    assert banner(client) is None
    assert save(operator, "add/").status_code == 302
    assert (banner(client), banner(client, "/", "ar")) == (TEXTS["english"], TEXTS["arabic"])
    save(operator, f"{Announcement.objects.get().pk}/delete/", post="yes")
    assert banner(client) is None


@pytest.mark.parametrize("bad", [{"arabic": " "}, {"english": "x" * 241}, {"ends_at": "2020-01-01T12:00"}], ids=str)
def test_a_bad_announcement_is_refused_with_the_text_kept(operator, bad):
    page = dom(save(operator, "add/", **bad))
    assert page.css_first(".errorlist")
    assert page.css_first("#id_english").text().strip() == (TEXTS | bad)["english"]
    assert not Announcement.objects.exists()


def test_a_player_cannot_write_one(client, mona):
    client.force_login(mona)
    assert save(client, "add/").url.startswith("/admin/login/")
    assert not Announcement.objects.exists()


def test_it_ends_on_time_without_a_read_and_an_older_one_takes_over(db):
    now = timezone.now()
    older = announce(written_at=now - timedelta(days=1))
    newer = announce(ends_at=now + timedelta(hours=1))
    assert announcements.current(newer.ends_at - timedelta.resolution) == newer
    assert announcements.current(newer.ends_at) == older


def test_it_stays_closed_in_that_browser_until_the_text_changes(operator, client):
    made = announce(written_at=timezone.now() - timedelta(minutes=1))
    assert close(client).url == "/about/"
    assert (banner(client), banner(Client())) == (None, TEXTS["english"])
    assert save(operator, f"{made.pk}/change/", ends_at="2999-01-01T12:00").status_code == 302
    form = dom(operator.get(f"{ADMIN}{made.pk}/change/", headers={"Accept-Language": "ar"}))
    assert form.css_first("[name=ends_at]").attributes["value"] == "2999-01-01T12:00"
    assert banner(client) is None
    save(operator, f"{made.pk}/change/", english="Put off until Friday")
    assert banner(client) == "Put off until Friday"


def test_an_old_tab_neither_closes_a_newer_one_nor_brings_it_back(client, db):
    old = announce(written_at=timezone.now() - timedelta(minutes=1))
    announce(english="Newer")
    client.post(CLOSE, {"stamp": old.stamp})
    assert banner(client) == "Newer"
    assert close(client, headers={"HX-Request": "true"}).content == b""
    client.post(CLOSE, {"stamp": old.stamp})
    assert banner(client) is None


@pytest.mark.parametrize("stamp", ["", "x", "-1", "9" * 5000], ids=len)
def test_a_bad_stamp_or_address_changes_nothing(client, db, stamp):
    announce()
    response = client.post(CLOSE, {"stamp": stamp, "next": "https://elsewhere.example/"})
    assert response.url == "/"
    assert announcements.COOKIE not in response.cookies
    client.cookies[announcements.COOKIE] = stamp
    assert banner(client)


def test_it_loses_a_deleted_name_at_once(mona, django_capture_on_commit_callbacks):
    Announcement.objects.create(arabic="مبروك mona", english="Well played, mona")
    announcements.refresh(timezone.now())
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(mona)
    assert announcements.current(timezone.now()).english == "Well played, …"


def test_it_costs_no_query(client, db):
    announce()
    with CaptureQueriesContext(connection) as queries:
        assert banner(client)
    assert not queries.captured_queries


def test_a_table_has_neither_banner_nor_footer(client, mona, sami):
    announce()
    client.force_login(mona)
    page = dom(client.get(f"/m/{dealt(mona, sami).info.code}/"))
    assert page.css_first("[data-status=playing]")
    assert not page.css("#announcement, .site-footer")
