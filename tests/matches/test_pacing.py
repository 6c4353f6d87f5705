"""How long bots and clocks wait: for a round's score, and with brisk motion."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Move
from games.services.matches import pacing
from games.services.matches.loading import load
from games.services.matches.score_taps import tap_past_score
from games.services.refusals import NotAllowedError
from tests.social.pages import browser_of
from tests.stories import dealt, play_on

ROUND = 48


@pytest.fixture(autouse=True)
def _slow_tempo(settings):
    """So that a score is still up however long a test takes."""
    settings.TEMPO = 100


def tap(table, user, number=1):
    tap_past_score(table.id, user.pk, number, timezone.now(), table)
    return load(table.id)


def wait_after(table, ply):
    """In seconds at the usual tempo, from the move that made this ply."""
    return (table.due_at - Move.objects.get(match=table.id, ply=ply - 1).made_at) / timedelta(seconds=100)


def is_soon(table):
    return table.due_at <= timezone.now() + timedelta(seconds=100 * pacing.GLANCE)


def test_a_regular_leads_as_soon_as_the_player_has_tapped_past_the_score(mona, hala):
    table = play_on(dealt(mona, bots="mishmish", pace=0, target=151), ROUND)
    assert table.on_turn.bot and wait_after(table, ROUND) > pacing.ROUND_SCORE
    for number in (0, 2):
        assert tap(table, mona, number).version == table.version
    with pytest.raises(NotAllowedError):
        tap(table, hala)
    table = tap(table, mona)
    assert is_soon(table)
    assert tap(table, mona).version == table.version


def test_a_bot_waits_for_the_last_reader_however_quickly_the_leader_plays(mona, sami, hala):
    table = play_on(dealt(mona, sami, hala, players=4, bots="easy", target=151), ROUND + 2)
    assert table.on_turn.bot and wait_after(table, ROUND) == pytest.approx(pacing.BASRA + pacing.ROUND_SCORE)
    assert tap(tap(table, sami), hala).due_at == table.due_at
    assert is_soon(tap(table, mona))


def test_no_tap_moves_a_clock_and_a_bot_then_has_nobody_to_wait_for(mona, sami):
    table = play_on(dealt(mona, sami, players=3, bots="easy", target=151), ROUND)
    assert table.on_clock
    tapped = tap(tap(table, mona), sami)
    assert (tapped.due_at, tapped.on_clock) == (table.due_at, True)
    table = play_on(tapped, 1)
    assert wait_after(table, ROUND + 1) == pytest.approx(pacing.bot_pause(table.game, "easy"))


def test_a_quick_leader_does_not_start_the_next_players_clock_while_the_score_is_up(mona, sami):
    table = play_on(dealt(mona, sami, pace=30, target=151), ROUND + 1)
    assert wait_after(table, ROUND) >= pacing.BASRA + pacing.ROUND_SCORE + 0.3 - 1e-6


def test_bots_hurry_once_every_person_has_chosen_brisk_motion_and_clocks_never_do(mona, sami):
    table = dealt(mona, sami, players=3, bots="easy")
    for user, motion in ((mona, 1), (sami, pacing.BRISK)):
        browser_of(user).post("/accounts/preference/", {"name": "brisk", "value": "on"})
        # From the copy that a server would hold.
        table = play_on(table, 1)
        assert wait_after(table, table.ply) >= pacing.showing(table.game) + 0.3 - 1e-6
        table = play_on(table, 1)
        assert wait_after(table, table.ply) == pytest.approx(motion * pacing.bot_pause(table.game, "easy"))
        table = play_on(table, 1)
