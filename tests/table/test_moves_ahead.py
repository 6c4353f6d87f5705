"""What a frame gives the page for showing a move before it is stored, and the clock's allowance for the line."""

from dataclasses import replace
from datetime import timedelta

import time_machine

from games.engine.cards import words
from games.models import Move
from games.services.clocks import deadlines
from games.services.matches.loading import load
from games.services.matches.play import play_own_move
from games.services.matches.timeouts import played_for
from games.views.table.frames import table_frame
from tests.clients import Frame
from tests.stories import dealt, play_on, run_clock


def seen(table, user):
    return Frame(table_frame(table, user and user.pk, "en"))


def test_a_move_carries_its_basra_and_the_floor_its_size_with_one_card_more(mona, sami):
    table = dealt(mona, sami)
    cards = {"floor": tuple(words("3S 2C 6D 7C")), "hands": (("9H", "10H", "KS"), ("JD", "QD", "KD"))}
    table = replace(table, game=replace(table.game, round=replace(table.game.round, **cards)))
    frame = seen(table, mona)
    basras = {one.attributes["id"]: one.attributes.get("data-basra") for one in frame.dom.css("[data-move]")}
    assert basras == {"play-9H-0": "10", "play-10H-0": None, "play-KS-0": None}
    floor = frame.dom.css_first(".floor").attributes
    assert (floor["data-size"], floor["data-next-size"]) == ("4", "6")


def test_only_the_player_whose_time_ran_out_is_given_the_reason(mona, sami):
    table = run_clock(dealt(mona, sami))
    assert [len(seen(table, user).dom.css("[data-too-late]")) for user in (mona, sami, None)] == [1, 0, 0]
    play_on(table, 1)
    asked = [(mona, 0), (sami, 0), (sami, 1)]
    late, *others = (played_for(table.id, user.pk, ply) for user, ply in asked)
    assert "time ran out" in str(late) and others == [None, None]


def test_a_turn_lasts_one_second_longer_than_the_clock_that_its_player_sees(settings, mona, sami):
    settings.TEMPO = 0
    table = play_on(dealt(mona, sami, pace=5), 1)
    began = Move.objects.get().made_at
    with time_machine.travel(began, tick=False):
        assert seen(table, sami).data["data-clock"] == "5000"
    with time_machine.travel(late := began + timedelta(seconds=5.9), tick=False):
        assert seen(table, sami).data["data-clock"] == "0"
        deadlines.act(table.id, late)
        table = play_own_move(table.id, sami.pk, table.observe(1).legal_moves()[0], 1)
    deadlines.act(table.id, late + timedelta(seconds=6))
    assert (load(table.id).ply, load(table.id).last_author) == (3, "timeout")
