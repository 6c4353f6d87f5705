"""Bad requests, against a real server: Daphne has its own ideas about several of them."""

import logging
import sys

import pytest
from django.db import OperationalError

from basra_site.server.logs import Formatter
from tests.clients import PASSWORD, Player, start_match, unique

PAGES = ["/", "/play/new/", "/play/quick/", "/leaderboard/", "/players/", "/rules/", "/records/", "/export/"]
ACCOUNT_PAGES = ["signup", "login", "password/reset", "password/change", "settings", "email", "language", "preference"]
FIELDS = """q page pool period preset players target pace jokers opponents seat to level ply next login password
    username email name value language result opponent floor card record text move oldpassword"""


@pytest.fixture(scope="module")
def mona_and_her_pages(server):
    mona = Player(server, unique("mona"))
    ended, (own,) = start_match(mona, opponents="easy")
    own.close()
    mona.post(ended + "resign/")
    waiting = mona.make_table(players=4)
    pages = [*PAGES, *(f"/accounts/{page}/" for page in ACCOUNT_PAGES), f"/u/{mona.name}/", "/admin/login/"]
    pages += [ended, ended + "review/", *(f"{waiting}{button}/" for button in ("join", "bots", "free", "swap"))]
    return mona, pages


@pytest.mark.parametrize("junk", ["a\0b", "9" * 40], ids=["nul", "huge"])
def test_junk_in_any_path_query_form_or_cookie_is_never_a_500(server, mona_and_her_pages, junk):
    mona, pages = mona_and_her_pages
    fields = dict.fromkeys(FIELDS.split(), junk)
    answers = [mona.get(pattern.format(junk)) for pattern in ("/{}", "/u/{}/", "/m/{}/", "/static/{}", "/records/{}/")]
    for player in (mona, Player(server)):
        answers += [player.get(page, params=fields, allow_redirects=False) for page in pages]
        answers += [player.post(page, **fields) for page in pages]
    cookie = junk.replace("\0", "\\000") * 3
    answers.append(Player(server).get("/", headers={"Cookie": f'sessionid="{cookie}"; django_language="{cookie}"'}))
    assert [answer.url for answer in answers if answer.status_code >= 500] == []


def test_a_post_from_another_site_changes_nothing(server):
    mona = Player(server, unique("mona"))
    token = {"X-CSRFToken": mona.session.cookies["csrftoken"]}
    for headers in ({}, {**token, "Origin": "https://elsewhere.example"}):
        assert mona.session.post(server.url + "/play/new/", headers=headers).status_code == 403


def test_a_client_cannot_choose_what_the_sites_links_start_with(server):
    assert "elsewhere" not in Player(server).get("/", headers={"Daphne-Root-Path": "@elsewhere.example"}).text


def test_every_page_forbids_inline_script_and_eval(server):
    for path in ("/", "/nothing", "/admin/login/"):
        policy = Player(server).get(path).headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy and "unsafe" not in policy


def test_the_log_of_a_refused_reset_link_or_sign_in_holds_no_key_or_password(server):
    visitor = Player(server)
    visitor.session.post(server.url + "/accounts/password/reset/key/1-cz0abc-0123secretpart/")
    visitor.post("/accounts/login/", login="nobody", password=PASSWORD)
    assert "/reset/key/[hidden]" in server.log
    assert "secretpart" not in server.log and PASSWORD not in server.log


def logged(error):
    try:
        raise error
    except Exception:
        return Formatter().format(logging.makeLogRecord({"msg": "It failed.", "exc_info": sys.exc_info()}))


def test_an_exception_that_quotes_cards_or_secrets_is_logged_without_them():
    line = logged(ValueError(f"('10D', 'AS', 'X1') {'ab' * 32} redis://:hunter2@cache"))
    assert "Traceback" in line
    assert line.endswith("ValueError: ('[card]', '[card]', '[card]') [hidden] redis://:[hidden]@cache")


def test_a_database_outage_is_logged_in_one_line():
    assert logged(OperationalError("connection refused\nIs it running?")) == "It failed. ('connection refused')"
