"""A player's own game: the guess, the choice, and all that obeys it."""

from importlib import import_module
from itertools import permutations

import environ
import pytest
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from accounts.deletion import delete_account
from accounts.models import User
from basra_site.config import environment
from games import naming
from games.engine.presets import PRESETS
from games.models import Match
from tests.players.player_pages import texts, visit
from tests.stories import PASSWORD, dealt, play_on, seated

pytestmark = pytest.mark.django_db


def page(client, path="/", **headers):
    return LexborHTMLParser(client.get(path, headers=headers).text)


def chosen(node):
    return node.css_first("[name=preset] option[selected]").attributes["value"]


def shown(client, **headers):
    chooser = page(client, **headers).css_first("#your-game")
    return chosen(chooser), bool(chooser.css("#game-partners[checked]"))


def choose(client, preset, teams=False, **fields):
    return client.post("/play/game/", {"preset": preset, "teams": "on" if teams else "off", **fields})


def press(client, path, selector, **typed):
    """Sends a button's form, with its hidden fields."""
    form = button = page(client, path).css_first(selector)
    while form.tag != "form":
        form = form.parent
    fields = [one.attributes for one in (*form.css("input[type=hidden]"), button) if "name" in one.attributes]
    return client.post(form.attributes.get("action", path), {one["name"]: one["value"] for one in fields} | typed)


def sign_up(client, name):
    client.post("/accounts/signup/", {"username": name, "password1": PASSWORD})
    return User.objects.get(username=name)


def playing(user, preset, teams=False):
    client = Client()
    client.force_login(user)
    choose(client, preset, teams)
    return client


@pytest.mark.parametrize(
    ("languages", "zone", "preset"),
    [
        ("ar-EG", "", "egyptian"),
        ("en-EG,en;q=0.9", "", "egyptian"),
        ("ar-Arab-YE", "", "yemeni"),
        ("en-US,ar-JO;q=0.5,ar-LB;q=0.8", "", "lebanese"),
        ("ar-PS", "egyptian", "palestinian"),
        ("ar", "egyptian", "egyptian"),
        ("ar-SA,ar-EG;q=0", "daq-arba", "jordanian"),
        ("lb", "", "jordanian"),
        (";;,q=x", "", "jordanian"),
    ],
)
def test_the_guess_is_by_region_then_by_zone_and_then_the_sites(client, settings, languages, zone, preset):
    settings.SITE_PRESET, client.cookies["basra_guess"] = "jordanian", zone
    assert shown(client, accept_language=languages) == (preset, False)


def test_the_sites_preset_scores_by_points(monkeypatch):
    assert environment.preset("BASRA_PRESET") == "classic"
    monkeypatch.setitem(environ.Env.ENVIRON, "BASRA_PRESET", " Egyptian ")
    assert environment.preset("BASRA_PRESET") == "egyptian"
    for value in ("count", "daq-arba", "cairo"):
        monkeypatch.setitem(environ.Env.ENVIRON, "BASRA_PRESET", value)
        with pytest.raises(ImproperlyConfigured, match=f"BASRA_PRESET is '{value}'; set it to one of classic, egyp"):
            environment.preset("BASRA_PRESET")


def test_a_visitors_choice_follows_them_to_their_guest_their_account_and_other_devices(client):
    choose(client, "lebanese", teams=True)
    assert shown(client, accept_language="ar-EG") == ("lebanese", True)
    press(client, "/", "#play-a-friend")
    assert Match.objects.values_list("preset", "players", "teams").get() == ("lebanese", 4, True)
    assert not client.cookies["basra_game"].value and shown(client) == ("lebanese", True)
    elsewhere = Client()
    elsewhere.force_login(user := sign_up(client, "newcomer"))
    assert shown(elsewhere, accept_language="ar-EG") == ("lebanese", True)
    delete_account(user)
    assert User.objects.values_list("preset", "teams").get(pk=user.pk) == ("", False)


def test_a_new_account_keeps_a_guess_but_not_the_sites_preset():
    assert sign_up(Client(headers={"Accept-Language": "ar-YE"}), "from-aden").preset == "yemeni"
    assert sign_up(Client(), "from-afar").preset == ""


@pytest.mark.parametrize("as_guest", [False, True])
@pytest.mark.parametrize(("own", "expected"), [("yemeni", "yemeni"), ("", "classic")])
def test_a_shared_phone_keeps_each_persons_game_apart(client, mona, as_guest, own, expected):
    User.objects.update(preset=own)
    choose(client, "lebanese", teams=True)
    if as_guest:
        press(client, "/", "#play-a-friend")
    client.post("/accounts/login/", {"login": "mona", "password": PASSWORD})
    # From a tab that was drawn for the visitor.
    assert choose(client, "jordanian", player="").status_code == 403
    assert shown(client) == (expected, False)
    client.post("/accounts/logout/")
    assert choose(client, "jordanian", player=mona.pk).status_code == 403
    assert shown(client) == ("classic", False)


