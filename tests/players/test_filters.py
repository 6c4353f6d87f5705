"""Finding a match again: by its day, its basras, its partner and the rest."""

from datetime import UTC, datetime, timedelta
from importlib import import_module
from urllib.parse import parse_qsl, urlsplit
from zoneinfo import ZoneInfo

import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from games.engine.errors import BasraError
from games.models import EndReason, Seat
from games.services.matches.ending import end_match
from games.services.matches.highlights import seats_without_highlights
from games.services.ratings.first_wins import undated_rivalries
from games.views.players import history
from games.views.players.filters import Filters
from tests.players.player_pages import placed, profile, reviews, texts, words
from tests.stories import dealt, finished, person

pytestmark = pytest.mark.django_db


def test_both_days_are_included_and_turn_in_the_sites_zone(mona, sami, settings):
    settings.SITE_ZONE = ZoneInfo("Africa/Cairo")
    midnight, second = datetime(2026, 1, 31, 22, tzinfo=UTC), timedelta(seconds=1)
    times = [midnight - second, midnight, midnight + timedelta(days=1) - second, midnight + timedelta(days=1)]
    january, first, last, later = (placed(mona, sami, ended=time).code for time in times)

    def listed(**filters):
        return reviews(profile(mona, **filters))

    assert listed(since="2026-02-01", until="2026-02-01") == [last, first]
    assert listed(since="٢٠٢٦-٠٢-٠١", until=" \u200f۲۰۲۶/۲/۱") == [last, first]
    assert listed(until="2026-01-31") == [january]
    assert listed(since="2026-02-02") == [later]
    assert len(listed(since="0001-01-01", until="9999-12-31")) == 4


def test_basras_partner_rated_and_a_regular(mona, sami, hala, omar):
    three, none = placed(mona, sami).code, placed(sami, mona).code
    with_sami = placed(hala, mona, omar, sami, teams=True, places=[1, 2, 1, 2]).code
    with_other_sami = placed(mona, sami, person("سامي حداد"), omar, teams=True, places=[2, 1, 2, 1]).code
    with_fathy = placed(mona, "easy", "fathy", "easy", teams=True, places=[1, 2, 1, 2]).code
    against_fathy = placed("fathy", hala, mona, omar).code

    def listed(**filters):
        return reviews(profile(mona, **filters))

    assert listed(min_basras="3") == listed(min_basras="٣") == [with_fathy, three]
    assert listed(min_basras="4") == listed(partner="hala") == listed(partner="mona") == []
    assert listed(partner="سامى") == [with_sami]
    assert listed(partner="سام") == [with_other_sami, with_sami]
    assert listed(partner="fathy") == listed(partner="عم فتحي") == [with_fathy]
    assert listed(opponent="fathy") == listed(opponent="Am Fathy") == [against_fathy]
    assert listed(opponent="سامي", min_basras="1") == [three]
    unrated = listed(min_basras="0")
    rated = finished(mona, sami, rated=True).code
    assert listed(rated="1") == listed(rated="on") == [rated]
    assert listed(rated="0") == unrated and none in unrated


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"since": "2026-02-30"}, "2026-02-30"),
        ({"until": "yesterday\0"}, "yesterday"),
        ({"since": "2026-02-02", "until": "2026-02-01"}, "before the first"),
        ({"min_basras": "-1"}, "whole number"),
        ({"min_basras": "9" * 5000}, "whole number"),
        ({"rated": "<b>maybe"}, "<b>maybe"),
        ({"q": "a" * 151}, "150"),
    ],
    ids=lambda case: ascii(case)[:20],
)
def test_bad_input_is_refused_with_its_cause(client, mona, sami, query, cause):
    placed(mona, sami)
    client.force_login(mona)

    response, download = client.get("/u/mona/", query), client.get("/export/matches.csv", query)

    page = LexborHTMLParser(response.text)
    assert response.status_code == download.status_code == 400
    assert cause in words(page.css_first("#filter-error")) and not reviews(page)


def test_the_upgrade_copies_what_an_ending_writes(mona, sami):
    finished(mona, sami, rated=True)
    finished(mona, bots="easy")
    end_match(dealt(mona, bots="medium"), EndReason.UNPLAYED, timezone.now())
    placed(mona, "easy", "fathy", "hard", teams=True, places=[1, 2, 1, 2])
    placed("fathy", mona, "fathy")
    copies = Seat.objects.order_by("id").values_list("rated", "in_team", "bots_against")
    written = list(copies)
    Seat.objects.update(rated=None, in_team=None, bots_against="")

    import_module("games.migrations.0035_copy_what_histories_filter_by").copy_from_matches(apps, None)

    assert list(copies.all()) == written
    assert [bots for _, _, bots in written if bots] == ["<easy>", "<medium>", "<easy><hard>", "<fathy>"]


def query_of(link):
    return dict(parse_qsl(urlsplit(link.attributes["href"]).query))


