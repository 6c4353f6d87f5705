"""Whoever is waited for, or affected, is told."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.clubs import notices as club_notices
from games.features.clubs.models import Result
from games.features.notices import tracking
from games.features.notices.models import Notice
from games.features.tournaments import notices as tournament_notices
from games.models import Presence
from games.services.clocks import outages
from games.services.matches import seating
from games.services.matches.leaving import resign
from games.services.matches.loading import load
from games.services.ratings.voiding import void_match
from tests.accounts.pages import sign_in
from tests.clubs.test_clubs import found, type_in
from tests.moderation.pages import guest_at
from tests.social.pages import browser_of, challenge, notices, page, path_of, post, table_at
from tests.social.test_slow_tables import slow
from tests.stories import PASSWORD, connect, dealt, play_on, run_clock, seated
from tests.tournaments.events import Event, win


def inbox(user):
    """Each notice's words, by its kind. Every link must open."""
    listed = {}
    for item in page(user, "/inbox/").css("li[data-notice]"):
        link = item.css_first("a").attributes["href"]
        assert browser_of(user).get(link, headers={"Sec-Purpose": "prefetch"}).status_code == 200
        listed[item.attributes["data-notice"]] = item.css_first("b").text()
    return listed


def set_role(organiser, path, user, role):
    assert post(organiser, path + "members/", user=user.pk, role=role).status_code == 302


def stop_the_server():
    for process_id in set(Presence.objects.values_list("process", flat=True)):
        outages.retire(process_id)


@pytest.mark.parametrize("kind", ["slow", "no clock", "waiting"])
@pytest.mark.parametrize("by_the_job", [False, True])
def test_a_restart_loses_no_notice(mona, sami, kind, by_the_job):
    if kind == "slow":
        play_on(connect(connect(slow(mona, sami), mona), sami), 2)
    elif kind == "no clock":
        dealt(mona, sami, pace=0)
    else:
        connect(connect(seated(mona, sami, players=3), mona), sami)
    assert inbox(mona) == {}
    stop_the_server()
    if by_the_job:
        tracking.catch_up(timezone.now() + timedelta(minutes=1))
    assert list(notices(mona) if by_the_job else inbox(mona)) == ["table" if kind == "waiting" else "turn"]


def test_timing_out_at_a_slow_table_and_losing_the_seat(mona, sami, hala):
    table = run_clock(slow(mona, sami, hala))
    assert list(inbox(mona)) == ["timeout"]
    for _ in range(2):
        table = run_clock(play_on(table, 2))
    assert list(inbox(mona)) == ["seat_lost", "timeout"]
    post(mona, path_of(table) + "join/")
    assert list(inbox(mona)) == ["turn", "timeout"]


def test_a_host_hears_who_declined_and_who_did_not_answer(mona, sami, hala):
    post(sami, path_of(challenge(mona, sami)) + "leave/")
    run_clock(challenge(mona, hala))
    Notice.objects.update(created_at=timezone.now() - timedelta(days=400))
    told = inbox(mona)
    assert sami.username in told["declined"] and "hala" in told["lapsed"]
    delete_account(hala)
    assert "hala" not in inbox(mona)["lapsed"]
    post(sami, "/u/mona/block/")
    assert list(inbox(mona)) == ["lapsed"]


def test_a_host_at_the_table_hears_who_declined_too(mona, sami):
    table = connect(challenge(mona, sami), mona)
    post(sami, path_of(table) + "leave/")
    assert sami.username in inbox(mona)["declined"]


def test_stored_invitations_get_their_senders(mona, sami, hala):
    post(sami, path_of(challenge(mona, sami)) + "leave/")
    challenge(hala, mona)
    before = inbox(mona)
    Notice.objects.update(who=None)
    import_module("games.features.notices.migrations.0003_senders").name_senders(apps, None)
    assert inbox(mona) == before and len(before) == 2


