import random
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.utils import timezone

from accounts.deletion import delete_account
from accounts.models import User
from games.features.operations import days
from games.features.operations.charts import chart_of
from games.features.operations.models import Day
from games.models import Match, Seat
from games.services.ratings.voiding import void_match
from tests.pages import dom
from tests.players.player_pages import placed
from tests.ratings.results import beat
from tests.stories import finished, seated

START = datetime(2026, 3, 1, tzinfo=UTC)
PAGE = "/admin/operations/day/"


def at(day, hours=12):
    return START + timedelta(days=day, hours=hours)


def opened(*people):
    rules = {"preset": "classic", "players": 2, "teams": False, "jokers": 0, "target": 0, "pace": 0}
    match = Match.objects.create(**rules, listed=True, wants_rated=False, status="playing")
    Seat.objects.bulk_create(Seat(match=match, index=index, user=user) for index, user in enumerate(people))
    return match


def end(match, when, aborted=False):
    Match.objects.filter(pk=match.pk).update(status="aborted" if aborted else "finished", ended_at=when)
    match.seats.update(ended_at=when, result="aborted" if aborted else "draw")


def totals(count, now):
    return [(day.players, day.sign_ups, day.matches) for day in days.latest_days(count, now)]


def test_a_day_counts_people_once_and_leaves_out_bots_and_aborted_matches(db):
    mona, sami, hala = (User.objects.create(username=name, date_joined=at(0)) for name in ("mona", "sami", "hala"))
    guest = User.objects.create(username="guest.1", guest_name="Layla", date_joined=at(0))
    end(opened(mona, sami), at(0))
    end(opened(mona, guest), at(1, 0) - timedelta.resolution)
    end(opened(hala, sami), at(0), aborted=True)
    end(opened(mona, None), at(1, 0))
    end(opened(hala, sami), at(3, 1))
    opened(mona, hala)
    assert totals(5, at(3)) == [(0, 0, 0), (3, 3, 2), (1, 0, 1), (0, 0, 0), (2, 0, 1)]


