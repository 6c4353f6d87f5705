"""Nobody is paired while in a live match, offers go with their maker, and abandoned matches end."""

from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.utils import timezone

from accounts.models import User
from games.models import Career, Match, Rivalry
from games.services.clocks.abandoned import ABANDONED_AFTER, end_abandoned_matches
from games.services.lobby.quick_match import seek
from games.services.lobby.rematch import REMATCH_WAIT, rematch
from games.services.matches import leaving, seating, waiting
from games.services.matches.live_match import live_match
from games.services.matches.loading import load
from games.services.matches.rated import RATED_MEETINGS_A_DAY
from tests.stories import connect, dealt, finished, play_on, run_clock


def test_a_live_match_has_a_clock_and_has_not_been_left(mona, sami, hala):
    dealt(mona, bots="easy", pace=0)
    assert live_match(mona.pk) is None
    table = dealt(mona, sami, hala)
    assert live_match(mona.pk).id == table.id
    leaving.resign(table.id, mona.pk)
    assert (live_match(mona.pk), live_match(sami.pk).id) == (None, table.id)


def test_a_player_in_a_live_match_who_seeks_is_led_back_to_it(mona, sami, hala):
    seek(hala, "classic")
    table = dealt(mona, sami)
    assert seek(mona, "classic").match.id == table.id
    assert Match.objects.count() == 1


def test_a_seeker_who_has_since_been_dealt_in_is_passed_over(mona, sami, hala):
    seek(mona, "classic")
    dealt(mona, sami)
    assert seek(hala, "classic").match is None


def test_those_barred_from_rated_play_meet_only_each_other(mona, sami, hala):
    sami.barred_from_rated = hala.barred_from_rated = True
    assert seek(mona, "classic").match is seek(sami, "classic").match is None
    match = seek(hala, "classic").match
    assert {seat.user for seat in match.seats.all()} == {sami, hala} and not match.wants_rated


def test_a_seeker_barred_since_they_last_asked_is_passed_over(mona, sami):
    seek(mona, "classic")
    User.objects.filter(pk=mona.pk).update(barred_from_rated=True)
    assert seek(sami, "classic").match is None


def test_two_whose_next_duel_could_not_be_rated_are_not_paired(mona, sami):
    for _ in range(RATED_MEETINGS_A_DAY):
        leaving.resign(dealt(mona, sami, rated=True, listed=False).id, mona.pk)
    assert seek(mona, "classic").match is seek(sami, "classic").match is None


def test_a_rematch_is_withdrawn_when_its_maker_plays_someone_else(mona, sami, hala, django_capture_on_commit_callbacks):
    match = finished(mona, sami)
    offer = rematch(match.id, mona)
    with django_capture_on_commit_callbacks(execute=True):
        dealt(mona, hala)
    assert load(offer.id).info.has_ended and load(match.id).info.rematch_host_id is None
    assert rematch(match.id, sami).id != offer.id


def test_whoever_accepts_the_rematch_of_someone_who_has_gone_is_soon_told(client, mona, sami):
    match = finished(mona, sami)
    rematch(match.id, mona)
    table = connect(rematch(match.id, sami), sami)
    assert table.due_at <= timezone.now() + REMATCH_WAIT
    assert run_clock(table).info.user_ids == (sami.pk,)
    client.force_login(sami)
    assert "The rematch was not taken up in time." in client.get(f"/m/{table.info.code}/").text


def test_a_lapsed_rematch_is_not_offered_in_the_lobby(client, mona, sami):
    table = run_clock(rematch(finished(mona, sami).id, mona))
    assert None in table.info.seats and table.info.code not in client.get("/").text


def test_a_rematch_from_an_old_result_carries_on_the_series(mona, sami):
    first = latest = leaving.resign(dealt(mona, sami).id, sami.pk)
    for _ in range(2):
        table = seating.join(rematch(latest.id, mona).id, sami)
        for user in (mona, sami):
            connect(table, user)
            waiting.add_seed(table.id, user.pk, "0" * 32)
        latest = leaving.resign(table.id, sami.pk)
    offer = rematch(first.id, sami)
    assert {one.user_id: one.series_wins for one in offer.info.sitters} == {mona.pk: 3, sami.pk: 0}
    assert rematch(latest.id, mona).id == offer.id


def test_a_match_with_no_clock_is_called_off_once_everyone_has_been_away_for_days(mona, sami, hala):
    alone, attended = play_on(dealt(mona, bots="easy", pace=0), 4), dealt(sami, hala, pace=0)
    connect(alone, mona, sockets=0)
    connect(attended, sami, sockets=0)
    end_abandoned_matches(timezone.now() + ABANDONED_AFTER - timedelta(minutes=1))
    assert not load(alone.id).info.has_ended
    end_abandoned_matches(timezone.now() + ABANDONED_AFTER)
    assert (load(alone.id).info.end_reason, load(attended.id).info.status) == ("abandoned", "playing")
    assert Career.objects.get(user=mona).played == 0


def test_every_page_leads_back_to_the_live_match_and_none_to_a_bot_game_left_unfinished(client, mona, sami):
    client.force_login(mona)
    left = dealt(mona, bots="easy", pace=0)
    connect(left, mona, sockets=0)
    assert left.info.code not in client.get("/u/mona/").text
    live = dealt(mona, sami)
    for path in ("/u/mona/", "/rules/", "/leaderboard/", "/play/new/", f"/m/{left.info.code}/", "/no-such-page/"):
        assert f'id="live-match" href="/m/{live.info.code}/"' in client.get(path).text
    assert 'id="live-match"' not in client.get(f"/m/{live.info.code}/").text


def test_a_player_has_one_record_against_a_bot(mona):
    Rivalry.objects.create(user=mona, bot="easy", public=True)
    with pytest.raises(IntegrityError):
        Rivalry.objects.create(user=mona, bot="easy", public=True)