def test_someone_who_is_away_hears_that_the_host_took_their_seat(mona, sami):
    table = connect(seated(mona, sami, players=3), sami, 0)
    seating.free_seat(table.id, mona.pk, 1)
    assert list(inbox(sami)) == ["unseated"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("private", ["", "on"])
def test_a_seat_that_goes_with_a_membership_is_news_and_one_that_goes_with_a_block_is_not(mona, sami, hala, private):
    club = found(mona, sami, hala, **({"private": private} if private else {}))
    table = table_at(post(mona, club + "play/", players=4))
    for user in (sami, hala):
        post(user, path_of(table) + "join/")
    assert len(load(table.id).info.user_ids) == 3

    post(mona, club + "members/", user=sami.pk, role="removed")
    post(mona, f"/u/{hala.username}/block/")

    assert load(table.id).info.user_ids == (mona.pk,)
    assert set(inbox(sami)) == {"club_removed", "unseated"} and not inbox(hala)


def test_a_request_waits_with_every_organiser_until_it_is_answered(mona, sami, hala, omar):
    path = found(mona, sami, hala, omar, by_approval="on", private="on")
    assert notices(mona) == ["club_request"] * 3
    set_role(mona, path, sami, "member")
    set_role(mona, path, sami, "organiser")
    assert list(inbox(sami)) == ["club_request", "club_organiser", "club_joined"]
    post(hala, "/u/mona/block/")
    assert (len(notices(mona)), notices(sami).count("club_request")) == (1, 2)
    set_role(sami, path, hala, "removed")
    delete_account(omar)
    assert (inbox(mona), list(inbox(hala))) == ({}, ["club_refused"])
    set_role(mona, path, sami, "removed")
    assert list(inbox(sami)) == ["club_removed"]


@pytest.mark.parametrize("leaves_by", ["leaving", "deletion"])
def test_an_heir_is_told(mona, sami, leaves_by):
    path = found(mona, sami)
    post(mona, path + "leave/") if leaves_by == "leaving" else delete_account(mona)
    assert list(inbox(sami)) == ["club_inherited"]


def test_news_stays_until_it_is_followed_from_the_inbox_or_marked_as_read(mona, sami, hala):
    path = found(mona, sami, hala)
    for user in (sami, hala):
        set_role(mona, path, user, "organiser")
    assert page(sami, path).css_first("[data-badge]").text() == "1"
    assert list(inbox(sami)) == list(inbox(sami)) == ["club_organiser"]
    assert page(sami, path).css_first("[data-badge]").text() == "0" and inbox(sami) == {}

    ids = [field.attributes["value"] for field in page(hala, "/inbox/").css("[name=notice]")]
    post(sami, "/inbox/read/", notice=ids)
    assert post(hala, "/inbox/read/", notice="x").status_code == 400 and inbox(hala)
    post(hala, "/inbox/read/", notice=ids)
    assert inbox(hala) == {}


def test_a_typed_result_waits_with_those_who_can_confirm_it(mona, sami, hala, omar):
    path = found(mona, sami, hala, omar)
    type_in(omar, path, omar=101, hala=80)
    assert [list(inbox(user)) for user in (hala, mona, omar, sami)] == [["club_result"], ["club_result"], [], []]
    Notice.objects.all().delete()
    club_notices.catch_up(timezone.now())
    assert notices(hala) == ["club_result"]
    post(hala, f"{path}results/{Result.objects.get().pk}/", confirm="1")
    assert Result.objects.get().counts and not Notice.objects.exists()


def test_a_partner_is_asked_until_they_answer_and_entrants_hear_of_a_cancellation(mona, sami, hala, omar):
    cup = Event(mona, pairs="on", players=4, teams="on")
    cup.post("join/", sami, partner="hala")
    Notice.objects.all().delete()
    tournament_notices.catch_up(timezone.now())
    assert sami.username in inbox(hala)["partner"]
    cup.post("join/", hala, partner=sami.username)
    cup.post("join/", omar, partner="mona")
    assert (notices(hala), notices(mona)) == ([], ["partner"])
    cup.post("cancel/")
    assert [list(inbox(user)) for user in (sami, hala, omar, mona)] == [["tournament_cancelled"]] * 3 + [[]]


def test_removal_from_a_tournament_is_told_with_a_link_that_opens(transactional_db, mona, sami, hala):
    path = found(mona, sami, hala, private="on")
    cup = Event(mona, sami, hala, club=path.split("/")[2])
    cup.post("entrants/", remove="1", entrant=cup.row.entrants.get(user=sami).pk)
    assert list(inbox(sami)) == ["tournament_removed"]
    set_role(mona, path, hala, "removed")
    cup.tick(1)
    assert set(inbox(hala)) == {"tournament_removed", "club_removed"}


def test_an_organiser_hears_of_a_void_match(mona, sami, hala):
    cup = Event(mona, sami, hala, format="knockout", rated="on", target=101).start()
    assert void_match(win(cup.tables()[0]).id, timezone.now())
    assert list(inbox(mona)) == ["tournament_void"]


def test_a_guests_unread_news_follows_them_into_their_account(mona, sami):
    table = table_at(post(mona, "/play/new/", days=1))
    browser, _ = guest_at(table, "Nour")
    resign(play_on(run_clock(load(table.id)), 1).id, mona.pk)
    sign_in(browser, sami.username, PASSWORD)
    assert list(inbox(sami)) == ["result"]


def test_a_call_to_a_table_does_not_say_that_someone_who_is_away_is_waiting(mona, hala):
    table = seated(mona, hala)
    for user in (mona, hala):
        connect(table, user)
        connect(table, user, 0)
    assert inbox(mona) == {"table": "Seated at your table: \u2068hala\u2069"}
