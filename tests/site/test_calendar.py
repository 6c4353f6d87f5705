import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db.models.signals import post_migrate

from accounts.models import User
from basra_site.web import dates
from games.features.operations import days
from games.models import ClosedMonth
from tests.players.player_pages import texts, visit
from tests.ratings.results import beat, findings, people
from tests.ratings.test_boards import close_months, winners

ROOT = Path(__file__).parents[2]
CAIRO, NEW_YORK = ZoneInfo("Africa/Cairo"), ZoneInfo("America/New_York")
# 00:30 on 1 February in Cairo.
TURN = datetime(2024, 1, 31, 22, 30, tzinfo=UTC)

OWN_DATE_IN_PYTHON = re.compile(
    r"\.date\(\)|\bdate(time)?\.(today|now|combine)\(|\blocal(date|time)\(|\b(Trunc|Extract)([A-Z]\w+)?\(|\.datetimes\("
    r"|_(at|joined|login)(__|\.)(date|day|week|month|year)|\bnow(\(\))?\.(day|month|year|weekday|replace)\b"
    r"|(_at|now|now\(\)):%[^H]|strftime|T00:00|[\"']DATE[\"'(]|SITE_ZONE"
)
# The `date` filter would show a time's day in UTC, so it is given only what is already a day or a month.
OWN_DATE_IN_TEMPLATES = re.compile(r"{% now |(?<!month)(?<!month_before)(?<!\.date)(?<!day_id)\|date\b")
# A backup is named for its moment, and belongs to no day.
MAY_TAKE_DATES = {"basra_site/web/dates.py", "basra_site/settings.py", "basra_site/server/backups/taking.py"}


def test_no_other_code_takes_a_date_from_a_time():
    code = [path for top in ("accounts", "basra_site", "games") for path in (ROOT / top).rglob("*.py")]
    searches = [(path, OWN_DATE_IN_PYTHON) for path in code if "migrations" not in path.parts]
    searches += [(path, OWN_DATE_IN_TEMPLATES) for path in (ROOT / "templates").rglob("*.html")]
    searches += [(path, OWN_DATE_IN_PYTHON) for path in (ROOT / "templates").rglob("*.jinja")]
    found = {
        path.relative_to(ROOT).as_posix(): match[0]
        for path, pattern in searches
        if (match := pattern.search(path.read_text(encoding="utf-8")))
    }
    assert found.keys() == MAY_TAKE_DATES, found


@pytest.fixture
def move_to(settings, db):
    def restart_in(zone, now):
        settings.SITE_ZONE = zone
        games = apps.get_app_config("games")
        with time_machine.travel(now):
            post_migrate.send(games, app_config=games, verbosity=0, interactive=False, using="default")

    return restart_in


def test_a_match_at_half_past_midnight_on_the_first_is_in_the_new_month(move_to):
    move_to(CAIRO, TURN)
    mona, sami, hala = people("mona sami hala")
    beat(hala, sami, when=TURN - timedelta(hours=1))
    beat(mona, sami, when=TURN)
    close_months(TURN)
    with time_machine.travel(TURN):
        page = visit("/leaderboard/", period="month")
    assert texts(page, "#board .person, #board .gain") == ["mona", "+19"]
    assert winners() == {"2024-01": ["1 hala +20"]} and not findings()


def test_stored_months_follow_a_change_of_zone_either_way(move_to, settings, capsys):
    mona, sami, hala, omar = people("mona sami hala omar")
    beat(hala, omar, when=TURN - timedelta(days=3))
    beat(mona, sami, when=TURN)
    now = TURN + timedelta(hours=3)
    close_months(now)
    in_utc = winners()
    assert [len(podium) for podium in in_utc.values()] == [2]

    settings.SITE_ZONE = CAIRO
    with pytest.raises(CommandError):
        # It misses these matches' moves, and nothing else.
        call_command("audit")
    assert "rating" not in capsys.readouterr().out
    move_to(CAIRO, now)
    assert winners() == {"2024-01": ["1 hala +20"]} and not findings()
    assert mona.ratings.values_list("month", "month_gain").get() == (date(2024, 2, 1), 20)

    move_to(UTC, now)
    assert winners() == in_utc and not findings()

    # There, January is not over yet.
    move_to(NEW_YORK, now)
    assert not winners() and not ClosedMonth.objects.exists() and not findings()
    close_months(now + timedelta(days=1))
    assert winners() == in_utc


def test_stored_days_follow_a_change_of_zone_and_keep_what_was_erased(move_to):
    for name, when in (("early", TURN - timedelta(hours=1)), ("late", TURN), ("erased", TURN - timedelta(hours=5))):
        User.objects.create(username=name, date_joined=when)
    now = TURN + timedelta(days=2)

    def sign_ups():
        return {day.date: day.sign_ups for day in days.latest_days(5, now) if day.sign_ups}

    assert sign_ups() == {date(2024, 1, 31): 3}
    User.objects.filter(username="erased").delete()
    move_to(CAIRO, now)
    assert sign_ups() == {date(2024, 1, 31): 2, date(2024, 2, 1): 1}


@pytest.mark.parametrize("day", [date(2024, 1, 31), date(2024, 4, 25), date(2024, 4, 26), date(2024, 10, 31)])
def test_the_database_turns_the_day_at_the_same_moment_even_when_the_clocks_change(day, settings, db):
    settings.SITE_ZONE = CAIRO
    moments = [dates.start_of(day), dates.end_of(day) - timedelta.resolution, dates.end_of(day)]
    for name, moment in zip(("first", "last", "next"), moments, strict=True):
        User.objects.create(username=name, date_joined=moment)
    column = dates.date_in_query("date_joined", day, day + dates.ONE_DAY)
    found = list(User.objects.order_by("id").values_list(column, flat=True))
    assert found == [dates.site_date(moment) for moment in moments] == [day, day, day + dates.ONE_DAY]
