import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.deletion import delete_account
from accounts.models import User
from games.features.social import relations
from games.features.social.models import Block, Follow
from games.models import Seat
from games.services.guests import hand_over_seats
from games.services.lobby.quick_match import seek
from games.services.matches.loading import load
from tests.social.pages import browser_of, challenge, notices, page, path_of, post, reason
from tests.stories import connect, dealt, finished, person, seated, set_sockets


def listed(user, section, path="/friends/"):
    return [row.attributes["data-friend"] for row in page(user, path).css(f"#{section} [data-friend]")]


def row_of(viewer, user):
    return page(viewer, "/friends/").css_first(f'[data-friend="{user.username}"]')


def test_a_family_finds_each_other_after_one_match(mona, sami, hala, omar):
    match = finished(mona, sami, hala, omar, teams=True)
    others = {sami.username, hala.username, omar.username}
    assert set(listed(mona, "recent-people")) == set(listed(mona, "your-people", "/")) == others
    won = int(match.seats.get(user=mona).result == "win")
    assert f"You won {won}, lost {1 - won}" in row_of(mona, sami).text()
    for _ in range(2):
        assert post(mona, "/u/hala/follow/")["Location"] == "/u/hala/"
    assert listed(mona, "followed") == ["hala"]
    assert len(page(mona, f"/m/{match.code}/people/").css('[data-action="follow"]')) == 2
    post(mona, "/u/hala/unfollow/")
    assert listed(mona, "followed") == []


@pytest.mark.parametrize("is_listed", [True, False])
def test_who_is_online_and_who_can_be_watched(mona, sami, hala, is_listed):
    relations.follow(mona, sami)
    assert "data-online" not in row_of(mona, sami).attributes
    table = dealt(sami, hala, listed=is_listed)
    assert "In a match" in row_of(mona, sami).text()
    assert (table.info.code in row_of(mona, sami).html) == is_listed
    post(sami, "/friends/settings/", challengers="anyone")
    assert "data-online" not in row_of(mona, sami).attributes
    assert table.info.code not in row_of(mona, sami).html + page(mona, "/u/سامي/").html
    assert sami.username not in page(mona, "/").css_first("#online .online").text()


@pytest.mark.parametrize("period", ["all", "month"])
def test_a_leaderboard_among_friends(mona, sami, hala, omar, period):
    finished(sami, hala, rated=True)
    relations.follow(mona, omar)

    def board(among):
        rows = page(mona, f"/leaderboard/?period={period}&among={among}").css("[data-player]")
        return {row.attributes["data-player"] for row in rows}

    assert board("") and not board("friends")
    for user in (sami, hala):
        relations.follow(mona, user)
    assert board("friends") == board("")


def queries_of(action):
    with CaptureQueriesContext(connection) as captured:
        action()
    return len(captured)


def test_followers_and_friends_add_no_queries(mona, sami):
    finished(mona, sami)
    client = browser_of(mona)
    actions = [lambda: set_sockets(mona, None, 1), lambda: client.get("/friends/")]
    actions[0]()
    before = list(map(queries_of, actions))
    fans = User.objects.bulk_create(User(username=f"fan{n}", name_key=f"fan{n}") for n in range(1000))
    Follow.objects.bulk_create(Follow(user=fan, other=mona) for fan in fans)
    Follow.objects.bulk_create(Follow(user=mona, other=fan) for fan in fans[:100])
    assert list(map(queries_of, actions)) == before


def test_limits_and_deletion(mona, sami, hala, omar, monkeypatch):
    monkeypatch.setattr(relations, "MOST_FOLLOWED", 1)
    assert [post(mona, f"/u/{name}/follow/").status_code for name in ("hala", "hala", "سامي", "mona")] == [
        302,
        302,
        429,
        409,
    ]
    relations.follow(sami, mona)
    relations.block(mona, omar)
    relations.block(hala, mona)
    delete_account(mona)
    assert not Follow.objects.exists() and not Block.objects.exists()


def test_a_blocked_player_hears_what_anyone_hears_at_a_closed_door(mona, sami, hala):
    ended = finished(mona, sami)
    post(hala, "/friends/settings/", challengers="nobody")
    closed = seated(hala)
    post(hala, path_of(closed) + "leave/")
    at_closed_table = reason(post(sami, path_of(closed) + "join/"))

    post(mona, "/u/سامي/block/")
    assert reason(post(sami, "/u/mona/challenge/")) == reason(post(sami, "/u/hala/challenge/"))
    assert reason(post(sami, path_of(seated(mona)) + "join/")) == at_closed_table
    assert post(sami, f"/m/{ended.code}/rematch/").status_code == 302
    third_partys = seated(hala, mona, players=3)
    assert reason(post(sami, path_of(third_partys) + "join/")) == at_closed_table
    assert post(hala, path_of(third_partys) + "invite/", username=sami.username).status_code == 403
    assert notices(mona) == [] and listed(mona, "recent-people") == []
    assert row_of(sami, mona) is None

    post(mona, "/u/سامي/unblock/")
    assert post(sami, path_of(third_partys) + "join/").status_code == 302


def test_blocking_ends_what_was_waiting(mona, sami, hala):
    offered, own = challenge(sami, mona), seated(mona, sami, players=3)
    relations.block(mona, sami)
    assert (load(offered.id).info.status, load(own.id).info.user_ids, notices(mona)) == ("aborted", (mona.pk,), [])


def test_a_block_holds_for_a_guest_who_signs_in(mona, sami):
    relations.block(mona, sami)
    guest = User.objects.create_user("guest.1", guest_name="x")
    seated(mona, guest, players=3)
    dealt(mona, guest)
    hand_over_seats(guest, sami)
    assert not Seat.objects.filter(user=sami).exists()


@pytest.mark.parametrize("blocks_first", [True, False])
def test_quick_match_keeps_a_blocked_pair_apart(mona, sami, hala, blocks_first):
    relations.block(*((mona, sami) if blocks_first else (sami, mona)))
    assert seek(mona, "classic").match is None and seek(sami, "classic").match is None
    assert seek(hala, "classic").match
    host = person("host")
    relations.block(*((host, sami) if blocks_first else (sami, host)))
    connect(seated(host, rated=True, preset="egyptian"), host)
    assert seek(sami, "egyptian").match is None


def test_nobody_is_offered_their_own_match_to_watch(mona, hala, omar):
    for viewer in (mona, omar):
        post(viewer, "/u/hala/follow/")
    dealt(mona, hala)
    set_sockets(hala, None, 1)
    assert [row_of(one, hala).css_first("a.button").text().strip() for one in (mona, omar)] == ["Return", "Watch"]
    assert ["Playing now: watch" in page(one, "/u/hala/").text() for one in (mona, omar)] == [False, True]
