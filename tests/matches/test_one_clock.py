"""Nobody gets a second clock: not by a deal, by taking a seat back, or by signing in."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.bots.greedy import greedy_move
from games.models import Match, Seat
from games.services.clocks import deadlines
from games.services.guests import hand_over_seats
from games.services.lobby.rematch import REMATCH_WAIT, rematch
from games.services.matches import seating, waiting
from games.services.matches.leaving import resign
from games.services.matches.live_match import engagements, live_match
from games.services.matches.loading import load
from games.services.matches.origins import LISTED_LIFE
from games.services.matches.play import play_own_move
from games.services.refusals import RefusedError
from tests.matches.test_races import together
from tests.quitters.test_quitters import arrive, stop_playing
from tests.social.pages import page, path_of, post, reason
from tests.stories import connect, dealt, finished, play_on, seated, tick


def test_a_table_says_who_is_in_another_match_and_is_dealt_when_it_ends(mona, sami, hala):
    rated, table = dealt(mona, sami, rated=True), seated(hala, listed=False)
    post(mona, path_of(table) + "join/")
    assert arrive(table, hala, mona).info.status == "waiting"
    assert "Waiting for mona to finish another match" in page(hala, path_of(table)).text()
    own = page(mona, path_of(table))
    assert "You have another match to finish first" in own.text() and own.css(".own[data-busy]")
    assert tick(table).version == tick(table).version
    resign(rated.id, sami.pk)
    assert tick(table).info.status == "playing"


def test_a_table_left_waiting_is_not_dealt_over_a_match_begun_since(mona, sami, hala):
    table = arrive(seated(mona), mona)
    dealt(mona, sami)
    assert tick(table).info.sitter_for(mona.pk).busy
    assert arrive(seating.join(table.id, hala), hala).info.status == "waiting"
    assert arrive(seated(mona, bots="easy"), mona).info.status == "waiting"
    assert dealt(mona, hala, pace=0).info.status == "playing"


def test_a_table_that_is_held_up_does_not_lapse_and_then_waits_its_whole_time(mona, sami, hala):
    other, table = dealt(mona, sami), arrive(seated(hala, mona), hala)
    later = timezone.now() + 2 * LISTED_LIFE
    deadlines.act(table.id, later)
    resign(other.id, sami.pk)
    table = tick(table, later)
    assert (table.info.status, table.due_at) == ("waiting", later + LISTED_LIFE)


def test_a_rematch_accepted_during_another_match_waits_for_it(mona, sami, hala):
    match = finished(mona, sami)
    other = dealt(mona, hala)
    table = arrive(rematch(match.id, sami), sami)
    rematch(match.id, mona)
    later = timezone.now() + 10 * REMATCH_WAIT
    assert len(tick(table, later).info.user_ids) == 2
    resign(other.id, hala.pk)
    assert tick(table, later).due_at == later + REMATCH_WAIT
    assert arrive(table, mona).info.status == "playing"


def test_a_seat_lost_to_timeouts_cannot_be_taken_back_during_another_match(mona, sami, hala, omar):
    left = stop_playing(dealt(mona, sami, hala), mona)
    other = dealt(mona, omar)
    assert reason(post(mona, path_of(left) + "join/")) == (409, "Finish the match that you are playing first.")
    while left.on_turn.user_id != mona.pk:
        left = play_on(left, 1)
    move = greedy_move(left.observe(left.on_turn.index))
    with pytest.raises(RefusedError, match="finish the match"):
        play_own_move(left.id, mona.pk, move, left.ply, left)
    resign(other.id, omar.pk)
    play_own_move(left.id, mona.pk, move, left.ply, left)
    assert live_match(mona.pk).id == left.id


def test_a_guests_clock_is_not_handed_to_an_account_that_has_one(mona, sami, hala, omar):
    User.objects.filter(pk=omar.pk).update(guest_name="omar")
    own, clocked, unclocked = dealt(mona, sami), dealt(omar, hala), dealt(omar, hala, pace=0)
    assert hand_over_seats(omar, mona)
    assert [one.match_id for one in engagements([mona.pk])[mona.pk]] == [own.id]
    assert [load(table.id).info.sitter_for(mona.pk).left_why for table in (clocked, unclocked)] == ["resigned", ""]


def test_of_two_deals_at_one_moment_one_waits(transactional_db, mona, sami, hala, settings):
    settings.RATE_LIMITS = False
    for _ in range(8):
        tables = [connect(arrive(seated(other, mona), other), mona) for other in (sami, hala)]
        together(*(lambda table=table: waiting.add_seed(table.id, mona.pk, "0" * 32) for table in tables))
        assert Match.objects.filter(status="playing").count() == 1
        for _ in tables:
            resign(live_match(mona.pk).id, mona.pk)
            for table in tables:
                tick(table)
        assert not Seat.objects.filter(ended_at=None).exists()


def test_a_deal_and_a_return_at_one_moment_start_one_clock(transactional_db, mona, sami, hala, omar, settings):
    settings.RATE_LIMITS = False
    left = dealt(mona, sami, hala)
    for _ in range(8):
        Seat.objects.filter(match=left.id, user=mona).update(left_why="timeout")
        Match.objects.filter(pk=left.id).update(version=F("version") + 1)
        table = connect(arrive(seated(omar, mona), omar), mona)
        together(lambda table=table: waiting.add_seed(table.id, mona.pk, "0" * 32), lambda: seating.join(left.id, mona))
        assert len(engagements([mona.pk])[mona.pk]) == 1
        if tick(table, timezone.now() + timedelta(seconds=1)).game:
            resign(table.id, mona.pk)
        else:
            for user in (mona, omar):
                seating.stand_up(table.id, user.pk)