@pytest.mark.parametrize("fields", [{}, {"preset": "daq-arba"}, {"preset": "egyptian", "teams": "3"}])
def test_a_bad_choice_is_refused(mona, fields):
    client = playing(mona, "yemeni")
    assert client.post("/play/game/", fields).status_code == 400 and shown(client) == ("yemeni", False)


def test_the_last_choice_of_earlier_players_carries_over(client, mona, sami, hala):
    tables = {mona: {"preset": "yemeni", "teams": "True"}, sami: {"preset": "count"}, hala: {"preset": "daq-arba"}}
    for user, table in tables.items():
        User.objects.filter(pk=user.pk).update(last_table=table)
    import_module("accounts.migrations.0008_own_game").read_last_tables(apps, None)
    games = [User.objects.values_list("preset", "teams").get(pk=user.pk) for user in tables]
    assert games == [("yemeni", True), ("count", False), ("", False)]
    client.force_login(hala)
    client.cookies["basra_queue"] = "lebanese"
    assert shown(client) == ("lebanese", False)


def test_a_post_that_leaves_fields_out_is_not_given_the_players_game(mona):
    playing(mona, "egyptian", teams=True).post("/play/new/", {"players": 4})
    assert Match.objects.values_list("preset", "players", "teams").get() == ("classic", 4, False)


def test_the_form_opens_on_the_later_of_the_game_and_the_last_table(mona):
    def opens_on(query=""):
        form = page(client, f"/play/new/{query}").css_first("#table-form")
        return chosen(form), {one.id for one in form.css("[name=players][checked], #teams[checked], #pace-15[checked]")}

    client = playing(mona, "egyptian", teams=True)
    assert opens_on() == ("egyptian", {"players-4", "teams"})
    assert opens_on("?players=3") == ("egyptian", {"players-3"})
    client.post("/play/new/", {"preset": "count", "players": 4, "pace": 15})
    assert opens_on() == ("count", {"players-4", "pace-15"}) and shown(client) == ("egyptian", True)
    choose(client, "yemeni")
    assert opens_on() == ("yemeni", {"players-2", "pace-15"})


@pytest.mark.parametrize(("query", "teams"), [("", True), ("&shown_players=2", True), ("&shown_players=4", False)])
def test_four_players_are_partners_until_the_switch_is_turned_off(mona, query, teams):
    assert bool(page(playing(mona, "classic"), f"/play/new/?players=4{query}").css("#teams[checked]")) == teams


def test_the_rules_page_opens_on_the_players_game_but_a_link_to_a_position_does_not(client):
    assert not page(client, "/rules/").css("#in-your-game")
    choose(client, "jordanian")
    rules = page(client, "/rules/")
    assert chosen(rules) == "jordanian" and "The 7♦ sweeps" in rules.css_first("#in-your-game").text()
    assert {"+2 Two of clubs", "×2 A basra scores twice its card"} <= set(texts(rules, ".worth li"))
    assert chosen(page(client, "/rules/?floor=3S+4H&card=7D")) == "classic"


def test_any_two_presets_are_told_apart():
    assert all(naming.difference_line(one, other) for one, other in permutations(PRESETS.values(), 2))
    assert not any(naming.difference_line(one, one) for one in PRESETS.values())
    assert naming.difference_line(PRESETS["jordanian"], PRESETS["egyptian"]) == "A basra scores twice its card"
    assert naming.difference_line(PRESETS["yemeni"], PRESETS["egyptian"]) == "Yemeni komi · Jack on jack scores 20"


def test_a_table_tells_each_viewer_how_it_differs_until_their_first_card(mona, sami):
    def told(table, viewer=None):
        return "".join(texts(visit(f"/m/{table.info.code}/", viewer), "#other-rules:not([hidden])"))

    User.objects.filter(pk=mona.pk).update(preset="egyptian")
    User.objects.filter(pk=sami.pk).update(preset="jordanian")
    waiting = seated(mona, preset="egyptian")
    assert told(waiting).startswith("Unlike your game: The 7♦ sweeps like a jack") and not told(waiting, mona)
    assert told(seated(mona, jokers=2)) == "Unlike your game: 2 jokers"
    table = dealt(mona, sami, preset="egyptian", changes={"hand": 6})
    first, second = (User.objects.get(pk=sitter.user_id) for sitter in table.info.sitters)
    assert told(table, mona) == "Unlike your game: 6 cards in a hand" and not told(table)
    assert told(table, sami) == "Unlike your game: 6 cards in a hand · A basra scores 10"
    table = play_on(table, 1)
    assert not told(table, first) and told(table, second)
    assert not told(play_on(table, 1), second)
