"""What a frame of a table in play says to each viewer."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from django.utils import translation

from accounts.avatars import AVATARS
from games.services.matches import leaving
from games.services.matches.loading import load
from games.views.table.frames import table_frame
from games.views.table.people import short_names
from tests.browser.old_phone import NEWER_CSS, NEWER_SCRIPT
from tests.clients import Frame
from tests.server import ROOT
from tests.stories import dealt, finished, person, play_on, run_clock, set_sockets


def seen(table, user=None, language="en"):
    return Frame(table_frame(table, user and user.pk, language))


def texts(frame, selector):
    return [" ".join(node.text().split()) for node in frame.dom.css(selector)]


def with_sitters(table, field, values):
    seats = tuple(replace(one, **{field: value}) for one, value in zip(table.info.seats, values, strict=True))
    return replace(table, info=replace(table.info, seats=seats))


def test_the_table_uses_nothing_that_the_oldest_phones_lack():
    static = ROOT / "static"
    styles = [static / "css/site/cards.css", *static.glob("css/table/*.css")]
    scripts = [static / "js/sound.js", *static.glob("js/table/*.js")]
    found = {path.name: NEWER_CSS.findall(path.read_text()) for path in styles}
    found |= {path.name: NEWER_SCRIPT.findall(path.read_text()) for path in scripts}
    assert {name: uses for name, uses in found.items() if uses} == {}


def test_a_team_match_has_one_score_and_one_pile_for_each_team(mona, sami, hala):
    table = play_on(dealt(mona, sami, hala, person("nour"), teams=True), 14)
    ours, theirs = map(str, table.game.points[::-1])
    assert ours != theirs
    frame = seen(table, sami)
    assert (texts(frame, ".side-name"), texts(frame, ".points")) == (["Us", "Them"], [ours, theirs])
    assert texts(seen(table, sami, "ar"), ".side-name") == ["لنا", "لهم"]
    assert texts(frame, ".at-top .partner") == texts(frame, ".partner") == ["Your partner"]
    assert texts(frame, ".pile .heap") == [str(score.cards) for score in table.game.scores[::-1]]
    assert texts(seen(table), ".side-name") == [f"mona {hala.username}", f"{sami.username} nour"]
    assert texts(seen(table), ".partner") == []


def test_the_scoreboard_and_the_deals_moves_keep_up_through_a_round_and_into_the_next(mona, sami):
    table = dealt(mona, sami, target=101)
    for _ in range(52):
        table = play_on(table, 1)
        frame, view = seen(table, mona), table.observe(0)
        bars = [(int(bar.attributes["value"]), bar.attributes["max"]) for bar in frame.dom.css("progress")]
        cards = [score.cards for score in view.scores]
        assert bars[::2] == [(points, "101") for points in table.game.points]
        assert bars[1::2] == [(count, "27") for count in cards]
        assert texts(frame, ".leads") == ([] if cards[0] == cards[1] else [str(max(cards))])
        listed = [play.split()[2] for play in (frame.data["data-plays"] or "").split(",") if play]
        assert listed == [play.card for play in view.plays if play.deal == view.deal]


def test_there_is_no_race_for_cards_where_most_cards_wins_nothing(mona, sami):
    assert seen(dealt(mona, sami, preset="tally"), mona).dom.css(".race, .prize, progress") == []


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Abdulrahman Alfaisal", "Abdulrahman Alharbi", "mona"], ["Alfaisal", "Alharbi", "mona"]),
        (["Sami Haddad", "Sami", "عبد الرحمن بن يحيى"], ["Haddad", "Sami", "عبد الرحمن"]),
        (["Abdulrahman_1", "Abdulrahman_2", ""], ["Abdul…n_1", "Abdul…n_2", "Former player"]),
        (["Abdul_one_1990", "Abdul_two_1990", "mona"], ["Abdul… 1", "Abdul… 2", "mona"]),
    ],
)
def test_short_names_differ(mona, sami, hala, names, short):
    with translation.override("en"):
        assert short_names(with_sitters(dealt(mona, sami, hala), "username", names).info) == short


def test_only_a_visitor_is_asked_to_sign_in(mona, sami, hala):
    table = dealt(mona, sami)
    assert seen(table, hala).dom.css("#sign-in-to-play") == []
    link = seen(table).dom.css_first("#sign-in-to-play")
    assert (link.text(), link.attributes["href"]) == ("Sign in to play", f"/accounts/login/?next=/m/{table.info.code}/")


def test_the_words_for_a_timeout_a_leaver_and_someone_away(mona, sami, hala):
    table = run_clock(dealt(mona, sami, hala))
    assert texts(seen(table, sami), ".by small") == ["Auto-played: time ran out"]
    leaving.resign(table.id, hala.pk)
    assert "A bot took over" in texts(seen(load(table.id), sami), ".detail")

    table = dealt(mona, sami, pace=0)
    set_sockets(mona, table.id, 0)
    assert texts(seen(load(table.id), sami), "#claim") == ["Mark mona as left"]


def test_confirming_moves_has_one_label(client, mona, sami):
    client.force_login(mona)
    pages = [client.get(path).text for path in (f"/m/{dealt(mona, sami).info.code}/", "/accounts/settings/")]
    assert all("Confirm each move" in page for page in pages)


def test_an_avatar_takes_the_place_of_the_initial(mona, sami, hala):
    frame = seen(with_sitters(dealt(sami, mona, hala), "avatar", ["cat", "", "retired"]))
    initials = [one.attributes.get("data-initial") for one in frame.dom.css(".avatar .portrait")]
    assert initials == [None, "M", hala.username[0].upper()]
    assert re.findall(r"#(\w+)-avatar", frame.html) == ["cat"]
    symbols = ElementTree.parse(ROOT / "static/icons/avatars.svg").findall("{*}symbol")
    assert [symbol.get("id") for symbol in symbols] == list(AVATARS)


def test_tips_are_for_a_player_who_has_not_finished_a_match(client, mona, sami, hala):
    def has_tips(*people):
        return 'id="tips"' in client.get(f"/m/{dealt(*people).info.code}/").text

    finished(sami, hala)
    client.force_login(mona)
    assert has_tips(mona, person("nour"))
    client.force_login(sami)
    assert not has_tips(sami, hala)
