import pytest
from selectolax.lexbor import LexborHTMLParser

from games.models import Match

HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _signed_in(client, mona):
    client.force_login(mona)


def offered(response, name, only=""):
    return [
        field.attributes.get("value", "on") for field in LexborHTMLParser(response.text).css(f"[name={name}]{only}")
    ]


def test_every_field_has_a_default(client):
    response = client.post("/play/new/")
    match = Match.objects.get()
    assert response["Location"] == f"/m/{match.code}/"
    assert (match.preset, match.players, match.jokers, match.target, match.pace) == ("classic", 2, 0, 101, 30)
    assert (match.rated, match.listed, match.teams) == (False, True, False)


@pytest.mark.parametrize(
    ("fields", "column", "value"),
    [
        ({"preset": "count"}, "target", 0),
        ({"preset": "daq-arba"}, "jokers", 3),
        ({"teams": "on"}, "players", 4),
        ({"pace": "0"}, "pace", 0),
        ({"pace": "٧"}, "pace", 7),
        ({"private": "on"}, "listed", False),
        ({"rated": "on"}, "rated", True),
    ],
)
def test_options_and_the_defaults_that_follow_from_them(client, fields, column, value):
    client.post("/play/new/", fields)
    assert getattr(Match.objects.get(), column) == value


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"preset": "poker"}, "valid choice"),
        ({"preset": "lebanese", "players": "3"}, "number of players"),
        ({"preset": "egyptian", "jokers": "2"}, "house rules"),
        ({"preset": "daq-arba", "players": "4", "teams": "on"}, "no teams"),
        ({"players": "2", "teams": "on"}, "four players"),
        ({"players": "9" * 30}, "number of players"),
        ({"target": "50"}, "101, 121 or 151"),
        ({"pace": "4"}, "5 to 120"),
        ({"pace": "-30"}, "5 to 120"),
        ({"opponents": "god"}, "valid choice"),
    ],
)
def test_options_that_make_no_game_are_refused_with_the_reason(client, fields, reason):
    response = client.post("/play/new/", fields)
    assert response.status_code == 400
    assert reason in response.text
    assert not Match.objects.exists()


def test_the_form_opens_on_the_last_choice_which_one_click_play_leaves_alone(client):
    client.post("/play/new/", {"preset": "yemeni", "players": "4", "teams": "on", "target": "0", "pace": "45"})
    client.post("/play/new/", {"one_click": "on", "opponents": "easy"})
    form = client.get("/play/new/")
    chosen = {name: offered(form, name, "[checked]") for name in ("teams", "target", "pace", "rated")}
    chosen["preset"] = offered(form, "preset", " [selected]")
    assert chosen == {"preset": ["yemeni"], "teams": ["on"], "target": ["0"], "pace": ["45"], "rated": []}


def test_the_form_offers_only_what_fits(client):
    lebanese = client.get("/play/new/", {"preset": "lebanese", "players": "3"}, headers=HTMX)
    assert [offered(lebanese, name) for name in ("players", "jokers", "teams")] == [["2", "4"], [], []]
    daq = client.get("/play/new/", {"preset": "daq-arba", "players": "4", "shown_preset": "classic", "jokers": "0"})
    assert [offered(daq, name) for name in ("target", "teams", "rated")] == [[], [], []]
    assert offered(daq, "jokers", "[checked]") == ["3"]


def test_length_and_jokers_outlast_rules_that_do_not_offer_them(client, mona):
    client.force_login(mona)

    def change(form, **choice):
        fields = LexborHTMLParser(form).css("[type=hidden][value], [type=radio][checked]")
        sent = {field.attributes["name"]: field.attributes["value"] or "" for field in fields}
        return client.get("/play/new/", sent | choice).text

    form = change(client.get("/play/new/").text, target=0, jokers=2)
    for preset in ("tally", "egyptian", "daq-arba", "classic"):
        form = change(form, preset=preset)
    chosen = {box.attributes["name"]: box.attributes["value"] for box in LexborHTMLParser(form).css("[value][checked]")}
    assert (chosen["target"], chosen["jokers"]) == ("0", "2")
