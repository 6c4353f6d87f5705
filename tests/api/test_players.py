import json
from datetime import UTC, datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.api import records
from games.features.clubs.models import Club
from games.models import Match
from games.services.matches.leaving import resign
from games.services.ratings.voiding import void_match
from tests.api.copies import copy_matches
from tests.api.described import answer, every, get
from tests.clubs.test_clubs import found, play
from tests.players.player_pages import placed, profile, reviews
from tests.social.pages import post, table_at
from tests.stories import dealt, finished, play_on, run_clock

pytestmark = pytest.mark.django_db

MATCHES, RECORDS = "/api/players/mona/matches", "/api/players/mona/records.ndjson"


def ids(page):
    return [match["id"] for match in every("matches", page)]


def test_every_kind_of_match_is_listed_as_on_the_profile_and_streamed_as_downloaded(
    mona, sami, hala, omar, client, monkeypatch
):
    monkeypatch.setattr(records, "MATCHES_A_CHUNK", 2)
    duel = finished(mona, sami, rated=True)
    void_match(finished(mona, hala, rated=True).pk, timezone.now())
    play_on(resign(play_on(dealt(mona, sami, hala, omar, teams=True, target=0, changes={"basra": 20}), 5).id, hala.pk))
    resign(play_on(dealt(sami, mona, preset="daq-arba"), 5).id, mona.pk)
    resign(play_on(dealt(mona, bots="easy"), 4).id, mona.pk)
    aborted = dealt(sami, mona)
    while not aborted.info.has_ended:
        aborted = run_clock(aborted)
    delete_account(hala)
    dealt(sami, mona)

    listed, page = every("matches", get(MATCHES, limit=4)), profile(mona)

    assert len(listed) == 6 and [one["id"] for one in listed] == reviews(page)
    assert [(one["result"], one["void"]) for one in listed] == [
        ("void", True) if "data-void" in row.attributes else (row.attributes["data-result"], False)
        for row in page.css("li.match")
    ]
    streamed = get(RECORDS)
    assert streamed == [client.get(f"/m/{one['id']}/record.json").json() for one in listed]
    assert "hala" not in json.dumps([listed, streamed]) and answer("/api/players/hala")[0] == 404
    seat, player = duel.seats.get(user=mona), get("/api/players/MONA")
    assert (listed[-1]["points"], listed[-1]["basras"]) == (seat.points, seat.basras)
    assert [side["players"][0]["name"] for side in listed[-1]["sides"]] == ["mona", "سامي"]
    rating = int(page.css_first("[data-pool=duel]").attributes["data-rating"])
    assert player["ratings"]["duel"]["rating"] == rating == 1500 + listed[-1]["rating_change"]
    for total in ("wins", "draws", "losses"):
        assert page.css_first(f"#career [data-stat={total}]").text().strip() == str(player["totals"][total])


def test_the_owners_session_shows_no_more_than_a_visitor_sees(mona, sami, client):
    public = finished(mona, sami)
    finished(mona, sami, listed=False)
    club = found(mona, sami)
    at_club = play(table_at(post(mona, club + "play/", target=0, rated="on")), mona, sami)
    post(mona, f"/m/{public.code}/star/", starred="on", note="secret")
    client.force_login(mona)

    assert ids(get(MATCHES, client)) == [at_club.info.code, public.code] and len(get(RECORDS, client)) == 2
    assert get(MATCHES, client, starred="on", q="secret") == get(MATCHES)
    Club.objects.update(private=True)
    assert ids(get(MATCHES, client)) == [public.code] and len(get(RECORDS, client)) == 1
    assert get("/api/players/mona", client) == get("/api/players/mona")


@pytest.mark.parametrize("unknown", [{"rules_version": 999}, {"origin": "removed"}])
def test_a_record_that_the_site_refuses_has_no_line(mona, sami, client, unknown):
    kept, other = finished(mona, sami), finished(mona, sami)
    Match.objects.filter(pk=other.pk).update(**unknown)

    assert client.get(f"/m/{other.code}/record.json").status_code == 409
    assert len(ids(get(MATCHES))) == 2 and get(RECORDS) == [client.get(f"/m/{kept.code}/record.json").json()]


def test_the_filters_are_the_historys_and_next_keeps_them(mona, sami, hala, omar):
    for day in (1, 2, 3):
        ended = datetime(2026, 3, day, 12, tzinfo=UTC)
        placed(mona, sami, ended=ended)
        placed(hala, mona, preset="egyptian", ended=ended)
        placed(mona, sami, omar, hala, teams=True, places=[1, 2, 1, 2], ended=ended)
    finished(mona, sami, rated=True)
    filters = [
        {"result": "loss", "preset": "egyptian"},
        {"opponent": "سامي"},
        {"partner": "عبد الله"},
        {"since": "2026-03-02", "until": "2026-03-02"},
        {"min_basras": 3},
        {"rated": "true"},
    ]

    for query in filters:
        found = ids(get(MATCHES, limit=2, **query))
        assert 0 < len(found) < 10 and found == reviews(profile(mona, **query)), query
    assert len(get(RECORDS, rated="true")) == 1 and get(RECORDS, opponent="nobody") == []


def test_no_match_comes_twice_or_is_missed_when_others_end_between_pages(mona, omar):
    together = timezone.now()
    codes = [placed(omar, mona, ended=together).code for _ in range(5)][::-1]
    address = "/api/players/عبد الله/matches"
    first = get(address, limit=2)

    assert [one["id"] for one in every("matches", first, lambda: placed(omar, mona))] == codes
    assert ids(get(address, cursor=first["next"])) == codes[2:]
    assert get(address, cursor="1-1") == {"matches": [], "next": None}


def test_a_page_or_a_chunk_takes_as_many_queries_however_many_matches_it_has(mona, sami):
    def queries():
        with CaptureQueriesContext(connection) as made:
            get(MATCHES), get(RECORDS)
        return len(made)

    resign(play_on(dealt(mona, sami), 4).id, mona.pk)
    for_one = queries()
    copy_matches(20)
    assert queries() == for_one and len(get(RECORDS)) == 20
