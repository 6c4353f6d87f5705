"""The evening cup, with time passed in. The bots' core counts as missing, except where a test says otherwise."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.utils import timezone

from basra_site.config import environment
from games.bots import readiness
from games.features.notices.models import Notice
from games.features.tournaments import cup, progress, schedule
from games.features.tournaments.models import Entrant, Game, Pairing, Tournament
from games.models import Analysis, Match
from games.services.clocks import deadlines
from games.services.matches import leaving, waiting
from games.services.workers.pool import Core, workers
from tests.social.pages import browser_of, notices, page, post
from tests.stories import connect
from tests.tournaments.events import people

NOON, TODAY = datetime(2030, 4, 20, 12, tzinfo=UTC), "/t/cup20300420/"


@pytest.fixture
def wait(db, settings, monkeypatch):
    """Lets time pass with no server, and then runs the jobs twice, as two processes would."""
    settings.CUP_TIME, settings.TEMPO = time(21), 0
    monkeypatch.setattr(workers, "trouble", Core.MISSING)
    with time_machine.travel(NOON, tick=False) as clock:

        def pass_time(**length):
            clock.shift(timedelta(**length))
            for job in (schedule.keep_time, cup.keep_going) * 2:
                job(timezone.now())
            while due := progress.due(timezone.now()):
                progress.step(due[0], timezone.now())

        pass_time()
        yield pass_time


@pytest.fixture
def with_core(wait, monkeypatch):
    monkeypatch.setattr(readiness, "is_installed", lambda: True)
    monkeypatch.setattr(workers, "trouble", None)


def today():
    return Tournament.objects.get(cup_day=date(2030, 4, 20))


def cups():
    return [(one.status, f"{one.starts_at:%d %H:%M}") for one in Tournament.objects.order_by("cup_day")]


def enter(user):
    form = page(user, "/").css_first("#evening-cup form")
    assert post(user, form.attributes["action"]).status_code == 302


def let_regulars_play(wait):
    """Until only people are waited for. The clock stands still, so this would not end if a regular paused."""
    while due := Match.objects.filter(due_at__lte=timezone.now()).first():
        while Match.objects.filter(pk=due.pk, due_at__lte=timezone.now()).exists():
            deadlines.act(due.pk, timezone.now())
        wait()


def table_of(user):
    return Match.objects.get(seats__user=user, ended_at=None)


def sit(user):
    match = table_of(user)
    connect(match, user)
    return waiting.add_seed(match.pk, user.pk, "0" * 32)


def test_one_person_enters_with_a_tap_and_the_regulars_play_it_to_the_end(wait, mona, settings):
    settings.SITE_PRESET, settings.AUTO_ANALYSIS = "egyptian", True
    enter(mona)
    assert page(mona, "/").css_first("#evening-cup [data-entered]")
    wait(hours=8, minutes=50)
    assert notices(mona) == ["tournament_soon"]
    wait(minutes=10)
    assert cups() == [("playing", "20 21:00"), ("open", "21 21:00")]
    assert Entrant.objects.count() == 6
    let_regulars_play(wait)
    # As the top seed she had a bye.
    assert (today().round, notices(mona)) == (2, ["tournament"])
    assert browser_of(mona).get("/cup/")["Location"] == TODAY
    heading = page(mona, table_of(mona).get_absolute_url()).css_first("h1 .event")
    assert heading.text() == "The evening cup · Semi-finals"
    leaving.resign(sit(mona).id, mona.pk)
    wait()
    assert browser_of(mona).get("/cup/")["Location"] == "/t/cup20300421/"
    let_regulars_play(wait)

    assert today().status == "finished" and today().entrants.get(place=1).regular
    played = Game.objects.order_by("pairing__round", "match").values_list("pairing__round", "match__target")
    assert {target for number, target in played if number < 3} == {0} and (3, 101) in played
    assert set(Match.objects.values_list("preset", "rated", "status")) == {("egyptian", False, "finished")}
    theirs = Match.objects.exclude(seats__user=mona)
    assert all(match.moves.count() >= 48 for match in theirs) and not Analysis.objects.filter(match__in=theirs)
    call_command("audit")
    address = theirs.first().get_absolute_url()
    for path in (address, address + "review/", address + "record.json", TODAY, TODAY + "screen/", "/tournaments/"):
        assert browser_of(None).get(path).status_code == 200
    assert "Bots played out the rest" not in page(None, address).text()
    assert "1 person took part" in page(None, "/u/mona/").css_first('#trophies [data-place="3"]').text()
    assert "In a tournament" in page(mona, "/u/mona/").css_first("li.match .about").text()


def test_a_trophy_does_not_count_someone_who_never_came(wait, mona, sami):
    for player in (mona, sami):
        enter(player)
    wait(hours=9)
    post(sami, TODAY + "withdraw/")
    let_regulars_play(wait)
    leaving.resign(sit(mona).id, mona.pk)
    wait()
    # As if it had been played to its end.
    today().entrants.update(place=5)
    today().entrants.filter(user=mona).update(place=3, on_podium=True)
    assert "1 person took part" in page(None, "/u/mona/").css_first("#trophies").text()


@pytest.mark.parametrize("came", [False, True])
def test_a_trophy_shows_though_its_holder_played_no_match(wait, mona, came):
    enter(mona)
    wait(hours=9)
    post(mona, TODAY + "withdraw/")
    own = today().entrants.get(user=mona)
    today().entrants.update(place=5)
    today().entrants.filter(pk=own.pk).update(place=3, on_podium=True)
    Pairing.objects.filter(first=own).update(came=[came, not came])
    shown = page(None, "/u/mona/").css_first("#trophies").text()
    assert "Place 3" in shown and ("1 person took part" in shown, "took part" in shown) == (came, came)


@pytest.mark.parametrize(("entering", "regulars"), [(1, 7), (3, 5), (9, 0)])
def test_regulars_fill_it_to_eight(wait, with_core, entering, regulars):
    for player in people(entering):
        post(player, TODAY + "join/")
    wait(hours=9)
    seated = [one.regular for one in today().entrants.exclude(regular="")]
    assert len(seated) == len(set(seated)) == regulars and today().round == 1


def test_regulars_who_need_a_core_that_is_lost_forfeit_and_the_cup_goes_on(wait, with_core, mona, monkeypatch):
    enter(mona)
    wait(hours=9)
    monkeypatch.setattr(workers, "trouble", Core.FAILED)
    wait()
    searching = today().entrants.filter(regular__in=("nidal", "fathy", "nawal", "sayed"))
    assert searching and all(one.removed for one in searching)
    assert not Match.objects.filter(ended_at=None, seats__bot__in=searching.values("regular")).exists()


@pytest.mark.parametrize("withdraws", [False, True])
def test_one_that_no_person_enters_leaves_no_trace(wait, mona, withdraws):
    if withdraws:
        enter(mona)
        wait(hours=8, minutes=55)
        post(mona, TODAY + "withdraw/")
    wait(hours=9)
    assert cups() == [("open", "21 21:00")]
    assert not (Entrant.objects.exists() or Match.objects.exists() or Notice.objects.exists())
    for answer in (browser_of(mona).get(TODAY, follow=True), browser_of(mona).post(TODAY + "join/", follow=True)):
        assert (answer.status_code, answer.redirect_chain[-1][0]) == (200, "/t/cup20300421/")


def test_it_begins_late_after_a_short_outage(wait, mona):
    enter(mona)
    wait(hours=9, minutes=29)
    assert today().status == "playing"


def test_after_a_days_outage_it_is_called_off_and_the_next_is_open(wait, mona):
    enter(mona)
    wait(hours=34)
    assert cups() == [("cancelled", "20 21:00"), ("open", "22 21:00")]
    assert notices(mona) == ["tournament_cancelled"] and not Match.objects.exists()


@pytest.mark.parametrize(
    ("setting", "value", "expected", "news"),
    [
        ("CUP_TIME", time(19), [("open", "20 19:00")], ["tournament_moved"]),
        ("CUP_TIME", time(9), [("open", "20 21:00"), ("open", "21 09:00")], []),
        ("SITE_ZONE", ZoneInfo("Africa/Cairo"), [("open", "20 19:00")], ["tournament_moved"]),
        ("CUP_TIME", None, [("cancelled", "20 21:00")], ["tournament_cancelled"]),
    ],
)
def test_an_entered_cup_follows_a_change_of_settings(wait, mona, settings, setting, value, expected, news):
    enter(mona)
    setattr(settings, setting, value)
    wait()
    assert (cups(), notices(mona)) == (expected, news)


def test_a_later_hour_gives_a_day_no_second_cup(wait, mona, settings):
    enter(mona)
    wait(hours=9)
    settings.CUP_TIME = time(23)
    wait(hours=2)
    assert cups() == [("playing", "20 21:00"), ("open", "21 23:00")]


def test_with_the_cup_off_no_page_offers_one(wait, mona, settings):
    settings.CUP_TIME = None
    wait()
    assert cups() == [] and not page(mona, "/").css("#evening-cup")
    assert browser_of(mona).get("/cup/")["Location"] == "/tournaments/"


@pytest.mark.parametrize(
    ("hour", "days", "starts"),
    [
        (time(21), 5, ["25 19:00", "26 18:00", "27 18:00"]),
        # Cairo's clocks skip from 00:00 to 01:00 on 26 April, and go back from 24:00 to 23:00 on 31 October.
        (time(0, 30), 4, ["24 22:30", "25 22:30", "26 21:30"]),
        (time(23, 30), 193, ["30 20:30", "31 20:30", "01 21:30"]),
    ],
)
def test_each_day_has_one_across_summer_time(wait, settings, hour, days, starts):
    settings.CUP_TIME, settings.SITE_ZONE = hour, ZoneInfo("Africa/Cairo")
    wait(days=days)
    for start in starts:
        assert cups() == [("open", start)]
        wait(seconds=(Tournament.objects.get().starts_at - timezone.now()).total_seconds())


def test_nobody_runs_it(wait, mona):
    assert not page(None, TODAY).css("#start, #to-entrants")
    for action in ("start/", "cancel/", "time/", "entrants/"):
        assert post(mona, TODAY + action).status_code == 403


def test_a_visitor_signs_up_and_is_entered(wait, client):
    address = page(None, "/").css_first('#evening-cup [data-action="enter-cup"]').attributes["href"]
    password = "seven-of-diamonds"
    client.post(address, {"username": "nour", "password1": password, "password2": password})
    assert [str(one) for one in today().entrants.all()] == ["nour"]


@pytest.mark.parametrize("typed", ["9pm", "24:00", "21", "21:60"])
def test_a_bad_hour_stops_the_start(monkeypatch, typed):
    monkeypatch.setenv("BASRA_CUP_TIME", typed)
    with pytest.raises(ImproperlyConfigured, match=f"BASRA_CUP_TIME is '{typed}'"):
        environment.hour("BASRA_CUP_TIME", default="21:00")