def test_counting_as_the_days_pass_agrees_with_a_plain_count_however_long_matches_last(db):
    chance = random.Random(15)
    people = [User.objects.create(username=f"player{'abcdef'[n]}", date_joined=at(-40)) for n in range(6)]
    playing, matches, players = [], Counter(), defaultdict(set)
    for step in range(60):
        now = at(0, step * 4)
        pair = chance.sample(people, 2)
        playing.append((opened(*pair), pair))
        for match, pair in [one for one in playing if chance.random() < 0.15]:
            playing.remove((match, pair))
            end(match, now)
            matches[step // 6] += 1
            players[step // 6].update(pair)
        if chance.random() < 0.3:
            days.store_ended_days(now)
    assert any(Day.objects.values_list("unended_match_ids", flat=True))
    assert totals(10, now) == [(len(players[day]), 0, matches[day]) for day in range(10)]


def test_a_match_that_commits_just_after_midnight_still_counts_for_its_day(mona):
    match = opened(mona, None)
    days.store_ended_days(at(1, 0) + timedelta(seconds=1))
    end(match, at(1, 0) - timedelta(seconds=1))
    assert totals(2, at(1)) == [(1, 0, 1), (0, 0, 0)]


def test_a_stored_day_is_not_read_again_and_outlasts_a_deleted_account(db):
    mona = User.objects.create(username="mona", date_joined=at(0))
    old = opened(mona, None)
    end(old, at(0))
    days.store_ended_days(at(1))
    delete_account(mona)
    # If the page still read this match, it would count for today as well.
    end(old, at(1))
    assert totals(2, at(1)) == [(1, 1, 1), (0, 0, 0)]


def test_two_processes_that_store_the_same_days_leave_one_copy(mona, monkeypatch):
    end(opened(mona, None), at(0))
    count_after = days._count_after

    def overtaken(*arguments):
        monkeypatch.undo()
        days.store_ended_days(at(2))
        return count_after(*arguments)

    monkeypatch.setattr(days, "_count_after", overtaken)
    days.store_ended_days(at(2))
    assert totals(3, at(2)) == [(1, 0, 1), (0, 0, 0), (0, 0, 0)]


@pytest.mark.parametrize(("highest", "top"), [(0, 2), (2, 2), (3, 4), (11, 20), (12_500, 20_000), (60_001, 80_000)])
def test_the_scale_is_round_and_holds_every_bar(highest, top):
    assert chart_of("matches", [Day(matches=highest)]).scale == (top, top // 2, 0)


def test_bars_are_in_proportion_and_a_quiet_day_is_visible():
    chart = chart_of("matches", [Day(matches=value) for value in (1, 0, 1000, 250)])
    assert [bar[2:] for bar in chart.bars] == [("0.1", "99.0", "1.0"), ("2.1", "0.0", "100.0"), ("3.1", "75.0", "25.0")]


@pytest.mark.parametrize("language", ["en", "ar"])
def test_the_admin_draws_a_real_match_and_gives_its_figures_as_text(operator, mona, sami, language):
    today = finished(mona, sami).ended_at.date()
    User.objects.update(date_joined=timezone.now())
    seated(mona)
    assert dom(operator.get("/admin/")).css_first(f'a[href="{PAGE}"]')
    page = dom(operator.get(PAGE, headers={"Accept-Language": language}))
    rows = [[cell.text() for cell in row.css("th, td")] for row in page.css(".activity tbody tr")]
    assert len(rows) == 30
    assert [str(today), "2", "3", "1"] in rows
    assert [bar.attributes["height"] for bar in page.css(".chart rect")] == ["100.0", "75.0", "50.0"]


@pytest.mark.parametrize(("asked", "shown"), [("365", 365), ("99999999", 30), ("x\0", 30)])
def test_only_the_offered_periods_are_drawn(operator, asked, shown):
    assert len(dom(operator.get(PAGE, {"days": asked})).css(".activity tbody tr")) == shown


def test_the_charts_need_the_permission(client, mona):
    client.force_login(mona)
    assert client.get(PAGE).url.startswith("/admin/login/")
    User.objects.update(is_staff=True)
    assert client.get(PAGE).status_code == 403


@pytest.mark.parametrize("how", ["before the day is stored", "after", "before the upgrade"])
def test_a_void_match_is_in_no_days_totals(mona, sami, hala, how):
    void, _ = beat(mona, sami, when=at(0)), beat(mona, hala, when=at(0))
    if how != "before the day is stored":
        assert totals(2, at(1))[0] == (3, 0, 2)
    if how == "before the upgrade":
        Match.objects.filter(pk=void.pk).update(voided_at=at(1))
        assert list(days.audit())
        import_module("games.features.operations.migrations.0002_without_void_matches").take_out(apps, None)
    else:
        void_match(void.pk, at(1))
    assert totals(2, at(1))[0] == (2, 0, 1) and not list(days.audit())


def test_the_bot_in_a_void_match_was_never_among_the_days_players(mona, sami, hala):
    beat(sami, hala, when=at(0))
    void = placed(mona, "fathy", ended=at(0))
    Match.objects.filter(pk=void.pk).update(rated=True)
    assert totals(2, at(1))[0] == (3, 0, 2)
    void_match(void.pk, at(1))
    assert totals(2, at(1))[0] == (2, 0, 1) and not list(days.audit())


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        ({"matches": 3}, "3 matches, but 1 count"),
        ({"players": 1}, "1 players, but at least 2 count"),
        ({"sign_ups": 0}, "0 sign-ups, but at least 2 count"),
        ({"sign_ups": 5}, "5 sign-ups, but at most 2 count"),
        (None, "0 matches, but 1 count"),
    ],
)
def test_the_audit_names_a_wrong_total_and_a_rebuild_mends_it(mona, sami, damage, finding):
    User.objects.update(date_joined=at(0))
    end(opened(mona, sami), at(0))
    assert totals(3, at(2))[0] == (2, 2, 1) and not list(days.audit())
    day = Day.objects.filter(date=at(0).date())
    day.update(**damage) if damage else day.delete()
    assert f"The activity of 2026-03-01: it has {finding}." in list(days.audit())
    days.rebuild()
    assert totals(3, at(2))[0] == (2, 2, 1) and not list(days.audit())


def test_guests_who_have_signed_in_or_been_cleared_away_are_no_fault(mona):
    User.objects.update(date_joined=at(0))
    guests = [User.objects.create(username=f"guest.{n}", guest_name="Layla", date_joined=at(0)) for n in (1, 2)]
    for user in (mona, *guests):
        end(opened(user, None), at(0))
    assert totals(2, at(1))[0] == (3, 1, 3)
    Seat.objects.filter(user=guests[0]).update(user=mona)
    delete_account(guests[1])
    assert not list(days.audit())
    delete_account(mona)
    assert not list(days.audit())
