"""Who may sit at a club's tables, and watch them, follows from today's membership."""

from importlib import import_module

import pytest
from django.apps import apps
from selectolax.lexbor import LexborHTMLParser

from games.features.clubs.models import Invitee, Member
from games.services.matches import waiting
from games.services.matches.loading import load
from tests.clients import Player, unique
from tests.clubs.test_clubs import found, play
from tests.social.pages import browser_of, notices, page, path_of, post, reason, table_at
from tests.stories import connect, play_on

ONLY_MEMBERS = (403, "This is only for the club's members.")


@pytest.fixture(params=["removed", "left"])
def part_with(request, mona):
    def part(path, user):
        if request.param == "left":
            post(user, path + "leave/")
        else:
            post(mona, path + "members/", user=user.pk, role="removed")

    return part


def test_whoever_goes_loses_their_waiting_seats(mona, sami, hala, part_with):
    path = found(mona, sami, hala)
    own, shared = table_at(post(sami, path + "play/")), table_at(post(hala, path + "play/", players=3))
    post(sami, path_of(shared) + "join/")
    post(mona, path + "set-table/", seat=[sami.pk, mona.pk])
    assert notices(sami)
    part_with(path, sami)
    assert load(own.id).info.has_ended and load(shared.id).info.user_ids == (hala.pk,)
    assert not sami.seats.exists() and [kind for kind in notices(sami) if kind != "club_removed"] == ["unseated"] * 3
    assert reason(post(sami, path_of(shared) + "join/")) == ONLY_MEMBERS
    assert not page(sami, path_of(shared)).css("#sit-1, [data-has-room]")


def test_whoever_goes_plays_out_their_match_and_gets_no_rematch(mona, sami, part_with):
    path = found(mona, sami, private="on")
    table = table_at(post(mona, path + "play/", target=0))
    post(sami, path_of(table) + "join/")
    for user in (mona, sami):
        connect(table, user)
        table = waiting.add_seed(table.id, user.pk, f"{user.pk:032x}")
    part_with(path, sami)
    assert page(sami, path_of(table)).css("[data-may-play]")
    play_on(load(table.id))
    assert reason(post(sami, path_of(table) + "rematch/")) == ONLY_MEMBERS
    nobody_left = (409, "Nobody from this match is left to ask for a rematch.")
    assert reason(post(mona, path_of(table) + "rematch/")) == nobody_left
    assert not page(mona, path).css("#club-tables li")


def test_those_who_stay_have_their_rematch_without_whoever_has_gone(mona, sami, hala, part_with):
    path = found(mona, sami, hala, private="on")
    table = play(table_at(post(mona, path + "play/", target=0, players=3)), mona, sami, hala)
    part_with(path, sami)
    offer = table_at(post(mona, path_of(table) + "rematch/"))
    assert set(offer.info.user_ids) == {mona.pk, hala.pk} and set(notices(sami)) <= {"club_removed"}
    assert not page(sami, path_of(table)).css("#rematch-offer")
    assert reason(post(sami, path_of(table) + "rematch/")) == ONLY_MEMBERS
    assert browser_of(sami).get(path_of(offer)).status_code == 403


def test_a_visitor_is_told_that_a_match_is_private_and_signs_in_to_the_same_moment(mona, sami):
    table = play(table_at(post(mona, found(mona, sami, private="on") + "play/", target=0)), mona, sami)
    visitor, path = browser_of(None), path_of(table)
    assert reason(visitor.get(path + "review/analysis/")) == (403, "This match is not open to you.")
    sign_in = LexborHTMLParser(visitor.get(path + "picture/?ply=3").content).css_first("main a").attributes["href"]
    assert sign_in == f"/accounts/login/?next={path}picture/%3Fply%3D3"


