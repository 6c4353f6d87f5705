import json
from dataclasses import replace

import pytest

from games.engine.basra import Basra
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.services.review.timeline import Timeline
from tests.review.long_records import long_record
from tests.server import ROOT

LINES = (ROOT / "tests/data/matches.jsonl").read_text(encoding="utf-8").splitlines()


def without_history(game):
    if not isinstance(game, Basra):
        return game
    return replace(game, finished_rounds=(), last_by_seat=()), game.stake


def check(text):
    record = read_record(text)
    games = replay(record).positions
    decks = [" ".join(deck) for deck, _ in record.rounds]
    made = Timeline.of(record.rules, decks, [str(g.last_move) for g in games[1:]], [g.last.seat for g in games[1:]])
    timeline = Timeline.from_dict(record.rules, json.loads(json.dumps(made.as_dict())))
    last = games[-1]
    assert (timeline.last_ply, timeline.standings, timeline.finished) == (last.ply, last.standings(), last.finished)
    for game in games:
        assert without_history(timeline[game.ply]) == without_history(game)
        assert timeline.round_on_table(game.ply) == game.rounds_dealt - 1
        assert not game.last or timeline.mover(game.ply) == game.last.seat
    if isinstance(last, Basra):
        ends = [timeline.end_of(number) for number in range(len(decks))]
        assert [play for end in ends for play in end.round.plays] == [game.last for game in games[1:]]
        assert tuple(end.finished_rounds[-1] for end in ends if end.turn is None) == last.finished_rounds


def test_every_kind_of_match_has_the_positions_plays_and_scores_of_a_whole_replay():
    for line in LINES:
        check(json.dumps(json.loads(line)["record"]))


@pytest.mark.parametrize("moves", [0, 1, 47, 48])
def test_so_has_a_record_that_stops_anywhere_in_its_last_round(moves):
    record = json.loads(long_record(7))
    del record["rounds"][-1]["moves"][moves:]
    check(json.dumps(record))
