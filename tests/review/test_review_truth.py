"""The review and the score sheet say what really happened."""

import json
from dataclasses import replace
from datetime import datetime
from itertools import count

import pytest
from selectolax.lexbor import LexborHTMLParser

from accounts.deletion import delete_account
from games.analysis.grades import Grade, Verdict
from games.analysis.reasons import Reason, Why
from games.engine.places import Leaver
from games.engine.rules import Rules
from games.models import Match, Result, Upload
from games.services.matches import leaving
from games.services.matches.loading import load
from games.services.matches.records import record_of
from games.services.review import uploads
from games.views.common.ties import ties_at_table, ties_told
from games.views.table.scores import score_sheet_of
from tests.browser.review_screens import NEW_CSS, NEW_SCRIPT
from tests.engine.positions import random_match
from tests.review.analyses import analysed, taken_from
from tests.review.review_pages import cards, review, words
from tests.server import ROOT
from tests.stories import dealt, dealt_with_a_bots_seed, finished, play_on


def match_where(rules, wanted):
    """The states and the record of the first random match that has the wanted course."""
    return next(found for seed in count() if wanted((found := random_match(rules, seed))[0]))


@pytest.fixture
def opened(client, mona):
    """Uploads a record, gives it these grades and chances if any, and opens its review."""

    def open_review(record, ply=9999, grades=None, chances=None):
        upload = uploads.keep(mona.pk, record.as_json())
        if grades:
            analysed(upload, taken_from([each.as_dict() for each in grades], chances))
        return LexborHTMLParser(client.get(upload.get_absolute_url(), {"ply": ply}).text)

    return open_review


def best_moves(record):
    return [Grade(move, Verdict.BEST) for _, moves in record.rounds for move in moves]


def trophies(page):
    """The name before each trophy."""
    marks = page.css(".finishers bdi, .finishers .icon-trophy")
    return {marks[index - 1].text() for index, mark in enumerate(marks) if mark.tag != "bdi"}


def test_someone_who_resigned_from_the_winning_team_gets_no_trophy(client, mona, sami, hala, omar):
    table = play_on(dealt(mona, sami, hala, omar, teams=True, target=0), 47)
    side = table.game.play(table.observe(3).legal_moves()[0]).standings()
    leaver, partner = (mona, hala) if side[0] > side[1] else (sami, omar)
    match = Match.objects.get(pk=play_on(leaving.resign(table.id, leaver.pk)).id)
    assert [seat.user for seat in match.seats.filter(result=Result.WIN)] == [partner]
    page = review(client, match, "?ply=48")
    assert trophies(page) == {partner.username}
    assert words(page, ".curtain") == f"Winner: {partner.username}."


@pytest.mark.parametrize("teams", [True, False])
def test_nobody_wins_if_everyone_in_first_place_left(opened, teams):
    _, record = random_match(Rules.of(players=4, teams=teams, target=0), seed=1)
    page = opened(replace(record, left=tuple(Leaver(seat, 9, "resigned") for seat in range(4))))
    assert not page.css("#review .icon-trophy")
    assert "Nobody wins" in words(page, ".summary")


def test_a_leaver_with_the_most_points_has_no_chance_of_winning(opened):
    states, record = match_where(Rules.of(players=3, target=0), lambda games: games[-1].points[0] > 30)
    record, chances = replace(record, left=(Leaver(0, 9, "resigned"),)), [[0.5, 0.25, 0.25]] * 48 + [[1, 0, 0]]
    opened(record, grades=best_moves(record), chances=chances)
    odds = [[each.text() for each in opened(record, ply).css(".odds [dir]")] for ply in (9, 10, 48)]
    second_wins = states[-1].standings()[1] > states[-1].standings()[2]
    end = ["0%", "100%", "0%"] if second_wins else ["0%", "0%", "100%"]
    assert odds == [["50%", "25%", "25%"], ["0%", "50%", "50%"], end]


@pytest.mark.parametrize(("target", "told"), [(0, "30 points lapse"), (101, "30 points are carried over")])
def test_a_tied_prize_is_carried_over_only_to_another_round(opened, mona, sami, target, told):
    states, record = match_where(Rules.of("egyptian", target=target), lambda games: games[48].cards == (26, 26))
    page = opened(record, 48)
    assert told in words(page, "#commentary .score-sheet") and told in words(page, "#score-sheets .score-sheet")
    info = load(finished(mona, sami).pk).info
    assert told in score_sheet_of(info, states[-1].observe(0), 0)


def test_a_tied_prize_lapses_when_a_duel_is_resigned_before_the_next_move(opened):
    _, record = match_where(Rules.of("egyptian"), lambda games: games[48].cards == (26, 26))
    rounds = (record.rounds[0], record.rounds[1]._replace(moves=()))
    assert "lapse" in words(opened(replace(record, rounds=rounds, left=(Leaver(0, 48, "resigned"),))), "#commentary")


def test_a_tied_lead_past_the_target_says_that_play_goes_on(opened):
    _, record = match_where(Rules.of("lebanese", target=1), lambda games: not games[48].finished)
    assert "another round is played" in words(opened(record, 48), "#commentary")
    assert "another round is played" not in words(opened(record), "#commentary")