def test_the_deal_checks_membership(mona, sami):
    table = table_at(post(mona, found(mona, sami) + "play/"))
    post(sami, path_of(table) + "join/")
    for user in (mona, sami):
        connect(table, user)
    waiting.add_seed(table.id, mona.pk, "1" * 32)
    Member.objects.filter(user=sami).delete()
    after = waiting.add_seed(table.id, sami.pk, "2" * 32)
    assert (after.info.status, after.info.user_ids) == ("waiting", (mona.pk,))


def test_an_outsider_sits_while_whoever_invited_them_is_a_member(mona, sami, hala, part_with):
    path = found(mona, sami)
    table = table_at(post(sami, path + "play/", target=0))
    post(sami, path_of(table) + "invite/", username="hala")
    play(table, sami, hala)
    offer = table_at(post(hala, path_of(table) + "rematch/"))
    assert set(offer.info.user_ids) == {sami.pk, hala.pk}
    part_with(path, sami)
    assert load(offer.id).info.has_ended


def test_someone_who_was_removed_cannot_be_invited(mona, sami, hala):
    path = found(mona, sami, hala)
    post(mona, path + "members/", user=hala.pk, role="removed")
    table = table_at(post(sami, path + "play/"))
    assert reason(post(sami, path_of(table) + "invite/", username="hala")) == ONLY_MEMBERS
    assert notices(hala) == ["club_removed"]


def test_an_upgrade_keeps_open_invitations(mona, sami, hala):
    table = table_at(post(mona, found(mona, sami) + "play/", players=3))
    for user in (sami, hala):
        post(mona, path_of(table) + "invite/", username=user.username)
    Invitee.objects.all().delete()
    import_module("games.features.clubs.migrations.0003_invitees").note_invitees(apps, None)
    assert list(Invitee.objects.values_list("user", "host")) == [(hala.pk, mona.pk)]
    assert post(hala, path_of(table) + "join/").status_code == 302


@pytest.mark.parametrize("change", ["leaves", "made private"])
def test_open_sockets_follow_at_once(server, change):
    host, other, watcher = (Player(server, unique(name)) for name in ("mona", "sami", "hala"))
    club = host.post("/clubs/new/", name="Cafe", **({"private": "on"} if change == "leaves" else {})).headers[
        "Location"
    ]
    for member in (other, watcher) if change == "leaves" else (other,):
        member.post(club + "join/")
    cup = host.post("/tournaments/new/", name="Cup", club=club.split("/")[2]).headers["Location"]
    path = host.post(club + "play/", pace=0, target=0).headers["Location"]
    other.post(path + "join/")
    seats = [player.connect(path) for player in (host, other)]
    for number, seat in enumerate(seats):
        seat.send(seed=f"{number:032x}")
    watching, following = watcher.connect(path), watcher.connect(cup)
    watching.until(lambda table: table.status == "playing")
    following.expect(lambda frame: "data-refresh" in frame.html)

    if change == "leaves":
        watcher.post(club + "leave/")
    else:
        host.post(club + "settings/", name="Cafe", private="on")
    on_turn = next(seat for seat in seats if seat.until(lambda table: table.status == "playing").your_turn)
    assert on_turn.play().ply == 1
    assert watching.close_code() == following.close_code() == watcher.connect(cup).close_code() == 4403
    assert watching.table.ply == 0


def test_a_waiting_tables_link_shows_an_outsider_the_way_into_the_club(mona, sami):
    path = found(mona)
    table = path_of(table_at(post(mona, path + "play/")))
    assert page(None, table).css_first("#club-door #join-club").attributes["href"].endswith(f"?next={path}%3Fjoin")
    post(sami, page(sami, table).css_first("#club-door form").attributes["action"])
    assert not page(sami, table).css("#club-door") and page(sami, table).css("[data-has-room]")
    assert page(mona, table).css("#club-counts")
    post(sami, table + "join/")
    assert path not in page(None, table).html


def test_a_table_outside_any_club_says_nothing_of_clubs(mona):
    table = path_of(table_at(post(mona, "/play/new/")))
    assert not page(mona, table).css(".at-club") and not page(None, table).css(".at-club")
