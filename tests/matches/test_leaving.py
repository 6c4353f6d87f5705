from datetime import timedelta

import pytest
from django.db.models import F

from games.engine.replay import replay
from games.models import Match, Move, RatingChange, Seat
from games.services.audit.matches import audit_match
from games.services.matches import leaving, seating
from games.services.matches.records import record_of
from games.services.refusals import RefusedError
from tests.players.player_pages import texts, visit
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


def miss_two_turns_in_three(table, seat, timeouts):
    for number in range(1, timeouts + 1):
        table = let_time_run_out(table, seat, times=1)
        if number % 2 == 0:
            table = play_on(table, table.info.rules.players)
    return table


def shown(table, viewer, selector):
    return " ".join(texts(visit(f"/m/{table.info.code}/", viewer), selector))


def is_consistent(table):
    """Whether the audit and the record's replay agree with what was stored."""
    match, findings = audit_match(table.id)
    return not findings and replay(record_of(match)).places == tuple(places(table)[: table.info.rules.sides])


def test_resigning_a_duel_loses_it_at_once(mona, sami):
    table = leaving.resign(play_on(dealt(mona, sami, rated=True), 8).id, mona.pk)
    assert (table.info.status, table.info.end_reason, places(table)) == ("finished", "resigned", [2, 1])
    assert changes() == {"mona": -20, "سامي": 20}
    record = record_of(Match.objects.get())
    assert record.as_dict()["left"] == [{"seat": 0, "ply": 8, "why": "resigned"}]
    assert replay(record).places == (2, 1)


@pytest.mark.parametrize(("preset", "moves"), [("classic", 7), ("lebanese", 11)])
def test_leaving_a_duel_before_the_first_hands_are_played_out_costs_the_leaver_alone(mona, sami, preset, moves):
    table = leaving.resign(play_on(dealt(mona, sami, rated=True, preset=preset), moves).id, mona.pk)
    assert changes() == {"mona": -20}
    assert not sami.ratings.exists() and is_consistent(table)
    assert "nobody gains it" in shown(table, sami, ".outcome")


def test_it_does_not_matter_that_the_clock_played_the_first_hand(mona, sami):
    table = let_time_run_out(play_on(dealt(mona, sami, rated=True), 4), seat=1)
    assert table.ply == 9 and changes() == {"mona": 20, "سامي": -20} and is_consistent(table)
    assert "nobody gains it" not in shown(table, mona, ".outcome")


def test_one_partner_resigning_after_three_moves_spares_nobody(mona, sami, hala, omar):
    table = play_on(dealt(mona, sami, hala, omar, teams=True, rated=True, target=0), 12)
    table = play_on(leaving.resign(table.id, sami.pk))
    gain = 10 if places(table)[0] == 1 else -10
    assert changes() == {"mona": gain, "hala": gain, "عبد الله": -gain, "سامي": -10} and is_consistent(table)


@pytest.mark.parametrize(("moves", "rated"), [(15, 2), (16, 4)])
def test_a_team_gives_no_rating_if_both_left_in_the_first_hands(mona, sami, hala, omar, moves, rated):
    table = leaving.resign(dealt(mona, sami, hala, omar, teams=True, rated=True, target=0).id, sami.pk)
    table = play_on(leaving.resign(play_on(table, moves).id, omar.pk))
    assert len(changes()) == rated and changes()["سامي"] == changes()["عبد الله"] == -10 and is_consistent(table)


def test_resigning_later_does_not_hide_that_a_player_was_gone_from_the_start(mona, sami, hala):
    table = play_on(let_time_run_out(dealt(mona, sami, hala, rated=True, target=0), seat=1), 20)
    table = play_on(leaving.resign(table.id, sami.pk))
    assert sorted(changes().values()) == [-10, -10, 10] and is_consistent(table)


def test_leaving_two_turns_in_three_to_the_clock_loses_at_the_fifth_after_a_warning(mona, sami):
    table = play_on(miss_two_turns_in_three(dealt(mona, sami, rated=True), seat=1, timeouts=4), 1)
    assert table.info.status == "playing" and "One more timeout" in shown(table, sami, "#last-timeout")
    table = run_clock(table)
    assert (table.info.end_reason, changes()) == ("timeout", {"mona": 20, "سامي": -20}) and is_consistent(table)


def test_each_round_counts_its_own_timeouts(mona, sami):
    table = miss_two_turns_in_three(dealt(mona, sami, target=151), seat=1, timeouts=4)
    table = play_on(table, 48 - table.ply)
    assert table.on_turn.index == 1 and not shown(table, sami, "#last-timeout")
    table = miss_two_turns_in_three(table, seat=1, timeouts=4)
    assert table.info.status == "playing" and let_time_run_out(table, 1, times=1).info.status == "finished"


def test_taking_the_seat_back_does_not_forgive_the_rounds_timeouts(mona, sami, hala):
    table = miss_two_turns_in_three(dealt(mona, sami, hala), seat=1, timeouts=5)
    assert table.info.seats[1].may_return and "a third of your moves" in shown(table, sami, ".status")
    table = play_on(seating.join(table.id, sami), 1)
    assert let_time_run_out(table, seat=1, times=1).info.seats[1].may_return


def test_daq_arba_has_no_limit_of_five(mona, sami):
    table = play_on(dealt(mona, sami, preset="daq-arba"), 1)
    while Move.objects.filter(seat=1, author="timeout").count() < 6:
        is_missed = table.game.owed or (table.on_turn.index == 1 and not table.on_turn.timeouts_in_a_row)
        table = run_clock(table) if is_missed else play_on(table, 1)
    assert table.info.status == "playing"


@pytest.mark.parametrize(("missed", "is_leaver"), [(4, False), (5, True)])
def test_coming_back_is_too_late_once_over_a_third_of_ones_moves_were_made(mona, sami, hala, omar, missed, is_leaver):
    # Each has twelve moves, and the clock makes two before the bot sits down.
    table = let_time_run_out(dealt(mona, sami, hala, omar, rated=True, target=0), seat=1)
    table = play_on(seating.join(play_on(table, 4 * (missed - 2)).id, sami))
    assert Move.objects.filter(seat=1).exclude(author="person").count() == missed
    left = record_of(Match.objects.get()).as_dict().get("left")
    assert left == ([{"seat": 1, "ply": 48, "why": "timeout"}] if is_leaver else None) and is_consistent(table)
    assert ("over a third" in shown(table, sami, ".outcome")) == is_leaver
    if is_leaver:
        assert (
            places(table)[1] == 4 and changes()["سامي"] == -10 and sum(changes().values()) == pytest.approx(0, abs=0.02)
        )
        assert "over a third" in visit(f"/m/{table.info.code}/review/").text()
        Seat.objects.update(left_why="")
        assert "seat 1 is no leaver" in audit_match(table.id)[1][0]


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
    assert changes()["سامي"] == -10
    assert replay(record_of(Match.objects.get())).places == tuple(places(table))


def test_a_leavers_partner_is_rated_on_the_places_and_the_leaver_as_a_loser(mona, sami, hala, omar):
    table = play_on(dealt(mona, sami, hala, omar, teams=True, rated=True, target=0), 47)
    ahead = max((0, 1), key=lambda side: table.game.cards[side])
    leaver, partner = [(mona, hala), (sami, omar)][ahead]
    table = play_on(leaving.resign(table.id, leaver.pk))
    assert places(table)[ahead] == 1
    assert (changes()[leaver.username], changes()[partner.username]) == (-10, 10)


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
