from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.models import Rating
from games.services.matches.leaving import resign
from tests.api.described import answer, every, get
from tests.players.player_pages import rated, visit
from tests.stories import dealt, finished, play_on

pytestmark = pytest.mark.django_db

BOARD = "/api/leaderboard"


@pytest.mark.parametrize("pool", ["duel", "house"])
@pytest.mark.parametrize("limit", [1, 2, 100])
def test_the_board_is_the_pages_own(pool, limit):
    for name, value in [("أول", 1700), ("tied", 1600), ("tied too", 1600), ("last", 1400.6), ("held", 1800)]:
        rated(name, value, pool=pool)
    rated("new", 1900, matches=3, pool=pool)
    rated("idle", 2000, days_ago=91, pool=pool)
    rated("partner", 2000, pool="partners")
    Rating.objects.filter(user=rated("barred", 2000, pool=pool)).update(hidden=True)
    Rating.objects.filter(user__username="held").update(held_back=True)

    first = get(BOARD, pool=pool, limit=limit)
    players, page = every("players", first), visit("/leaderboard/", pool=pool)

    assert [one["rank"] for one in players] == [1, 2, 3, 4, None, None]
    assert [(one["name"], one["rank"], f"{one['rating']}{'?' * one['provisional']}") for one in players] == [
        (
            row.attributes["data-player"],
            int(row.attributes.get("data-rank", 0)) or None,
            row.css_first(".figure").text(),
        )
        for row in page.css("#board [data-player]")
    ]
    assert [one["id"] for one in first["regulars"]] == [
        row.attributes["data-regular"] for row in page.css("#board [data-regular]")
    ]
    for one in players:
        own = get(f"/api/players/{one['name']}")["ratings"][pool]
        assert (own["rank"], own["rating"]) == (one["rank"], one["rating"])


def test_matches_that_end_between_pages_move_nobody_to_another_page(mona):
    people = [rated(f"player {number}", 1505 - number, matches=9 if number == 5 else 10) for number in range(6)]
    before = get(BOARD)["players"]
    pairs = iter([(people[0], people[4]), (people[1], people[5]), (people[0], mona)] * 2)

    def upset():
        loser, winner = next(pairs)
        resign(play_on(dealt(loser, winner, rated=True, target=101), 4).id, loser.pk)

    assert every("players", get(BOARD, limit=1), upset) == before
    after = [one["name"] for one in get(BOARD)["players"]]
    assert after.index("player 4") < after.index("player 1") < after.index("player 0")


def test_a_cursor_is_for_one_board_and_half_an_hour(mona, sami):
    finished(mona, sami, rated=True)
    following = get(BOARD, limit=1)["next"]
    cursor = following.partition("cursor=")[2]

    assert get(BOARD, cursor=cursor) == get(BOARD, cursor=following) == get(following)
    assert answer(BOARD, cursor=cursor, pool="table")[0] == answer(BOARD, cursor=cursor + "x")[0] == 400
    with time_machine.travel(timezone.now() + timedelta(minutes=31)):
        assert "Start again" in answer(following)[1]["error"]
