"""A blocked pair are absent from each other's lists, and no page contradicts a refusal."""

import re

import pytest
from django.utils import timezone

from games.features.social.friends import circles
from games.features.social.models import Block, Follow
from games.models import Match
from games.services.lobby.quick_match import seek
from games.services.lobby.rematch import REMATCH_WAIT
from games.services.matches import pauses, waiting
from games.services.matches.access import sweep_waiting_tables
from games.services.matches.loading import load, load_current
from games.views.lobby.lists import PublicLists
from tests.clubs.test_clubs import found
from tests.social.pages import notices, page, path_of, post, reason, table_at
from tests.stories import connect, dealt, finished, person, run_clock, seated, set_sockets


def block(user, other):
    assert post(user, f"/u/{other.username}/block/").status_code == 302


@pytest.fixture(params=["the viewer blocks", "the viewer is blocked"])
def part(request, mona, hala):
    """Has hala, the viewer, block mona, or the other way about."""
    return lambda: block(*((hala, mona) if request.param == "the viewer blocks" else (mona, hala)))


def test_no_list_shows_the_other_or_their_tables(mona, sami, hala, omar, part):
    club = found(omar, mona, hala)
    at_club = table_at(post(mona, club + "play/"))
    played, together = finished(mona, sami), finished(mona, hala, listed=False)
    seek(mona, "egyptian")
    open_table, live = seated(mona), dealt(mona, sami)
    set_sockets(mona, None, 1)
    Follow.objects.bulk_create(Follow(user=hala, other=other) for other in (mona, sami))
    own = seated(hala)
    shown = {
        "/": [open_table.info.code, live.info.code, 'data-seeker="mona"', '<a class="button" href="/u/mona/"'],
        "/friends/": ["/u/mona/", live.info.code],
        "/u/mona/": [live.info.code],
        "/u/سامي/": [live.info.code],
        "/players/?q=mon": ["/u/mona/"],
        club: ["/u/mona/", at_club.info.code],
        club + "members/": ["/u/mona/"],
    }

    def found_by_hala():
        return {path: [one for one in marks if one in page(hala, path).html] for path, marks in shown.items()}

    assert found_by_hala() == shown
    part()
    assert not any(found_by_hala().values())
    assert "mona" not in page(hala, f"/m/{together.code}/people/").html
    assert played.code not in page(hala, "/").html
    assert "mona" not in post(hala, "/play/quick/", preset="classic").text
    assert "mona" not in page(hala, path_of(own)).html
    assert open_table.info.code in page(omar, "/").html
    assert played.code in page(hala, "/u/mona/").html


def test_viewers_with_no_block_share_one_drawing(mona, sami, hala, omar, part):
    seated(mona)
    part()
    lists = PublicLists()
    assert lists.frame_for(sami.pk, "en") is lists.frame_for(omar.pk, "en") is lists.frame_for(None, "en")
    assert "mona" in lists.frame_for(None, "en") and "mona" not in lists.frame_for(hala.pk, "en")


def test_the_blockers_table_looks_just_like_a_closed_one(mona, sami, hala):
    closed, table = seated(hala), seated(mona)
    post(hala, path_of(closed) + "leave/")
    block(mona, sami)

    def seen(one):
        drawn = page(sami, path_of(one)).css_first("#table").html
        answers = [reason(post(sami, path_of(one) + action)) for action in ("join/", "leave/")]
        return re.sub(r'data-commitment="\w+"', "", drawn), answers

    assert seen(table) == seen(closed) == seen(dealt(mona, hala))


def test_the_blockers_paused_table_looks_closed_too(mona, sami, hala):
    closed = seated(hala, listed=False)
    post(hala, path_of(closed) + "leave/")
    paused = pauses.pause(dealt(mona, hala, listed=False).id, mona.pk)
    block(mona, sami)
    drawn = [page(sami, path_of(one)).css_first("#table").html for one in (closed, paused)]
    assert drawn[0].replace(closed.info.commitment, paused.info.commitment) == drawn[1]


def test_the_blocker_is_told_why_they_cannot_sit(mona, sami):
    table = seated(sami)
    block(mona, sami)
    shown = page(mona, path_of(table))
    assert not shown.css("#sit-1, [data-has-room]")
    assert reason(post(mona, path_of(table) + "join/")) == (409, shown.css_first("#no-seat").text())


def is_offered(user, match):
    """On the result, in the inbox, and in their own list."""
    result, own = page(user, match.get_absolute_url()), page(user, "/").css("#own-tables [data-invited]")
    return [bool(result.css("#rematch-offer")), "rematch" in notices(user), bool(own)]


def test_the_blocker_is_told_why_they_get_no_rematch(mona, hala):
    match = finished(mona, hala)
    block(mona, hala)
    refusal = (409, "You have blocked a player at this table; unblock them first.")
    assert reason(post(mona, f"/m/{match.code}/rematch/")) == refusal
    offer = table_at(post(hala, f"/m/{match.code}/rematch/"))
    assert reason(post(mona, f"/m/{match.code}/rematch/")) == reason(post(mona, path_of(offer) + "join/")) == refusal


