"""A family's table waits for a dropped line and during a pause, and keeps nobody out of other matches meanwhile."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.bots.greedy import greedy_move
from games.features.notices.models import Notice
from games.models import Match, Move, Seat
from games.services.audit.matches import audit_match
from games.services.clocks import abandoned, deadlines, lost_time, outages
from games.services.matches import leaving, pauses, waits
from games.services.matches.live_match import live_match
from games.services.matches.loading import load
from games.services.matches.origins import all_origins
from games.services.matches.play import play_own_move
from games.services.matches.timeouts import played_for
from games.services.refusals import NotAllowedError, RefusedError
from tests.players.player_pages import texts, visit
from tests.stories import PROCESS, connect, dealt, play_on, run_clock


def family(*people, **options):
    return dealt(*people, **{"listed": False, "target": 0, **options})


def drop(table, user):
    return connect(table, user, sockets=0)


def shown(table, viewer, selector):
    return " ".join(texts(visit(f"/m/{table.info.code}/", viewer), selector))


def at_home(viewer):
    return " ".join(texts(visit("/", viewer), "#own-tables [data-wait]"))


def let_pass(table, **length):
    Match.objects.filter(pk=table.id).update(paused_at=F("paused_at") - timedelta(**length), version=F("version") + 1)


def is_sound(table):
    return not audit_match(table.id)[1]


def test_the_clock_waits_for_a_dropped_line_and_starts_again_with_a_whole_turn(mona, sami, hala):
    table = drop(family(mona, sami), mona)
    assert (table.due_at, table.on_clock) == (None, False) and is_sound(table)
    assert shown(table, sami, "#wait[open] summary") == at_home(sami) == "Waiting for mona"
    assert shown(table, sami, "#wait button") == "Let a bot play Keep waiting"
    assert (shown(table, hala, "#wait summary"), shown(table, hala, "#wait button")) == ("Waiting for mona", "")
    assert (shown(table, mona, "#wait"), at_home(mona)) == ("", "The table is waiting for you")
    before = timezone.now()
    table = connect(table, mona)
    assert table.on_clock and table.due_at >= before + timedelta(seconds=30) and not table.info.waits_until
    assert shown(table, sami, "#wait") == at_home(sami) == ""


def test_every_page_leads_back_for_an_hour_but_a_live_match_comes_first(mona, sami, hala):
    def way_back():
        return [link.attributes["href"] for link in visit("/rules/", mona).css("#live-match")]

    table = drop(family(mona, sami), mona)
    assert way_back() == [f"/m/{table.info.code}/"]
    live = dealt(mona, hala)
    assert way_back() == [f"/m/{live.info.code}/"]
    leaving.resign(live.id, mona.pk)
    Match.objects.filter(pk=table.id).update(waits_until=F("waits_until") - timedelta(hours=1))
    assert way_back() == []
    pauses.let_a_bot_play(table.id, sami.pk, 0)
    assert way_back() == [f"/m/{table.info.code}/"]


def test_the_others_and_the_bots_play_on_with_no_clock_until_the_turn_is_stuck(mona, sami):
    table = drop(family(mona, sami, players=3, bots="easy"), sami)
    assert table.due_at is None and shown(table, mona, "#wait:not([open]) summary") == "Waiting for سامي"
    moved = play_on(table, 2)
    assert moved.due_at and not moved.on_clock and moved.info.waits_until > table.info.waits_until
    assert run_clock(moved).due_at is None


@pytest.mark.parametrize("options", [{"listed": True}, {"rated": True}])
def test_a_listed_or_rated_table_neither_waits_nor_pauses(mona, sami, options):
    table = drop(family(mona, sami, **options), mona)
    assert table.on_clock and not table.info.waits_until
    for refused in (lambda: pauses.pause(table.id, sami.pk), lambda: pauses.let_a_bot_play(table.id, sami.pk, 0)):
        with pytest.raises(RefusedError, match="only an unrated table by link"):
            refused()
    assert run_clock(table).last_author == "timeout"


def test_only_tables_rematches_and_challenges_wait_and_no_slow_one(mona, sami):
    assert {origin.name for origin in all_origins() if origin.may_wait} <= {"table", "rematch", "challenge"}
    table = family(mona, sami)
    Match.objects.filter(pk=table.id).update(days=1, pace=0)
    assert table.info.may_wait and not load(table.id).info.may_wait


def test_a_bot_stands_in_until_the_player_is_back_and_they_are_no_leaver(mona, sami):
    table = drop(family(mona, sami), mona)
    for _ in range(2):
        table = pauses.let_a_bot_play(table.id, sami.pk, 0)
    assert Notice.objects.get(user=mona).kind == "seat_lost"
    assert (live_match(mona.pk), live_match(sami.pk).id) == (None, table.id)
    table = play_on(table, 39)
    assert table.on_clock and "A bot plays for now" in shown(table, sami, "#seat-0") and is_sound(table)
    back = connect(table, mona)
    assert back.due_at == table.due_at and not back.info.seats[0].played_by
    table = play_on(back)
    assert Move.objects.filter(seat=0, author="bot").count() == 20
    assert table.info.status == "finished" and not Seat.objects.exclude(left_why="") and is_sound(table)


def test_one_who_comes_back_is_told_that_a_bot_made_their_move(mona, sami):
    table = play_on(pauses.let_a_bot_play(drop(family(mona, sami, players=3, bots="easy"), mona).id, sami.pk, 0), 1)
    assert shown(connect(table, mona), mona, ".last-move small") == "Played by a bot"
    assert "a bot played for you" in str(played_for(table.id, mona.pk, 0))
    table = play_on(load(table.id), 2)
    assert (table.last_author, shown(table, mona, ".last-move small")) == ("bot", "Last move")


def test_home_asks_nothing_of_one_who_has_resigned(mona, sami, hala):
    table = leaving.resign(family(mona, sami, hala).id, mona.pk)
    assert table.on_turn.user_id == mona.pk and not texts(visit("/", mona), "#own-tables [data-turn]")
    drop(table, sami)
    assert (at_home(mona), at_home(hala)) == ("", "Waiting for سامي")


def test_a_bot_stands_in_only_for_someone_else_who_is_away_and_at_a_players_word(mona, sami, hala):
    table = drop(family(mona, sami), mona)
    for user, seat in ((mona, 0), (mona, 1), (sami, 7)):
        with pytest.raises(RefusedError, match="not away"):
            pauses.let_a_bot_play(table.id, user.pk, seat)
    for action in (pauses.pause, pauses.resume, lambda *ids: pauses.let_a_bot_play(*ids, 0)):
        with pytest.raises(NotAllowedError):
            action(table.id, hala.pk)
    drop(pauses.let_a_bot_play(table.id, sami.pk, 0), sami)
    with pytest.raises(RefusedError, match="the others choose"):
        pauses.let_a_bot_play(table.id, mona.pk, 1)


def test_the_last_other_person_resigning_leaves_the_seat_to_come_back_to(mona, sami):
    table = drop(family(mona, sami, players=3, bots="easy"), mona)
    pauses.let_a_bot_play(table.id, sami.pk, 0)
    assert connect(leaving.resign(table.id, sami.pk), mona).on_clock


def test_a_table_that_waits_keeps_nobody_out_and_starts_no_second_clock(mona, sami, hala):
    table = drop(family(mona, sami), mona)
    other = dealt(sami, hala)
    table = connect(table, mona)
    waits.resume_for_the_free(timezone.now())
    assert not load(table.id).on_clock and live_match(sami.pk).id == other.id and is_sound(table)
    assert "In another match" in shown(table, mona, "#wait")
    assert shown(table, sami, "#wait summary") == "Waiting for your other match to end"
    assert not play_on(table, 2).on_clock
    leaving.resign(other.id, hala.pk)
    waits.resume_for_the_free(timezone.now())
    assert load(table.id).on_clock and live_match(sami.pk).id == table.id


def test_a_bot_keeps_the_seat_of_one_who_comes_back_while_in_another_match(mona, sami, hala):
    table = pauses.let_a_bot_play(drop(family(mona, sami), mona).id, sami.pk, 0)
    other = dealt(mona, hala)
    assert connect(table, mona).info.seats[0].played_by and shown(table, mona, "#stood-in")
    leaving.resign(other.id, hala.pk)
    waits.resume_for_the_free(timezone.now())
    assert load(table.id).on_clock and live_match(mona.pk).id == table.id


def test_a_pause_stops_moves_and_its_caller_can_end_it_at_once(mona, sami, hala):
    before = family(mona, sami)
    table = pauses.pause(before.id, sami.pk)
    assert pauses.pause(table.id, mona.pk).info.pause == table.info.pause
    assert table.due_at is None and live_match(mona.pk) is None and is_sound(table)
    for known in (before, table):
        with pytest.raises(RefusedError, match="paused"):
            play_own_move(table.id, mona.pk, greedy_move(table.observe(0)), 0, known)
    assert at_home(mona) == shown(table, hala, "#wait summary") == "Play is paused"
    assert not shown(table, hala, "#wait button") and not shown(table, mona, "[data-move]")
    assert shown(table, mona, "#resume[disabled]") and shown(table, sami, "#resume:not([disabled])")
    for _ in range(2):
        assert pauses.resume(table.id, sami.pk).on_clock


def test_anyone_ends_a_pause_after_two_minutes_and_its_caller_cannot_just_call_another(mona, sami):
    table = pauses.pause(family(mona, sami).id, sami.pk)
    let_pass(table, seconds=90)
    with pytest.raises(RefusedError, match="first two minutes"):
        pauses.resume(table.id, mona.pk)
    let_pass(table, seconds=30)
    table = pauses.resume(table.id, mona.pk)
    with pytest.raises(RefusedError, match="once a card has been played"):
        pauses.pause(table.id, sami.pk)
    assert pauses.pause(play_on(table, 1).id, sami.pk).info.pause


def test_a_bots_move_that_was_being_chosen_is_not_played_in_a_pause(mona):
    table = play_on(family(mona, bots="easy"), 1)
    view = table.observe(1)
    pauses.pause(table.id, mona.pk)
    deadlines.play_bot_move(deadlines.BotTurn(table.id, "easy", view), greedy_move(view))
    assert load(table.id).ply == 1
    assert run_clock(pauses.resume(table.id, mona.pk)).ply == 2


def test_ending_a_pause_starts_no_clock_for_one_who_has_begun_another_match(mona, sami, hala):
    table = pauses.pause(family(mona, sami).id, mona.pk)
    dealt(sami, hala)
    table = pauses.resume(table.id, mona.pk)
    assert not (table.on_clock or table.info.pause) and [one.index for one in table.awaited] == [1]
    assert pauses.let_a_bot_play(table.id, mona.pk, 1).on_clock


def test_time_away_in_a_pause_is_no_absence_to_claim(mona, sami):
    table = drop(pauses.pause(family(mona, sami, pace=0).id, sami.pk), mona)
    Seat.objects.filter(user=mona).update(away_since=timezone.now() - timedelta(hours=1))
    with pytest.raises(RefusedError, match="during a pause"):
        leaving.claim_absence(table.id, sami.pk, 0)
    pauses.resume(table.id, sami.pk)
    with pytest.raises(RefusedError, match="five minutes"):
        leaving.claim_absence(table.id, sami.pk, 0)


def test_nobody_times_out_whose_process_has_stopped(mona, sami):
    table = family(mona, sami)
    outages.retire(PROCESS)
    table = run_clock(table)
    assert table.ply == 0 and table.info.waits_until
    assert not connect(table, mona).on_clock and connect(table, sami).on_clock


@pytest.mark.parametrize("pace", [0, 30])
def test_a_table_that_waits_is_called_off_at_the_time_that_it_shows_and_counts_for_nothing(mona, sami, pace):
    table = drop(drop(play_on(family(mona, sami, pace=pace), 4), mona), sami)
    now, shows = timezone.now(), table.info.waits_until
    lost_time.give_back_lost_time([now - timedelta(hours=5)], now)
    until = load(table.id).info.waits_until
    assert until == shows + timedelta(hours=5)
    for job in (waits.call_off_overdue, abandoned.end_abandoned_matches):
        job(until - timedelta(seconds=1))
    assert load(table.id).info.status == "playing"
    waits.call_off_overdue(until)
    assert load(table.id).info.status == "aborted" and is_sound(table)
    assert set(Seat.objects.values_list("result", "left_why")) == {("aborted", "")}
    assert Notice.objects.filter(kind="result").count() == 2
