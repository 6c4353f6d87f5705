"""What a bot that searches does while it cannot."""

import pytest

from games.bots.levels import choose
from games.models import Match
from games.services.clocks import deadlines
from games.services.matches.loading import load
from games.services.workers.pool import Core, workers
from tests.stories import dealt, play_on


def act_when_due(table):
    return deadlines.act(table.id, Match.objects.get(pk=table.id).due_at)


def test_a_bot_waits_for_as_long_as_the_core_compiles(mona, monkeypatch):
    table = play_on(dealt(mona, bots="expert"), 1)
    monkeypatch.setattr(workers, "trouble", Core.PREPARING)
    assert [act_when_due(table) for _ in range(20)] == [None] * 20
    assert load(table.id).ply == 1
    monkeypatch.undo()
    assert act_when_due(table).level == "expert"


@pytest.mark.parametrize("core", [Core.MISSING, Core.FAILED])
def test_medium_stands_in_when_there_is_no_core_to_wait_for(mona, monkeypatch, core):
    table = play_on(dealt(mona, bots="expert"), 1)
    monkeypatch.setattr(workers, "trouble", core)
    assert act_when_due(table) is None
    assert load(table.id).game.last_move == table.game.play(choose("medium", table.observe(1))).last_move
