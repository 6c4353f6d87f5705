import uuid
from datetime import timedelta

import pytest
from django.utils import timezone

from games.features.notices import tracking
from games.features.notices.models import Notice
from games.models import Match, Process
from games.services.audit.matches import audit_match
from games.services.clocks import outages
from games.services.clocks.abandoned import end_abandoned_matches
from games.services.lobby.quick_match import seek
from games.services.matches import leaving, waiting
from games.services.matches.loading import load
from tests.social.pages import browser_of, notices, page, path_of, post, table_at
from tests.stories import connect, dealt, play_on, run_clock

DAY = timedelta(days=1)


def slow(host, *guests, days=1, **fields):
    """Each person comes alone, and leaves."""
    table = table_at(post(host, "/play/new/", days=days, players=1 + len(guests), **fields))
    for number, user in enumerate((host, *guests)):
        post(user, path_of(table) + "join/")
        connect(table, user)
        waiting.add_seed(table.id, user.pk, f"{number:032x}")
        table = connect(table, user, 0)
    return table


@pytest.mark.parametrize("days", [1, 3])
def test_it_is_dealt_with_nobody_waiting_and_holds_nobody_up(mona, sami, hala, days):
    table = slow(mona, sami, days=days, rated="on")
    match = Match.objects.get()
    assert (match.status, match.rated, match.target, match.due_at - match.started_at) == (
        "playing",
        False,
        0,
        days * DAY,
    )
    assert all(table.shuffle.seeds)
    assert (notices(mona), notices(sami)) == (["turn"], [])
    assert not Notice.objects.get().quiet
    assert post(sami, path_of(table) + "claim/", seat=0).status_code == 409
    assert not page(sami, path_of(table)).css("#claim, #live-match")
    end_abandoned_matches(timezone.now() + 5 * DAY)
    assert load(table.id).info.status == "playing"
    seek(mona, "classic")
    assert seek(hala, "classic").match.origin == "quick"
    assert audit_match(table.id)[1] == []


def test_its_options(mona):
    assert table_at(post(mona, "/play/new/", days=3, target=101)).info.rules.target == 101
    assert post(mona, "/play/new/", days=2).status_code == 400
    assert (
        page(mona, "/play/new/?days=1&target=101&shown_target=101").css_first("[name=target][checked]").id == "target-0"
    )


def test_it_waits_a_little_for_the_seed_of_someone_whose_page_is_loading(mona, sami):
    table = table_at(post(mona, "/play/new/", days=1))
    post(sami, path_of(table) + "join/")
    assert load(table.id).info.status == "waiting"
    assert run_clock(table).info.status == "playing"


def test_a_turn_notice_follows_the_turn_and_the_page(mona, sami):
    table = connect(slow(mona, sami), mona)
    assert notices(mona) == []
    table = play_on(table, 1)
    assert notices(sami) == ["turn"]
    connect(table, sami)
    assert notices(sami) == []
    connect(table, sami, 0)
    assert notices(sami) == ["turn"]
    leaving.resign(table.id, mona.pk)
    assert (notices(mona), notices(sami)) == ([], ["result"])


def test_bots_with_no_clock_call_nobody_back(mona):
    connect(dealt(mona, bots="easy", pace=0), mona, 0)
    assert notices(mona) == []


def test_one_reminder_comes_before_time_runs_out(mona, sami):
    table = slow(mona, sami)
    tracking.remind(table.due_at - timedelta(hours=7))
    assert not Notice.objects.get().urgent
    tracking.remind(table.due_at - timedelta(hours=5))
    first = Notice.objects.get(user=mona, urgent=True)
    tracking.remind(table.due_at - timedelta(hours=1))
    assert Notice.objects.get() == first
    assert "running out" in page(mona, "/inbox/").css_first('[data-notice="turn"]').text()
    assert run_clock(table).ply == 1
    assert (notices(mona), notices(sami)) == (["timeout"], ["turn"])


@pytest.mark.parametrize("stops_cleanly", [True, False])
def test_a_restart_gives_back_the_time_lost_once(mona, sami, stops_cleanly):
    table, lost = slow(mona, sami), timedelta(hours=2)
    Match.objects.update(due_at=table.due_at - timedelta(hours=20))
    old = Process.objects.create(id=uuid.uuid4(), beat_at=timezone.now() - lost)
    if stops_cleanly:
        outages.retire(old.id)
    for _ in range(2):
        outages.beat(uuid.uuid4())
    given = load(table.id).due_at - (table.due_at - timedelta(hours=20))
    assert lost <= given < lost + timedelta(minutes=1)


def test_a_process_that_joins_a_running_site_gives_nothing(mona, sami):
    table = slow(mona, sami)
    Process.objects.create(id=uuid.uuid4(), beat_at=timezone.now() + timedelta(minutes=1))
    outages.beat(uuid.uuid4())
    assert load(table.id).due_at == table.due_at


def test_on_returning_the_missed_moves_are_shown(mona, sami, hala):
    table = play_on(slow(mona, sami, hala), 3)

    def shown():
        return [move.attributes["aria-label"] for move in page(mona, path_of(table)).css("#since li > span")]

    assert [("سامي" in words, "hala" in words) for words in shown()] == [(True, False), (False, True)]
    table = play_on(run_clock(table), 2)
    assert ["time ran out" in words for words in shown()] == [False, False, True, False, False]
    assert len(page(mona, path_of(table)).css("#since .by-clock")) == 1
    table = play_on(table, 1)
    assert shown() == []


def test_one_tap_goes_to_the_most_urgent_table(mona, sami):
    later, sooner, theirs = slow(mona, sami, days=3), slow(mona, sami), slow(sami, mona)
    assert len(page(mona, "/").css('#own-tables [data-turn="own"]')) == 2
    assert page(mona, path_of(theirs)).css_first("#next-table").attributes["href"] == "/play/next/"
    for table in (sooner, later):
        assert browser_of(mona).get("/play/next/")["Location"] == path_of(table)
        play_on(table, 1)
    assert browser_of(mona).get("/play/next/")["Location"] == "/"


def test_its_rematch_is_slow_and_waits(mona, sami):
    table = leaving.resign(slow(mona, sami, days=3).id, mona.pk)
    again = table_at(post(mona, path_of(table) + "rematch/"))
    assert again.info.days == 3 and again.due_at > timezone.now() + DAY
    dealt(mona, sami)
    assert "rematch" in notices(sami)


def test_choosing_days_makes_the_table_link_only_until_the_host_says_otherwise(mona):
    for shown, is_private in (("0", True), ("1", False)):
        box = page(mona, f"/play/new/?days=1&shown_days={shown}").css_first("#private")
        assert ("checked" in box.attributes) == is_private
