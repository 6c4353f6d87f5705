from datetime import timedelta

import pytest
from django.utils import timezone

from games.bots.greedy import greedy_move
from games.engine.errors import BasraError
from games.engine.moves import FLIP, Move
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.models import Match
from games.models import Move as StoredMove
from games.services.clocks import deadlines
from games.services.matches.loading import load
from games.services.matches.pacing import LINE_ALLOWANCE
from games.services.matches.play import play_own_move
from games.services.matches.records import record_of
from tests.stories import dealt, finished, play_on, run_clock


def test_a_refused_move_changes_nothing(mona, sami, hala):
    table = dealt(mona, sami)
    legal, theirs = table.observe(0).legal_moves()[0], Move(table.observe(1).hand[0])
    for user, move, ply, reason in [
        (mona, theirs, 0, "not in that hand"),
        (mona, FLIP, 0, "Daq Arba"),
        (mona, legal, 1, "moved on"),
        (sami, theirs, 0, "not your turn"),
        (hala, legal, 0, "watching"),
    ]:
        with pytest.raises(BasraError, match=reason):
            play_own_move(table.id, user.pk, move, ply, table)
    assert load(table.id).version == table.version
    assert not StoredMove.objects.exists()


def test_an_old_copy_of_the_table_is_never_trusted(mona, sami):
    old = dealt(mona, sami)
    new = play_on(old, 3)
    assert play_own_move(old.id, sami.pk, greedy_move(new.observe(1)), 3, old).ply == 4


def test_a_table_read_afresh_is_the_one_that_was_played(mona, sami):
    table = play_on(dealt(mona, sami), 60)
    assert table.game.rounds_dealt == 2
    assert load(table.id).game == table.game


@pytest.mark.parametrize(
    "rules",
    [
        {"preset": "egyptian", "target": 101},
        {"preset": "halves", "jokers": 3, "players": 4, "teams": True},
        {"preset": "daq-arba", "players": 3},
    ],
)
def test_a_stored_match_gives_a_record_that_replays_to_its_result(mona, rules):
    match = finished(mona, bots="easy", **rules)
    result = replay(read_record(record_of(match).as_json())).result()
    assert (result["finished"], result["shuffle"]) == (True, "verified")
    for seat in match.seats.all():
        side = match.rules.side_of(seat.index)
        assert seat.place == result["places"][side]
        assert seat.points == (result["points"][side] if "points" in result else None)


def test_a_timeout_plays_the_greedy_move_but_not_before_its_time(mona, sami):
    table = dealt(mona, sami)
    deadlines.act(table.id, table.due_at - timedelta(milliseconds=1))
    assert load(table.id).ply == 0
    run_clock(table)
    move = StoredMove.objects.get()
    assert (move.text, move.author) == (str(greedy_move(table.observe(0))), "timeout")


def test_the_clock_allows_for_the_pause_at_a_rounds_score(mona, sami):
    table = play_on(dealt(mona, sami, pace=5), 47)
    assert table.due_at - StoredMove.objects.latest("ply").made_at < timedelta(seconds=8 + LINE_ALLOWANCE)
    table = play_on(table, 1)
    assert table.due_at - StoredMove.objects.latest("ply").made_at > timedelta(seconds=12 + LINE_ALLOWANCE)


def test_with_no_clock_only_bots_are_ever_due(mona):
    table = dealt(mona, bots="easy", pace=0)
    assert table.due_at is None
    table = play_on(table, 1)
    thought = table.due_at - StoredMove.objects.get().made_at
    assert timedelta(seconds=1) < thought < timedelta(seconds=4)


def test_a_bots_search_is_leased_to_one_process(mona):
    table = play_on(dealt(mona, bots="expert"), 1)
    turn = deadlines.act(table.id, table.due_at, table)
    assert turn.view == table.observe(1)
    assert deadlines.act(table.id, table.due_at, table) is None

    taken_over = deadlines.act(table.id, Match.objects.get().due_at)
    for answered in (taken_over, turn):
        deadlines.play_bot_move(answered, greedy_move(answered.view))
    assert load(table.id).ply == 2


def test_owed_cards_pay_themselves_even_with_no_clock(mona, sami):
    table = dealt(mona, sami, preset="daq-arba", pace=0)
    while not table.game.owed:
        table = play_on(table, 1)
    assert table.due_at < timezone.now() + timedelta(seconds=2)
    payer = table.on_turn.index
    table = run_clock(table)
    assert StoredMove.objects.latest("ply").author == "owed"
    assert table.info.seats[payer].timeouts_in_a_row == 0
