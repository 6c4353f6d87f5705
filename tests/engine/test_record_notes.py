"""A record's date, result and marks."""

import json
from datetime import UTC, datetime

import pytest

from games.engine.errors import RecordError
from games.engine.record import Mark, Outcome
from games.engine.record_reader import read_record
from games.engine.replay import replay
from tests.review.long_records import long_record

TWO_ROUNDS = long_record(2)
NINE_THIRTY = datetime(2027, 1, 31, 21, 30, tzinfo=UTC)


def read(made_by=None, **keys):
    document = json.loads(TWO_ROUNDS) | keys
    document["rounds"][1]["made_by"] = made_by
    return read_record(json.dumps(document))


@pytest.mark.parametrize(
    "written",
    [
        "2027-01-31T21:30:00.000Z",
        "2027-01-31t21:30z",
        " 2027-01-31 21:30 UTC",
        "2027-01-31 21:30",
        "2027-02-01T00:30:00+03:00",
        "٢٠٢٧-٠١-٣١ ٢١:٣٠",
    ],
)
def test_a_date_is_read_as_it_is_typed(written):
    record = read(ended_at=written)
    assert record.ended_at == NINE_THIRTY and record.as_dict()["ended_at"] == "2027-01-31T21:30:00.000Z"


def test_marks_count_from_the_start_of_their_round_and_are_written_back():
    record = read({"1": "Clock", " ٣ ": "stand in", "48": "HINT"})
    assert record.marks == {49: Mark.CLOCK, 51: Mark.STAND_IN, 96: Mark.HINT}
    first, second = record.as_dict()["rounds"]
    assert "made_by" not in first and second["made_by"] == {"1": "clock", "3": "stand-in", "48": "hint"}
    assert [ply for ply in range(1, 97) if not replay(record).is_own_move(ply)] == [49, 51, 96]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"ended_at": "01/02/2027"}, "“ended_at” is “01/02/2027”; write the year first"),
        ({"ended_at": "0001-01-01T00:00+05:00"}, "write the year first"),
        ({"ended_at": [2027]}, "write the year first"),
        ({"ended at": "2027-01-31"}, "you may have meant “ended_at”"),
        ({"result": {"points": [1, 2, 3]}}, "the result's “points” needs one number for each of the 2 sides"),
        ({"result": {"places": "first"}}, "“places” must be a list"),
        ({"result": {"places": [1, "last"]}}, "“places” must be a whole number"),
        ({"unmarked_hints": "maybe"}, "“unmarked_hints” must be true or false"),
        ({"unmarked hints": True}, "you may have meant “unmarked_hints”"),
        ({"made_by": ["clock"]}, "round 2: “made_by” must be an object"),
        ({"made_by": {"0": "clock"}}, "round 2: “made_by” names move “0”; a round's moves count from 1 to 48"),
        ({"made_by": {"49": "clock"}}, "names move “49”"),
        ({"made_by": {"clock": [3]}}, "names move “clock”"),
        ({"made_by": {"3": "cat"}}, "round 2: “made_by” has “cat” for move 3; it must be one of clock, stand-in, hint"),
    ],
)
def test_a_malformed_one_is_refused_with_its_cause(keys, cause):
    with pytest.raises(RecordError, match=cause):
        read(**keys)


def test_marks_that_would_go_unread_are_refused():
    document = json.loads(TWO_ROUNDS)
    with pytest.raises(RecordError, match="“made_by” belongs inside “rounds”"):
        read_record(json.dumps(document | {"made_by": {"3": "clock"}}))
    assert not read_record(json.dumps(document | {"made_by": "my own program", "result": "mona won"})).result
    document["rounds"][0]["made by"] = {"3": "clock"}
    with pytest.raises(RecordError, match=r"round 1: .* you may have meant “made_by”"):
        read_record(json.dumps(document))


def test_the_moves_decide_the_result_whatever_is_written():
    left = [{"seat": 0, "ply": 96, "why": "resigned"}]
    true = replay(read(left=left)).outcome
    assert true.places == (2, 1) and not replay(read(left=left, result=true.as_dict())).contradicts_result
    for claimed in (Outcome(places=(1, 2)), true._replace(points=(999, 0)), Outcome(aborted=True)):
        forged = replay(read(left=left, result=claimed.as_dict()))
        assert forged.contradicts_result and forged.outcome == true and not forged.was_aborted


def test_a_record_may_be_cut_short_to_get_a_position():
    document = read({"2": "hint", "40": "clock"}, result={"places": [1, 2]}).as_dict()
    del document["rounds"][1]["moves"][10:]
    played = replay(read_record(json.dumps(document)))
    assert played.record.marks == {50: Mark.HINT} and played.places is None
