from datetime import timedelta

import pytest
from django.db.models import F

from games.engine.replay import replay
from games.models import Match, Move, RatingChange, Seat
from games.services.matches import leaving, seating
from games.services.matches.records import record_of
from games.services.refusals import RefusedError
from tests.stories import connect, dealt, play_on, run_clock


def changes():
    return {change.user.username: round(change.delta, 2) for change in RatingChange.objects.all()}


def places(table):
    return [sitter.place for sitter in table.info.seats]


def let_time_run_out(table, seat, times=3):
    for _ in range(times):
        while table.on_turn.index != seat:
            table = play_on(table, 1)
        table = run_clock(table)
    return table


def test_resigning_a_duel_loses_it_at_once(mona, sami):
    table = leaving.resign(play_on(dealt(mona, sami, rated=True), 8).id, mona.pk)
    assert (table.info.status, table.info.end_reason, places(table)) == ("finished", "resigned", [2, 1])
    assert changes() == {"mona": -20, "سامي": 20}
    record = record_of(Match.objects.get())
    assert record.as_dict()["left"] == [{"seat": 0, "ply": 8, "why": "resigned"}]
    assert replay(record).places == (2, 1)


def test_leaving_before_a_fourth_move_costs_the_leaver_alone(mona, sami):
    leaving.resign(play_on(dealt(mona, sami, rated=True), 7).id, sami.pk)
    assert changes() == {"سامي": -20}
    assert not mona.ratings.exists()


def test_three_timeouts_in_a_row_lose_a_duel(mona, sami):
    table = let_time_run_out(play_on(dealt(mona, sami, rated=True), 8), seat=1)
    assert (table.info.end_reason, places(table)) == ("timeout", [1, 2])


def test_a_move_of_ones_own_starts_the_count_again(mona, sami):
    table = play_on(let_time_run_out(dealt(mona, sami), seat=1, times=2), 2)
    assert let_time_run_out(table, seat=1, times=2).info.status == "playing"


def test_a_match_in_which_nobody_ever_moves_is_aborted_and_unrated(mona, sami):
    table = dealt(mona, sami, rated=True)
    for _ in range(5):
        table = run_clock(table)
    assert (table.info.status, table.info.rated, changes()) == ("aborted", False, {})


def test_a_bot_plays_on_for_a_leaver_who_is_placed_last(mona, sami, hala):
    table = play_on(dealt(mona, sami, hala, rated=True, target=0), 12)
    table = play_on(leaving.resign(table.id, sami.pk))
    assert set(Move.objects.filter(seat=1, ply__gte=12).values_list("author", flat=True)) == {"bot"}
    assert places(table)[1] == 3
    assert changes()["سامي"] == -20
    assert replay(record_of(Match.objects.get())).places == tuple(places(table))


def test_a_leavers_partner_is_rated_on_the_places_and_the_leaver_as_a_loser(mona, sami, hala, omar):
    table = play_on(dealt(mona, sami, hala, omar, teams=True, rated=True, target=0), 47)
    ahead = max((0, 1), key=lambda side: table.game.cards[side])
    leaver, partner = [(mona, hala), (sami, omar)][ahead]
    table = play_on(leaving.resign(table.id, leaver.pk))
    assert places(table)[ahead] == 1
    assert (changes()[leaver.username], changes()[partner.username]) == (-20, 20)


def test_a_player_who_timed_out_takes_the_seat_back_and_is_no_leaver(mona, sami, hala):
    table = let_time_run_out(dealt(mona, sami, hala, target=0), seat=1)
    assert table.info.seats[1].played_by == "medium"
    table = seating.join(table.id, sami)
    assert table.on_clock
    play_on(table)
    assert record_of(Match.objects.get()).left == ()


def test_a_player_who_resigned_stays_out(mona, sami, hala):
    table = leaving.resign(dealt(mona, sami, hala).id, sami.pk)
    assert seating.join(table.id, sami).info.seats[1].left_why == "resigned"


def test_when_no_person_remains_bots_finish_at_once(mona):
    table = leaving.resign(play_on(dealt(mona, bots="expert", players=4), 5).id, mona.pk)
    assert (table.info.status, places(table)[0]) == ("finished", 4)
    assert replay(record_of(Match.objects.get())).game.finished


def test_with_no_clock_five_minutes_away_may_be_counted_as_leaving(mona, sami):
    table = play_on(dealt(mona, sami, pace=0), 2)
    with pytest.raises(RefusedError, match="not away"):
        leaving.claim_absence(table.id, mona.pk, 1)
    connect(table, sami, sockets=0)
    with pytest.raises(RefusedError, match="five minutes"):
        leaving.claim_absence(table.id, mona.pk, 1)
    Seat.objects.update(away_since=F("away_since") - timedelta(minutes=5))
    assert places(leaving.claim_absence(table.id, mona.pk, 1)) == [1, 2]


def test_deleting_an_account_resigns_its_matches(mona, sami):
    table = dealt(mona, sami)
    sami.is_active, sami.deleted_at = False, Match.objects.get().started_at
    sami.save()
    assert Match.objects.get(pk=table.id).end_reason == "resigned"


def test_a_player_who_is_out_of_daq_arba_keeps_their_place_whatever_they_do_next(mona, sami, hala, omar):
    table = dealt(mona, sami, hala, omar, preset="daq-arba", pace=0)
    while not table.game.out:
        table = play_on(table, 1)
    seat, stayer = table.game.out[0], table.on_turn.user_id
    gone = [mona, sami, hala, omar][seat]
    connect(table, gone, sockets=0)
    Seat.objects.update(away_since=F("away_since") - timedelta(hours=1))
    with pytest.raises(RefusedError, match="you are out"):
        leaving.resign(table.id, gone.pk)
    with pytest.raises(RefusedError, match="not away"):
        leaving.claim_absence(table.id, stayer, seat)