def test_a_match_won_on_cards_says_so(opened):
    def on_cards(games):
        return len(set(games[-1].points)) == 1 and len(set(games[-1].cards)) == 2

    states, record = match_where(Rules.of("tally"), on_cards)
    points, (fewer, more) = states[-1].points[0], sorted(states[-1].cards)
    told = f"The points were tied at {points}, so the cards taken broke the tie: {more} to {fewer}."
    page = opened(record)
    assert told in words(page, ".summary") and told in words(page, "#commentary")
    assert ties_at_table(states[-1].observe(None)) == told
    assert ties_at_table(states[0].observe(None)) == ties_at_table(states[-1].observe(None), [1]) == ""


@pytest.mark.parametrize(
    ("preset", "standings", "endings"),
    [
        ("tally", [(140, 26), (140, 26)], ["140 and the cards taken at 26, so the place is shared"]),
        ("egyptian", [(9,), (40,), (9,)], ["at 9, so the place is shared"]),
        ("count", [(20, 11), (20, 20), (20, 2)], ["20 to 11 to 2"]),
        ("tally", [(50, 9), (90, 16), (50, 12), (90, 15)], ["16 to 15", "12 to 9"]),
        ("tally", [(150, 26), (140, 26)], []),
        ("daq-arba", [(1,), (1,)], []),
    ],
)
def test_every_kind_of_tie_has_its_sentence(preset, standings, endings):
    sentences = ties_told(Rules.of(preset, len(standings)), standings).split(".")[:-1]
    assert all(sentence.endswith(ending) for sentence, ending in zip(sentences, endings, strict=True))


@pytest.mark.parametrize("target", [0, 101])
def test_a_better_last_move_is_ringed_on_its_own_floor_and_listed_with_its_cost(opened, target):
    def other_ways(games):
        played = games[48].last.takes
        return [move for move in games[47].observe(1).legal_moves() if set(move.takes) - set(played)]

    states, record = match_where(Rules.of(target=target), other_ways)
    better, last, grades = other_ways(states)[0], states[48].last, best_moves(record)
    grades[47] = Grade(last.move, Verdict.MISTAKE, 4.0, 0, 4.0, better, Reason(Why.LONG_RUN, better.card))
    page = opened(record, 48, grades, [[0.4, 0.6]] * 48 + [[0.7, 0.3]] * (len(grades) - 47))
    assert cards(page, '[data-zone="floor"]') == last.floor_after
    assert {each.attributes["data-card"] for each in page.css(".better[data-card]")} == {*better.takes} - {*last.takes}
    assert "round 2 is on the table" not in words(page, "#commentary")
    assert words(page, ".turn-cost") == "Expected points lost: 4.0. The chances of سامي fell from 60% to 30%."


@pytest.mark.parametrize("language", ["en", "ar"])
def test_a_downloaded_match_is_uploaded_with_the_names_that_its_review_has(client, mona, sami, language):
    match = finished(sami, bots="easy", players=4, teams=True)
    delete_account(sami)
    address = uploads.keep(mona.pk, client.get(f"/m/{match.code}/record.json").content).get_absolute_url()
    pages = [client.get(each, headers={"Accept-Language": language}) for each in (f"/m/{match.code}/review/", address)]
    played, uploaded = ([name.text() for name in LexborHTMLParser(each.text).css(".plate bdi")] for each in pages)
    assert played == uploaded and len(set(uploaded)) == 4


def test_a_record_with_a_bots_seed_is_refused_and_one_already_stored_shows_it_to_the_check(client, mona):
    text = record_of(Match.objects.get(pk=play_on(dealt_with_a_bots_seed(mona)).id)).as_json()
    client.force_login(mona)
    assert "a bot must have none" in client.post("/records/", {"text": text}).text
    stored = Upload.objects.create(user=mona, record=text, preset="classic")
    page = LexborHTMLParser(client.get(stored.get_absolute_url()).text)
    assert words(page, ".seed.of-bot") == json.loads(text)["shuffle"]["seeds"][1] != ""


def test_the_reviews_styles_and_scripts_use_nothing_that_an_old_phone_lacks():
    for path in [*ROOT.glob("static/css/review*.css"), ROOT / "static/css/site/score-sheet.css"]:
        assert path.name == "review-upload.css" or not NEW_CSS.findall(path.read_text(encoding="utf-8")), path
    calls = [name.split(".prototype")[-1].removeprefix("window.") + "(" for name in NEW_SCRIPT]
    for path in ROOT.glob("static/js/review/*.js"):
        assert not [call for call in calls if call in path.read_text(encoding="utf-8")], path


def test_the_end_of_a_match_is_a_time_that_the_browser_can_put_in_its_own_zone(client, mona, sami):
    match = finished(mona, sami)
    shown = datetime.fromisoformat(review(client, match).css_first(".summary time").attributes["datetime"])
    assert abs(shown - match.ended_at).total_seconds() < 60
