"""Whoever makes the site store something new must declare it in `stores`, `cookies` or `browser_storage`."""

import ast
import math
import re
from importlib import import_module

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage

from accounts import names, preferences
from accounts.models import User
from games.feature import installed, stored_rows
from games.services.guests import KEPT_FOR
from games.services.review import uploads
from games.views.common.your_game import QUEUE_COOKIE
from tests.pages import dom
from tests.server import ROOT

ABOUT_NOBODY = {
    "learn.PuzzleRating",
    # allauth's two stay empty, since an address is kept in User.email.
    "account.EmailAddress",
    "account.EmailConfirmation",
    "accounts.OperatorLink",
    "contenttypes.ContentType",
    "daily.Board",
    "daily.BotRound",
    "daily.Day",
    "daily.Reply",
    "farming.Graded",
    "farming.Progress",
    "games.Backfill",
    "games.Calendar",
    "games.ClosedMonth",
    # Its people are in `OfferSeat`.
    "games.Offer",
    "games.Process",
    "games.Uptime",
    "moderation.RefusedWord",
    "notices.PushKey",
    "notices.PushToken",
    "quitters.LastOutage",
}
TYPED_BY_PLAYERS = """
    clubs.Club.name clubs.Line.name clubs.Line.name_key games.Outline.heading tournaments.Entrant.name
    tournaments.Tournament.name
"""
HOLDS_NO_NAME = """
    admin.LogEntry.change_message admin.LogEntry.object_id auth.Group.name auth.Permission.codename auth.Permission.name
    clubs.Result.source games.Match.secret games.Move.text games.Round.deck games.Seat.seed games.Seat.bots_against
    clubs.Sheet.sending clubs.Sheet.source
    notices.PushToken.authorization notices.PushToken.sender notices.PushToken.service tournaments.Entrant.regular
"""
# The columns of an account, under the page's words for them.
ACCOUNT_COLUMNS = {
    "your name": "id username name_key name_shape shape_is_unique guest_name",
    "a hash of your password": "password",
    "e-mail address": "email",
    "your language, picture and preferences": (
        "language avatar theme sound four_colour confirm_moves auto_flip phrases brisk speech"
    ),
    "the options of your last table": "last_table",
    "and preferences": "preset teams",
    "when you joined and last signed in": "date_joined last_login",
    "what the account is allowed to do": "is_active is_staff is_superuser barred_from_rated",
    "who may challenge you": "challengers",
    "whether you show that you are online": "shows_online",
    "has a session": "session_epoch",
    "a removed name": "removed_name_key",
    "A message to you": "has_messages",
    "the dates on which you joined and left": "deleted_at",
}
# For each function that sets a cookie, the position and the keyword of the cookie's name.
COOKIE_SETTERS = {"set_cookie": (0, "key"), "set_signed_cookie": (0, "key"), "remember": (1, "cookie")}
SETS_A_COOKIE = r"document\.cookie = `(\w+)="
# `remember` itself, and the cookie of each preference.
NAMED_AT_RUN_TIME = {("accounts.preferences", "cookie"), ("accounts.preferences", "_cookie(name)")}


@pytest.fixture
def page(client, db):
    return dom(client.get("/privacy/"))


def texts(folder, pattern):
    return {path: path.read_text() for path in (ROOT / folder).rglob(pattern)}


def cookies_set_in_python():
    for path, source in (texts("accounts", "*.py") | texts("basra_site", "*.py") | texts("games", "*.py")).items():
        if not any(setter in source for setter in COOKIE_SETTERS):
            continue
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
            if setter := COOKIE_SETTERS.get(ast.unparse(call.func).rpartition(".")[2]):
                position, keyword = setter
                name = ast.unparse({one.arg: one.value for one in call.keywords}.get(keyword) or call.args[position])
                if (module, name) not in NAMED_AT_RUN_TIME:
                    yield eval(name, vars(import_module(module)))


def test_every_model_is_described_or_holds_nothing_about_anyone(page):
    shown = [stored for feature in installed for stored in feature.stores if str(stored.words) in page.text()]
    described = [rows.model._meta.label for stored in shown for rows in stored.rows]
    assert {model._meta.label for model in apps.get_models()} == {*described, *ABOUT_NOBODY}


def test_every_column_of_an_account_is_described(page):
    assert {field.name for field in User._meta.fields} == set(" ".join(ACCOUNT_COLUMNS.values()).split())
    assert [words for words in ACCOUNT_COLUMNS if words not in page.text()] == []


def test_every_column_of_free_text_is_erased_or_known_to_need_no_erasing():
    """One that the site or an operator may write a name in belongs in `mentions`."""
    handled = set()
    for rows in stored_rows():
        goes = [field.name for field in rows.model._meta.fields] if rows.owner and not rows.kept else []
        handled |= {(rows.model, column) for column in (*goes, *rows.blanked, *rows.mentions.split())}
    free = {
        f"{model._meta.label}.{field.name}"
        for model in {rows.model for rows in stored_rows()} - {User}
        for field in model._meta.fields
        if field.get_internal_type() in ("CharField", "TextField") and not field.choices
        if (field.max_length or math.inf) >= names.LONGEST and (model, field.name) not in handled
    }
    assert free <= {*TYPED_BY_PLAYERS.split(), *HOLDS_NO_NAME.split()}


def test_every_cookie_is_listed(page):
    of_django = {settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, CookieStorage.cookie_name}
    used = {*of_django, *map(preferences._cookie, preferences.CHOICES), *cookies_set_in_python()}
    used.update(re.findall(SETS_A_COOKIE, "".join(texts("static/js", "*.js").values())))
    # It is only read, from browsers that an earlier release gave it.
    used.add(QUEUE_COOKIE)
    assert {name.text() for name in page.css("#cookies code")} == used


def test_everything_that_scripts_store_is_listed(page):
    keys = set()
    for path, source in texts("static/js", "*.js").items():
        unlisted = re.sub(SETS_A_COOKIE, "", source)
        assert not re.search(r"document\.cookie\s*=|cookieStore|indexedDB|caches\.open", unlisted), path
        if re.search(r"(local|session)Storage", source):
            named = re.findall(r"""^const [A-Z_]+ = ["`](basra:[\w-]+)""", source, re.MULTILINE)
            assert named, f"{path} must name its key in a constant that starts with basra:"
            keys.update(named)
    assert {name.text() for name in page.css("#storage code")} == keys


def test_its_figures_are_those_of_the_code(page):
    assert f"After {KEPT_FOR.days} days without a match" in page.text()
    assert f"upload, up to {uploads.MOST_KEPT}, are kept" in page.text()
    assert max(settings.SESSION_COOKIE_AGE, settings.CSRF_COOKIE_AGE, settings.LANGUAGE_COOKIE_AGE) == 365 * 24 * 3600


@pytest.mark.parametrize("sends_mail", [True, False])
def test_it_says_whether_this_site_sends_mail(client, db, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    text = dom(client.get("/privacy/")).text()
    assert ("mail service" in text, "sends no e-mail" in text) == (sends_mail, not sends_mail)
