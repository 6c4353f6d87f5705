import re
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

from games.engine.presets import PRESETS

pytestmark = pytest.mark.django_db


def page(client, language="en", **query):
    response = client.get("/rules/", query, headers={"accept-language": language})
    assert response.status_code == 200
    return LexborHTMLParser(response.text)


def words(node):
    return " ".join(re.sub("[\u2066\u2069]", "", node.text()).split())


def outcomes(html):
    keys = ("data-takes", "data-basra", "data-points")
    return [tuple(item.attributes[key] for key in keys) for item in html.css(".outcomes li")]


def status(html):
    return words(html.css_first("#calculator-status"))


def test_every_preset_has_an_anchor_and_every_link_in_the_page_leads_somewhere(client):
    html = page(client)
    anchors = [node.id for node in html.css("[id]")]
    assert len(anchors) == len(set(anchors))
    assert {*PRESETS, *(link.attributes["href"][1:] for link in html.css("a[href^='#']"))} <= set(anchors)
    assert html.css_first("main a[href='/records/']")


def test_the_examples_come_out_as_their_words_say(client):
    html = page(client)
    assert [words(verdict) for verdict in html.css(".example .verdict")] == [
        *("Takes 1 card", "Takes 2 cards", "Takes 3 cards", "Stays on the floor", "Takes 3 cards", "Basra +10"),
        *("Basra +20", "Basra +10", "Basra +10", "Basra +18", "Takes 3 cards", "Basra +30"),
    ]
    assert [words(verdict) for verdict in html.css(".flips .verdict")] == [
        *("Takes the pile", "Takes the pile", "The next player owes four"),
        *("Both are burnt", "Takes the pile", "It is burnt, and stays"),
    ]


def test_the_table_of_presets_follows_the_engine(client, monkeypatch):
    monkeypatch.setitem(PRESETS, "lebanese", replace(PRESETS["lebanese"], hand_size=9))
    row = [cell.text() for cell in page(client).css("#lebanese td bdi")]
    assert row == ["2, 4", "52", "9", "—", "10, restricted", "10", "Points", "2♣", "3", "101"]


def test_the_arabic_page_has_no_english_left(client):
    text = words(page(client, "ar").css_first("main")).replace("pagat.com", "")
    assert re.findall("[A-Za-z]{2,}", text) == []


@pytest.mark.parametrize("floor", ["as ah ٢♣ 3d, 4s 4h", ["AS", "AH", "2C", "3D", "4S", "4H"]], ids=["typed", "tapped"])
def test_the_calculator_lists_each_choice_with_what_it_takes_and_scores(client, floor):
    html = page(client, preset="egyptian", floor=floor, card="5D")
    assert outcomes(html) == [("AS AH 2C 3D 4S 4H", "10", "14"), ("AS AH 3D", "0", "2")]
    assert len(html.css("[name=floor][checked]")) == 6


def test_htmx_gets_the_calculator_alone_and_an_address_to_share(client):
    response = client.get("/rules/", {"floor": ["QS", "2H"], "card": "KD"}, headers={"hx-request": "true"})
    assert "<h1" not in response.text
    assert "stays on the floor" in status(LexborHTMLParser(response.text))
    assert response["HX-Replace-Url"] == "/rules/?preset=classic&floor=QS+2H&card=KD#calculator"


LOW_CARDS = [rank + suit for rank in "A23456" for suit in "SHDC"]


def test_a_very_long_list_is_cut_to_the_fullest_and_says_so(client):
    html = page(client, floor=LOW_CARDS[:20], card="X1")
    assert int(re.search(r"\d+", status(html))[0]) > 100
    assert len(outcomes(html)) == 12
    assert outcomes(html)[0][0].split() == LOW_CARDS[:20]
    assert "These take the most cards" in html.text()


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"floor": LOW_CARDS[:21], "card": "9S"}, "A floor can hold at most 20 cards here."),
        ({"floor": LOW_CARDS[:21]}, "A floor can hold at most 20 cards here."),
        ({"floor": "<b>\0", "card": "9S"}, "“<B>?” is not a card"),
        ({"floor": "9S", "card": "9S"}, "9S is there twice"),
        ({"floor": "9S", "card": "X1", "preset": "yemeni"}, "These rules do not use X1."),
        ({"preset": "chess"}, "There is no preset “chess”"),
        ({"preset": "daq-arba"}, "Daq Arba' has no floor"),
        ({"floor": "9S"}, "Lay out the floor, then pick the card played."),
    ],
)
def test_the_calculator_says_why_it_has_no_answer(client, query, cause):
    html = page(client, **query)
    assert status(html).startswith(cause)
    assert not outcomes(html)


def test_a_refusal_is_in_the_player_s_language(client):
    assert status(page(client, "ar", floor=LOW_CARDS[:21])) == "تتسع الأرض هنا لـ 20 ورقة على الأكثر."
