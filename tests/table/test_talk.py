"""The set phrases: their words, whose speech they are in, and when a partner may hear them."""

import pytest
from django.utils import translation
from selectolax.lexbor import LexborHTMLParser

from games.services.matches.held_phrases import held_until
from games.views.table.phrases import FACES, PHRASES
from tests.social.pages import browser_of
from tests.stories import dealt, person, play_on

RELEASED = {"hello", "luck", "nice", "oops", "moment", "tea", "thanks", "good_game", "laugh", "clap", "think", "coffee"}


def test_every_phrase_has_one_english_and_two_arabics_and_the_released_ones_remain():
    assert PHRASES.keys() >= RELEASED
    for code in PHRASES.keys() - FACES.keys():
        with translation.override("en"):
            english = set(map(str, PHRASES[code]))
        with translation.override("ar"):
            arabic = set(map(str, PHRASES[code]))
        assert (len(english), len(arabic - english)) == (1, 2), code


@pytest.mark.parametrize(
    ("chosen", "language", "zone", "preset", "speech"),
    [
        ("", "ar", "", "classic", "egyptian"),
        ("", "ar", "", "jordanian", "levantine"),
        ("", "ar", "lebanese", "egyptian", "levantine"),
        ("", "en-GB,ar-SY;q=0.8", "egyptian", "egyptian", "levantine"),
        ("egyptian", "ar-LB", "lebanese", "lebanese", "egyptian"),
    ],
)
def test_a_speech_is_chosen_or_guessed(mona, chosen, language, zone, preset, speech):
    browser, table = browser_of(mona), dealt(mona, bots="easy", preset=preset)
    browser.post("/accounts/preference/", {"name": "speech", "value": chosen})
    browser.cookies["basra_guess"] = zone
    page = LexborHTMLParser(browser.get(f"/m/{table.info.code}/", headers={"Accept-Language": language}).text)
    assert page.css_first("#talk [name=speech][checked]").attributes["value"] == speech


def test_a_phrase_is_held_for_just_as_long_as_its_speaker_keeps_any_card_of_that_hand(mona, sami, hala):
    tables = [dealt(mona, sami, hala, person("adel"), teams=True)]
    for _ in range(32):
        tables.append(play_on(tables[-1], 1))
    for table in tables[:17]:
        for seat in range(4):
            hand = set(table.observe(seat).hand)
            emptied = next(later.ply for later in tables[table.ply :] if not hand & set(later.observe(seat).hand))
            assert held_until(table, seat) == (emptied if hand else 0)


def test_nothing_is_held_where_no_person_is_a_partner(mona, sami):
    assert held_until(dealt(mona, sami, players=4, teams=True, bots="easy"), 0) == 0
