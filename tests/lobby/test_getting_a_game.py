from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.models import Match, Rating, Seek
from games.services.lobby import quick_match
from games.services.lobby.rematch import rematch
from games.services.lobby.seekers import PATIENCE
from games.services.matches import seating
from games.services.matches.loading import load
from games.services.refusals import RefusedError
from tests.stories import connect, dealt, finished, person, run_clock, seated


def rated(user, value, pool="duel"):
    now = timezone.now()
    Rating.objects.create(user=user, pool=pool, value=value, last_played_at=now, month=now.date())


def test_a_rematch_moves_everyone_one_seat_on_and_keeps_partners_and_the_score(mona, sami, hala, omar):
    match = finished(mona, sami, hala, omar, teams=True)
    table = rematch(match.id, sami)
    assert load(match.id).info.rematch_host_id == sami.pk
    assert rematch(match.id, hala).id == table.id

    seats = load(table.id).info.seats
    assert [seat.user_id for seat in seats] == [omar.pk, mona.pk, sami.pk, hala.pk]
    assert [seat.invited for seat in seats] == [True, True, False, False]
    winners = set(match.seats.filter(result="win").values_list("user", flat=True))
    assert len(winners) == 2
    assert [seat.series_wins for seat in seats] == [int(seat.user_id in winners) for seat in seats]
    assert table.info.commitment != load(match.id).info.commitment


def test_looking_at_a_rematch_is_not_accepting_it_and_the_seat_then_reopens(mona, sami, hala):
    table = rematch(finished(mona, sami).id, mona)
    connect(table, mona)
    table = run_clock(connect(table, sami))
    assert (table.info.status, table.info.seats[0]) == ("waiting", None)
    assert seating.join(table.id, hala).info.seats[0].user_id == hala.pk


def test_a_rematch_that_was_called_off_can_be_offered_again(mona, sami):
    match = finished(mona, sami)
    first = rematch(match.id, mona)
    seating.stand_up(first.id, mona.pk)
    assert rematch(match.id, sami).id != first.id


def test_a_rematch_needs_an_ended_match_of_ones_own(mona, sami, hala):
    with pytest.raises(RefusedError, match="not ended"):
        rematch(dealt(mona, sami, pace=0).id, mona)
    with pytest.raises(RefusedError, match="only the players"):
        rematch(finished(mona, sami).id, hala)


def test_quick_match_pairs_the_nearest_rating_in_a_rated_duel(mona, sami, hala):
    rated(mona, 1420)
    rated(sami, 1560)
    assert quick_match.seek(mona, "classic").match is None
    assert quick_match.seek(sami, "classic").match is None
    match = quick_match.seek(hala, "classic").match
    assert quick_match.seek(sami, "classic").match == match
    assert {seat.user for seat in match.seats.all()} == {sami, hala}
    assert Match.objects.get().rated
    assert [seek.user for seek in Seek.objects.all()] == [mona]


def test_quick_match_widens_as_one_waits(mona, sami):
    rated(sami, 2100)
    quick_match.seek(mona, "classic")
    assert quick_match.seek(sami, "classic").match is None
    Seek.objects.update(started_at=F("started_at") - timedelta(seconds=20))
    assert quick_match.seek(sami, "classic").match


def test_quick_match_passes_over_other_rules_and_those_who_have_gone(mona, sami, hala):
    quick_match.seek(mona, "classic")
    Seek.objects.update(seen_at=F("seen_at") - 2 * PATIENCE)
    quick_match.seek(sami, "egyptian")
    assert quick_match.seek(hala, "classic").match is None


def test_accepting_a_rematch_late_keeps_ones_partner_and_wins(mona, sami, hala, omar):
    match = finished(mona, sami, hala, omar, teams=True)
    table = run_clock(rematch(match.id, mona))
    assert len(table.info.sitters) == 1
    for late in (sami, hala, omar):
        table = rematch(match.id, late)
    assert table.info.user_ids == (omar.pk, mona.pk, sami.pk, hala.pk)
    assert sum(sitter.series_wins for sitter in table.info.sitters) == 2


