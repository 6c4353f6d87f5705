"""A form that is sent twice acts once. The first answer is dropped, as a browser drops it on a second tap."""

import copy
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client, RequestFactory
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from accounts.reset import reset_link
from games.models import Match, Upload
from tests.clients import PASSWORD, Player, unique
from tests.review.long_records import long_record

NEW = "ten-of-diamonds"


def hidden_fields(html):
    form = LexborHTMLParser(html).css_first("main form[method=post]")
    return {field.attributes["name"]: field.attributes["value"] or "" for field in form.css("[type=hidden]")}


def browser_of(user=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    return client


def tap_twice(client, path, dropped=True, **fields):
    fields |= hidden_fields(client.get(path).text)
    cookies = copy.deepcopy(client.cookies)
    first = client.post(path, fields)
    if dropped:
        client.cookies = cookies
    second = client.post(path, fields)
    assert (first.status_code, second.status_code, second["Location"]) == (302, 302, first["Location"])
    return client.get(second["Location"])


@pytest.mark.parametrize("dropped", [True, False])
def test_signing_up_twice_makes_one_account_and_ends_signed_in(db, dropped):
    page = tap_twice(browser_of(), "/accounts/signup/", dropped, username="layla", password1=NEW, password2=NEW)
    assert page.wsgi_request.user == User.objects.get()


def test_changing_a_password_twice_is_confirmed(mona):
    fields = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    page = tap_twice(browser_of(mona), "/accounts/password/change/", **fields)
    assert "Your password is changed." in page.text and page.wsgi_request.user == mona


def test_resetting_a_password_twice_ends_signed_in(mona):
    client = browser_of()
    form = client.get(reset_link(RequestFactory().get("/"), mona))["Location"]
    assert tap_twice(client, form, password1=NEW, password2=NEW).wsgi_request.user == mona


def test_deleting_an_account_twice_is_confirmed(mona):
    assert "Your account is deleted." in tap_twice(browser_of(mona), "/accounts/delete/", password=PASSWORD).text


def test_one_form_makes_one_table_and_another_choice_or_a_new_form_makes_another(mona):
    client = browser_of(mona)
    tap_twice(client, "/play/new/")
    assert Match.objects.count() == 1
    fields = hidden_fields(client.get("/play/new/").text)
    for preset in ("classic", "egyptian"):
        client.post("/play/new/", fields | {"preset": preset})
    assert Match.objects.count() == 3


def test_a_program_that_sends_no_once_field_gets_a_table_each_time(client, mona):
    client.force_login(mona)
    client.get("/play/new/")
    assert client.post("/play/new/")["Location"] != client.post("/play/new/")["Location"]


def test_files_are_told_apart_by_their_contents(mona):
    client = browser_of(mona)
    fields = hidden_fields(client.get("/records/").text)
    for rounds in (1, 2):
        client.post("/records/", fields | {"file": SimpleUploadedFile("match.json", long_record(rounds).encode())})
    assert Upload.objects.count() == 2


def test_a_refused_form_and_one_from_an_ended_session_run_again(mona):
    client = browser_of(mona)
    fields = hidden_fields(client.get("/play/new/").text)
    assert [client.post("/play/new/", fields | {"pace": 1}).status_code for _ in range(2)] == [400, 400]
    session = client.cookies.pop("sessionid")
    assert "login" in client.post("/play/new/", fields)["Location"]
    client.cookies["sessionid"] = session.value
    assert client.post("/play/new/", fields)["Location"].startswith("/m/")


def test_another_browser_is_not_given_the_first_ones_session(mona):
    first, other = browser_of(), browser_of()
    fields = hidden_fields(first.get("/accounts/login/").text) | {"login": "mona", "password": PASSWORD}
    other.get("/accounts/login/")
    assert first.post("/accounts/login/", fields).status_code == 302
    refused = other.post("/accounts/login/", fields)
    assert refused.status_code == 403 and "sessionid" not in refused.cookies


def test_two_taps_that_reach_the_server_together_make_one_table(server):
    host = Player(server, unique("mona"))
    fields = hidden_fields(host.get("/play/new/").text)
    with ThreadPoolExecutor(3) as taps:
        paths = {
            answer.headers["Location"] for answer in taps.map(lambda _: host.post("/play/new/", **fields), range(3))
        }
    assert len(paths) == len(re.findall(r'id="own-\w{16}"', host.get("/").text)) == 1