@pytest.mark.parametrize("blocks_first", [True, False])
def test_a_blocked_players_rematch_is_like_one_that_is_never_answered(mona, hala, blocks_first):
    def story(blocks):
        match = finished(hala, mona)
        if blocks and blocks_first:
            block(mona, hala)
        offer = connect(table_at(post(hala, f"/m/{match.code}/rematch/")), hala)
        if blocks and not blocks_first:
            block(mona, hala)
        assert is_offered(mona, match) == [not blocks] * 3
        assert offer.info.code in page(hala, "/").css_first("#own-tables").html
        seen = [page(hala, path_of(offer)).css_first("#table").text()]
        assert load(offer.id).due_at == Match.objects.get(pk=offer.id).created_at + REMATCH_WAIT
        run_clock(offer)
        seen.append(page(hala, path_of(offer)).css_first("#table").text())
        assert is_offered(mona, match)[0] is not blocks
        post(hala, path_of(offer) + "leave/")
        return seen

    waiting_for_them, lapsed = unanswered = story(blocks=False)
    assert "Waiting for mona to accept" in waiting_for_them and "not taken up in time" in lapsed
    assert story(blocks=True) == unanswered


def test_a_result_that_is_open_follows_a_block_and_its_end(mona, hala):
    match = finished(mona, hala)
    post(hala, f"/m/{match.code}/rematch/")
    held = load(match.id)
    block(mona, hala)
    assert (held := load_current({match.id: held})[match.id]).info.rematch_without == {mona.pk}
    post(mona, "/u/hala/unblock/")
    assert not load_current({match.id: held})[match.id].info.rematch_without and is_offered(mona, match) == [True] * 3


def test_the_blockers_own_rematch_is_withdrawn_and_the_other_can_still_ask(mona, hala):
    match = finished(mona, hala)
    offer = table_at(post(mona, f"/m/{match.code}/rematch/"))
    assert is_offered(hala, match) == [True] * 3
    block(mona, hala)
    assert load(offer.id).info.user_ids == (mona.pk,) and is_offered(hala, match) == [False] * 3
    in_return = table_at(post(hala, f"/m/{match.code}/rematch/"))
    assert in_return.info.sitter_for(mona.pk).invited and is_offered(mona, match) == [False] * 3


def test_a_blocker_looks_like_someone_who_keeps_to_themselves(mona, omar, hala):
    def seen(other):
        name = other.username
        return [
            [button.attributes["data-action"] for button in page(hala, f"/u/{name}/").css(".relations [data-action]")],
            f'data-friend="{name}"' in page(hala, "/friends/").html,
            name in page(hala, f"/m/{match.code}/people/").html,
            other.pk in circles(hala)[0].members(),
            post(hala, f"/u/{name}/follow/").status_code,
        ]

    match = finished(mona, omar, hala)
    Follow.objects.bulk_create(Follow(user=hala, other=other) for other in (mona, omar))
    before = seen(mona)
    assert before == seen(omar) == [["challenge", "unfollow", "block"], True, False, True, 302]
    block(mona, hala)
    post(omar, "/friends/settings/", challengers="nobody")
    assert seen(mona) == seen(omar) == [["challenge", "follow", "block"], False, False, False, 403]
    for action in ("follow", "challenge"):
        assert reason(post(hala, f"/u/mona/{action}/")) == reason(post(hala, f"/u/{omar.username}/{action}/"))
    post(mona, "/u/hala/unblock/")
    post(omar, "/friends/settings/", challengers="nobody", shows_online="on")
    assert seen(mona) == seen(omar) == before


def test_a_third_player_cannot_bring_them_together(mona, sami, hala, part):
    match = finished(sami, mona, hala)
    part()
    offer = table_at(post(sami, f"/m/{match.code}/rematch/"))
    (invited,) = {mona.pk, hala.pk} & set(offer.info.user_ids)
    assert [bool(notices(user)) for user in (mona, hala)] == [mona.pk == invited, hala.pk == invited]
    table = seated(sami, mona, players=3)
    assert post(sami, path_of(table) + "invite/", username="hala").status_code == 403


def test_a_blocker_who_is_not_the_host_is_the_one_to_go(mona, sami, hala):
    table = seated(sami, mona, hala, players=4)
    block(mona, hala)
    assert load(table.id).info.user_ids == (sami.pk, hala.pk)


@pytest.mark.parametrize("found_by", ["the deal", "the sweep"])
def test_a_block_that_nothing_announced_still_holds(mona, sami, found_by):
    table = seated(mona, sami)
    for user in (mona, sami):
        connect(table, user)
    waiting.add_seed(table.id, mona.pk, "1" * 32)
    Block.objects.create(user=mona, other=sami)
    if found_by == "the deal":
        waiting.add_seed(table.id, sami.pk, "2" * 32)
    else:
        sweep_waiting_tables(timezone.now())
    assert (load(table.id).info.status, load(table.id).info.user_ids) == ("waiting", (mona.pk,))


def test_an_invitation_to_partner_is_withdrawn(mona, hala, part, django_capture_on_commit_callbacks):
    cup = post(person("host"), "/tournaments/new/", name="Cup", players=4, teams="on", pairs="on")["Location"]
    post(mona, cup + "join/", partner="hala")
    assert page(hala, cup).css("button[name=partner]")
    with django_capture_on_commit_callbacks(execute=True):
        part()
    assert not page(hala, cup).css("button[name=partner]")
    assert post(mona, cup + "join/", partner="hala").status_code == 409