def test_when_a_stranger_has_taken_ones_seat_the_rematch_is_offered_anew(mona, sami, hala):
    match = finished(mona, sami)
    taken = seating.join(run_clock(rematch(match.id, mona)).id, hala)
    assert rematch(match.id, sami).id != taken.id


def test_giving_up_a_search_just_after_it_was_paired_frees_both(mona, sami):
    quick_match.seek(mona, "classic")
    match = quick_match.seek(sami, "classic").match
    quick_match.stop_seeking(mona)
    assert load(match.id).info.has_ended
    assert quick_match.seek(mona, "classic").match is None


def test_a_seeker_whose_answer_was_lost_is_given_the_same_table_again(mona, sami, hala):
    quick_match.seek(mona, "classic")
    found = quick_match.seek(sami, "classic").match
    quick_match.seek(hala, "classic")
    assert [quick_match.seek(user, "classic").match for user in (mona, mona, sami)] == [found] * 3
    assert Match.objects.count() == 1


def test_a_seeker_whose_opponent_stood_up_looks_again(mona, sami, hala):
    quick_match.seek(mona, "classic")
    first = quick_match.seek(sami, "classic").match
    seating.stand_up(first.id, sami.pk)
    quick_match.seek(hala, "classic")
    assert quick_match.seek(mona, "classic").match not in (None, first)


def test_a_seeker_who_asks_again_at_once_writes_nothing(mona):
    first = quick_match.seek(mona, "classic")
    quick_match.seek(mona, "classic")
    assert Seek.objects.get().seen_at == first.seen_at


def test_seeks_that_nobody_renews_are_forgotten(mona):
    seen_at = quick_match.seek(mona, "classic").seen_at
    quick_match.forget_stale_seeks(seen_at + PATIENCE)
    assert Seek.objects.exists()
    quick_match.forget_stale_seeks(seen_at + 2 * quick_match.TIME_TO_ARRIVE)
    assert not Seek.objects.exists()


def test_four_seekers_make_two_even_teams_and_a_duellist_is_not_among_them(mona, sami, hala, omar):
    quick_match.seek(person("nour"), "classic")
    for user, value in zip((mona, sami, hala, omar), (1480, 1500, 1520, 1540), strict=True):
        rated(user, value, "partners")
    assert [quick_match.seek(user, "classic", teams=True).match for user in (mona, sami, hala)] == [None] * 3
    match = quick_match.seek(omar, "classic", teams=True).match
    assert (match.teams, match.rated, load(match.id).info.user_ids) == (
        True,
        True,
        (mona.pk, sami.pk, omar.pk, hala.pk),
    )
    assert quick_match.seek(mona, "classic", teams=True).match == match


def test_taking_on_a_seeker_ignores_the_gap_in_rating(mona, sami):
    rated(sami, 2100)
    quick_match.seek(sami, "egyptian")
    assert quick_match.seek(mona, "egyptian", anyone=True).match


def test_a_seeker_is_seated_at_a_fitting_open_table_and_given_it_again(mona, sami):
    table = connect(seated(mona, rated=True), mona)
    assert [quick_match.seek(sami, "classic").match.id for _ in range(2)] == [table.id] * 2
    assert load(table.id).info.user_ids == (mona.pk, sami.pk)
    seating.stand_up(table.id, mona.pk)
    seating.stand_up(table.id, sami.pk)
    assert quick_match.seek(sami, "classic").match is None


@pytest.mark.parametrize(
    "options", [{"rated": False}, {"listed": False}, {"preset": "egyptian"}, {"players": 3}, {"jokers": 2}, {"away": 1}]
)
def test_a_seeker_is_not_seated_at_a_table_that_does_not_fit(mona, sami, options):
    options = {"rated": True} | options
    sockets = 1 - options.pop("away", 0)
    connect(seated(mona, **options), mona, sockets)
    assert quick_match.seek(sami, "classic").match is None
