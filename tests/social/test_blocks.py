"""A blocked pair are absent from each other's lists, and no page contradicts a refusal."""

import re

import pytest
from django.utils import timezone

from games.features.social.models import Block, Follow
from games.services.lobby.quick_match import seek
from games.services.matches import waiting
from games.services.matches.access import sweep_waiting_tables
from games.services.matches.loading import load
from games.views.lobby.page import PublicLists
from tests.clubs.test_clubs import found
from tests.social.pages import notices, page, path_of, post, reason, table_at
from tests.stories import connect, dealt, finished, person, seated, set_sockets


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


def test_the_blocker_is_told_why_they_cannot_sit(mona, sami):
    table = seated(sami)
    block(mona, sami)
    shown = page(mona, path_of(table))
    assert not shown.css("#sit-1, [data-has-room]")
    assert reason(post(mona, path_of(table) + "join/")) == (409, shown.css_first("#no-seat").text())


def test_neither_can_offer_a_rematch(mona, hala, part):
    match = finished(mona, hala)
    part()
    assert [post(user, f"/m/{match.code}/rematch/").status_code for user in (mona, hala)] == [409, 409]
    assert notices(mona) == notices(hala) == []


def test_an_open_rematch_is_withdrawn(mona, hala, part):
    match = finished(mona, hala)
    offer = table_at(post(mona, f"/m/{match.code}/rematch/"))
    assert page(hala, f"/m/{match.code}/").css("#rematch-offer")
    part()
    assert load(offer.id).info.user_ids == (mona.pk,)
    assert notices(hala) == [] and not page(hala, f"/m/{match.code}/").css("#rematch-offer")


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
