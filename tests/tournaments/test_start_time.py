"""A tournament that begins by itself, its reminder and calendar file, and the public list."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from games.features.clubs.models import Club
from games.features.notices.models import Notice
from games.features.tournaments import schedule
from games.features.tournaments.models import Tournament
from tests.clubs.test_clubs import found
from tests.social.pages import browser_of, notices, page, post
from tests.tournaments.events import Event

NOON, EVENING = datetime(2030, 4, 20, 12, tzinfo=UTC), "2030-04-20T19:00"


@pytest.fixture(autouse=True)
def wait():
    """Lets time pass, and then runs the job twice, as two processes would."""
    with time_machine.travel(NOON, tick=False) as clock:

        def pass_time(**length):
            clock.shift(timedelta(**length))
            schedule.keep_time(timezone.now())
            schedule.keep_time(timezone.now())

        yield pass_time


def listed_for(user):
    return [name.text() for name in page(user, "/tournaments/").css("#public-tournaments b")]


def test_it_reminds_once_and_then_begins_by_itself(mona, sami, hala, omar, wait):
    event = Event(mona, sami, hala, starts_at=EVENING)
    wait(hours=6, minutes=49)
    assert notices(sami) == []
    wait(minutes=1)
    assert notices(sami) == notices(mona) == ["tournament_soon"]
    first = set(Notice.objects.values_list("pk", "quiet"))
    event.post("join/", omar)
    assert Notice.objects.get(user=omar).quiet and first < set(Notice.objects.values_list("pk", "quiet"))
    assert not any(quiet for _, quiet in first)
    event.post("withdraw/", omar)
    assert notices(omar) == []
    wait(minutes=9, seconds=59)
    assert event.row.status == "open"
    wait(seconds=1)
    event.tick()
    assert event.latest == [{sami.username: None, hala.username: None}]
    assert (notices(sami), notices(mona)) == (["tournament"], [])


@pytest.mark.parametrize(("entrants", "hours", "news"), [(1, 7, "tournament_too_few"), (2, 31, "tournament_missed")])
def test_one_that_cannot_begin_on_time_waits_for_its_organiser(mona, sami, hala, wait, entrants, hours, news):
    event = Event(mona, *[sami, hala][:entrants], starts_at=EVENING)
    wait(hours=hours)
    assert (event.row.status, event.row.starts_at) == ("open", None)
    assert notices(mona) == notices(sami) == [news]
    event.post("join/", hala)
    assert event.start().row.status == "playing"


def test_rounds_follow_by_themselves_when_it_begins_with_its_organiser_banned(mona, sami, hala, wait):
    event = Event(mona, sami, hala, starts_at=EVENING, manual="on")
    User.objects.filter(pk=mona.pk).update(is_active=False)
    wait(hours=7)
    assert (event.row.status, event.row.manual) == ("playing", False)


@pytest.mark.parametrize(
    ("fields", "in_utc"),
    [
        ({"starts_at": "2030-04-20T21:00"}, "2030-04-20T19:00"),
        ({"starts_at": "2030-05-20T21:00"}, "2030-05-20T18:00"),
        ({"starts_at": "2030-04-20T21:00", "utc_offset": -420}, "2030-04-21T04:00"),
        ({"starts_at": "2030-04-20T21:00", "utc_offset": 0}, "2030-04-20T21:00"),
        ({"starts_at": "2030-04-20 21:00+05:30", "utc_offset": 60}, "2030-04-20T15:30"),
    ],
)
def test_a_time_is_in_the_senders_zone_or_else_the_sites(mona, settings, fields, in_utc):
    settings.SITE_ZONE = ZoneInfo("Africa/Cairo")
    shown = page(None, Event(mona, **fields).path).css_first("#starts time")
    assert shown.attributes["datetime"] == f"{in_utc}:00+00:00"


@pytest.mark.parametrize(
    "typed",
    ["tonight", "2030-04-21", "2030-04-20T13:59", "2032-01-01T00:00", "0001-01-01T00:00+14:00", "2030-04-26T00:30"],
)
def test_a_time_that_is_unclear_past_far_off_or_skipped_is_refused(mona, settings, typed):
    settings.SITE_ZONE = ZoneInfo("Africa/Cairo")
    answer = post(mona, "/tournaments/new/", name="Cup", starts_at=typed)
    assert answer.status_code == 400 and "Starts by itself at: " in answer.text
    assert not Tournament.objects.exists()


def test_only_its_organiser_moves_it_and_never_from_an_old_form(mona, sami, hala, wait):
    event = Event(mona, sami, hala, starts_at=EVENING)
    seen = page(mona, event.path + "time/").css_first("[name=seen]").attributes["value"]
    wait(hours=6, minutes=55)
    assert event.post("time/", sami, starts_at="2030-04-20T22:00").status_code == 403
    assert event.post("time/", starts_at="2030-04-20T20:00", seen=seen).status_code == 302
    assert event.post("time/", starts_at="2030-04-20T22:00", seen=seen).status_code == 409
    assert notices(sami) == ["tournament_moved"]
    wait(minutes=55)
    assert notices(sami) == ["tournament_moved", "tournament_soon"] and event.row.status == "open"
    event.start()
    assert event.post("time/", starts_at="2030-04-20T22:00").status_code == 409
    assert event.post("time/", public="on").status_code == 302 and listed_for(None) == ["Cup"]


def test_the_calendar_file_holds_the_time_and_any_name_as_text(mona):
    name = "كأس رمضان؛ الكبرى, لرواد قهوة الحرية; في باب اللوق \\ 2030"
    event = Event(mona, name=name, starts_at=EVENING)
    answer = browser_of(None).get(event.path + "calendar.ics")
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    assert max(len(line.decode().encode()) for line in answer.content.split(b"\r\n")) <= 75
    lines = answer.text.replace("\r\n ", "").split("\r\n")
    escaped = r"كأس رمضان؛ الكبرى\, لرواد قهوة الحرية\; في باب اللوق \\ 2030"
    assert {"DTSTART:20300420T190000Z", "TRIGGER:-PT10M", f"SUMMARY:{escaped}"} <= set(lines)
    event.post("cancel/")
    assert "STATUS:CANCELLED" in browser_of(None).get(event.path + "calendar.ics").text
    assert browser_of(None).get(Event(mona).path + "calendar.ics").status_code == 409


def test_the_public_list_follows_from_todays_facts(mona, sami, hala, wait):
    club = found(mona)
    Event(mona, name="By link")
    Event(mona, name="Cancelled", public="on").post("cancel/")
    at_club = Event(mona, name="At the club", public="on", club=club.split("/")[2], starts_at="2030-05-20T20:00")
    Event(sami, name="Open", public="on")
    assert listed_for(None) == listed_for(hala) == ["At the club", "Open"]
    post(sami, f"/u/{hala.username}/block/")
    assert listed_for(hala) == ["At the club"]
    wait(days=8)
    assert listed_for(None) == ["At the club"]
    Club.objects.update(private=True)
    assert listed_for(None) == [] and browser_of(hala).get(at_club.path + "calendar.ics").status_code == 403


@pytest.mark.parametrize(("chosen", "target"), [({}, "To 61"), ({"target": "0"}, "One round")])
def test_it_is_played_as_the_form_showed_at_a_club_with_its_own_length(mona, chosen, target):
    club = found(mona)
    post(mona, club + "rules/", preset="classic", own_target=61, jokers=2)
    form = page(mona, "/tournaments/new/?club=" + club.split("/")[2]).css_first("main form")
    inputs = form.css("input[checked], input:not([type=radio]):not([type=checkbox])")
    fields = {one.attributes["name"]: one.attributes.get("value") or "" for one in inputs}
    made = post(mona, "/tournaments/new/", **fields | {"name": "Cup"} | chosen)
    assert {target, "2 jokers"} <= {tag.text() for tag in page(mona, made["Location"]).css(".tag")}