def test_two_taps_find_last_weeks_match_with_three_basras_and_paging_keeps_them(mona, sami, monkeypatch):
    monkeypatch.setattr(history, "PAGE_SIZE", 1)
    now = timezone.now()
    placed(mona, sami, ended=now - timedelta(days=30))
    wanted = [placed(mona, sami, ended=now - timedelta(days=days)).code for days in (13, 7)]
    placed(sami, mona)

    page = profile(mona, mona)
    for field in ("since", "min_basras"):
        page = profile(mona, mona, **query_of(page.css_first(f"[data-filter={field}]")))
    following = profile(mona, mona, **query_of(page.css_first("#next-page")))

    assert reviews(following) + reviews(page) == wanted and not following.css("#next-page")
    assert texts(following, ".chips [aria-current]") == ["3+ basras", "Last 2 weeks"]
    assert query_of(following.css_first("[data-filter=since]")) == {"min_basras": "3"}


def test_every_filter_that_is_set_is_in_sight_and_in_the_form(mona, sami):
    placed(mona, sami)
    query = {"result": "win", "preset": "classic", "opponent": "x", "partner": "y", "since": "2020-01-02"}
    query |= {"until": "2020-01-03", "min_basras": "2", "rated": "0", "starred": "1", "q": "z"}

    page = profile(mona, mona, **query)

    assert {chip.attributes["data-filter"] for chip in page.css(".chips [aria-current]")} == query.keys()
    assert query_of(page.css_first("[data-filter=rated]")) | {"rated": "0"} == query
    in_form = [node.attributes["value"] for node in page.css("#filters :is(input, option[selected])")]
    assert sorted(in_form) == sorted(query.values())


def test_a_cursor_reads_on_to_the_end_and_a_false_one_is_refused(mona, sami):
    now = timezone.now()
    codes = [placed(mona, sami, ended=now).code for _ in range(4)][::-1]
    seats = history.history_of(mona, None, Filters())

    first, cursor = seats.read_on("", 2)
    second, end = seats.read_on(cursor, 2)

    assert ([seat.match.code for seat in first + second], end) == (codes, None)
    with pytest.raises(BasraError):
        seats.read_on("x", 2)


def plan_of(read):
    """The steps of the last query that this makes."""
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL plans by statistics, which an empty database lacks")
    statements = []

    def noted(execute, sql, values, *rest):
        statements.append((sql, values))
        return execute(sql, values, *rest)

    with connection.execute_wrapper(noted):
        read()
    with connection.cursor() as cursor:
        cursor.execute(f"EXPLAIN QUERY PLAN {statements[-1][0]}", statements[-1][1])
        return [step[-1] for step in cursor.fetchall()]


@pytest.mark.parametrize(
    ("query", "index"),
    [
        ({"since": "2026-01-01", "until": "2026-01-09"}, "seat_history (user_id=? AND ended_at>? AND ended_at<?)"),
        ({"min_basras": "3", "rated": "0", "result": "win"}, "seat_history (user_id=? AND ended_at>?)"),
        ({"partner": "nobody"}, "seat_history (user_id=? AND ended_at>?)"),
        ({"partner": "سامي", "since": "2020-01-01"}, "(match_id=? AND user_id=?)"),
        ({"opponent": "hala", "min_basras": "3", "since": "2020-01-01"}, "(match_id=? AND user_id=?)"),
        ({"starred": "1", "q": "word", "rated": "1"}, "(match_id=? AND user_id=?)"),
    ],
    ids=lambda case: ",".join(case) if isinstance(case, dict) else "",
)
def test_a_filter_reads_the_historys_index_or_a_shorter_list(mona, sami, hala, omar, query, index):
    placed(mona, hala, sami, omar, teams=True, places=[1, 2, 1, 2])
    placed(mona, omar)
    seats = history.history_of(mona, mona.pk, Filters.read(query, is_own=True))

    plan = plan_of(lambda: seats.read_on("", 20))

    (own_seats,) = [step for step in plan if " games_seat " in step]
    assert index in own_seats and not [step for step in plan if step.startswith("SCAN")], plan


def test_the_index_holds_every_column_that_those_filters_read(mona):
    query = {"preset": "classic", "min_basras": "3", "rated": "1", "since": "2020-01-01", "opponent": "fathy"}
    # The filters by result and partner go on to other tables, but only for the seats that these columns let through.
    seats = history.history_of(mona, mona.pk, Filters.read(query)).rows.filter(result="win", in_team=True)

    assert "COVERING INDEX seat_history" in plan_of(seats.count)[0]


def test_the_jobs_for_older_matches_read_only_what_is_left_to_do():
    assert "seat_to_replay" in plan_of(lambda: list(seats_without_highlights()[:1]))[0]
    assert "rivalry_to_date" in plan_of(lambda: list(undated_rivalries()[:1]))[0]


def test_a_page_of_rows_replays_nothing(client, mona, sami):
    finished(mona, sami)
    with CaptureQueriesContext(connection) as made:
        assert client.get("/u/mona/").status_code == 200
    assert not [query for query in made if "games_move" in query["sql"] or "games_round" in query["sql"]]
