"""`basra level`."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError, call_command

from games.analysis import recorded_level
from games.bots.greedy import greedy_move
from games.engine.game import start
from games.engine.record import Mark, RecordedRound
from games.engine.record_reader import read_record
from tests.engine.test_commands import basra  # noqa: F401
from tests.review.long_records import long_record

WHOLE = read_record(long_record(3))


def opening(number, names=("Mona", "fathy (bot)"), moves=4, **fields):
    """Each number gives another record, in which each player has made two choices."""
    game, played = start(WHOLE.rules, deck := WHOLE.rounds[number].deck), []
    for _ in range(moves):
        played.append((game := game.play(greedy_move(game.observe(game.turn)))).last_move)
    return replace(WHOLE, rounds=(RecordedRound(deck, tuple(played)),), players=names, shuffle=None, **fields)


@pytest.fixture
def level(tmp_path, capsys):
    def run(*files, player="Mona", encoding="utf-8"):
        for number, content in enumerate(files):
            text = content if isinstance(content, str) else content.as_json(indent=2)
            (tmp_path / f"{number}.json").write_text(text, encoding)
        call_command("level", *(str(tmp_path / f"{n}.json") for n in range(len(files))), "--json", player=player)
        return json.loads(capsys.readouterr().out)

    return run


def on(day):
    return datetime(2027, 1, day, tzinfo=UTC)


def test_it_prints_one_line_with_no_database(basra, level):  # noqa: F811
    found = level(opening(0))
    done = basra("level", "-", "--player", "mona", stdin=opening(0).as_json())
    assert done.stdout == f"Level {found['level']}, give or take {found['error']}, from 1 round: Mona\n"
    assert list(found) == ["level", "error", "rounds"]


def test_a_record_counts_once_and_a_file_may_have_one_on_each_line(level):
    both = level(opening(0), opening(1))
    lines = "\r\n\r\n".join(opening(number).as_json() for number in (0, 1, 0))
    assert both["rounds"] == 2 and level(lines, opening(1, ended_at=on(1)), encoding="utf-16") == both


def test_only_the_latest_rounds_are_graded_by_date_or_else_in_order(level, monkeypatch):
    first, last = level(opening(0)), level(opening(1, moves=6))
    graded, grade = [], recorded_level.grade
    monkeypatch.setattr(recorded_level, "MOST_ROUNDS", 1)
    monkeypatch.setattr(recorded_level, "grade", lambda view, move: graded.append(view.seat) or grade(view, move))
    assert level(opening(0), opening(1, moves=6)) == last != first and graded == [0, 0, 0]
    assert level(opening(0, ended_at=on(2)), opening(1, moves=6, ended_at=on(1)), opening(2)) == first
    # A round with nothing that counts takes no place.
    assert level(opening(0), opening(1, marks={1: Mark.HINT, 3: Mark.CLOCK})) == first


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Mona", " MONA "),
        ("أحمد", "احمد"),
        ("fathy (bot)", "Fathy (Bot)"),
        ("fathy (bot)", "fathy"),
        ("fathy (bot)", "am fathy"),
        ("Blue Cat (guest)", "blue cat"),
        ("", "seat 0"),
    ],
)
def test_a_name_is_found_as_it_is_typed(level, written, typed):
    assert level(opening(0, (written, "sami"), moves=1), player=typed)["rounds"] == 1


DAQ_ARBA = json.dumps(
    {
        "rules": {"preset": "daq-arba", "jokers": 0},
        "players": ["Mona", "sami"],
        "rounds": [{"deck": WHOLE.rounds[0].deck}],
    }
)


@pytest.mark.parametrize(
    ("content", "player", "cause"),
    [
        (opening(0), "hala", r"nobody here is called “hala”; the players are Mona, fathy \(bot\)$"),
        (opening(0, ("easy (bot)", "Easy (guest)")), "easy", "could be any of easy"),
        (DAQ_ARBA, "Mona", "only Daq Arba'"),
        (opening(0, moves=0), "Mona", "Mona made no choice"),
        (opening(0, has_unmarked_hints=True), "Mona", "had hints on offer"),
        ("", "Mona", "0.json: the record is empty"),
        (opening(0).as_json() + '\n\n{"rounds": []}', "Mona", "0.json, line 3: a record needs"),
    ],
    ids=range(7),
)
def test_what_gives_no_level_gets_its_cause(level, content, player, cause):
    with pytest.raises(CommandError, match=cause):
        level(content, player=player)
