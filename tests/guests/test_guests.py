"""Guests: one request seats them, they are marked everywhere, and an account keeps what they have."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from accounts import rates
from accounts.models import User
from basra_site.web import limits
from games.models import Career, Match, Rating, Rivalry, Seat
from games.services.audit.careers import audit_career
from games.services.guests import KEPT_FOR, clear_guests
from games.services.matches import leaving, seating, waiting
from games.services.matches.loading import load
from tests.players.player_pages import placed
from tests.social.pages import post
from tests.stories import PASSWORD, connect, play_on, seated


def path_of(table):
    return f"/m/{table.info.code}/"


def guest_at(client, table, name="Layla"):
    assert client.post(path_of(table) + "join/", {"guest": "on", "name": name}).url == path_of(table)
    return User.objects.get(pk=client.session["_auth_user_id"])


def deal(table, *people):
    for user in people:
        connect(table, user)
        table = waiting.add_seed(table.id, user.pk, "0" * 32)
    return table


def test_opening_an_invitation_or_posting_without_the_field_makes_no_guest(client, mona):
    table = seated(mona)
    assert LexborHTMLParser(client.get(path_of(table)).text).css('[data-action="play-as-guest"]')
    assert client.post(path_of(table) + "join/").url.startswith("/accounts/signup/")
    assert User.objects.count() == 1


def test_a_guest_is_marked_everywhere_and_has_no_profile_or_rating(client, mona):
    table = seated(mona, target=0)
    guest = guest_at(client, table, "  Layla ")
    table = deal(table, mona, guest)
    assert "Layla (guest)" in Client().get("/").text
    play_on(table)
    for path in (path_of(table), path_of(table) + "review/", path_of(table) + "record.json", "/u/mona/", "/"):
        page = client.get(path).text
        assert "Layla (guest)" in page and guest.username not in page, path
    assert client.get("/u/Layla/").status_code == client.get(f"/u/{guest.username}/").status_code == 404
    assert guest.username not in client.get("/players/?q=guest").text
    assert not Rating.objects.exists()


def test_a_guests_name_is_checked_but_held_against_nobody(client, mona):
    table = seated(mona, players=4)
    for bad in ("<b>x</b>", "Admin", "x" * 31, "ﷺ" * 1000):
        assert client.post(path_of(table) + "join/", {"guest": "on", "name": bad}).status_code == 400
    assert guest_at(Client(), table, "mona").display_name == "mona (guest)"
    assert guest_at(Client(), table, "").display_name.startswith("Guest ")
    guest_at(Client(), table)
    assert client.post("/accounts/signup/", {"username": "Layla", "password1": PASSWORD}).status_code == 302
    assert Client().post("/accounts/signup/", {"username": "Guest 12", "password1": PASSWORD}).status_code == 200


def test_a_refused_request_leaves_no_guest(client, mona, sami):
    refusals = [
        client.post(path_of(seated(mona, sami)) + "join/", {"guest": "on"}),
        client.post(path_of(seated(mona, rated=True)) + "join/", {"guest": "on"}),
        client.post("/play/new/", {"guest": "on", "pace": 1}),
        client.post("/m/nosuchtable/join/", {"guest": "on"}),
    ]
    assert [answer.status_code for answer in refusals] == [409, 403, 400, 404]
    assert User.objects.count() == 2 and "sessionid" not in client.cookies


def test_a_guests_own_table_is_unrated_and_what_needs_an_account_leads_to_sign_up(client, db):
    client.post("/play/new/", {"guest": "on", "rated": "on"})
    assert Match.objects.values_list("rated", "unrated_because").get() == (False, "guest")
    for path in ("play/quick", "records", "export", "accounts/email", "accounts/delete", "accounts/password/change"):
        assert client.get(f"/{path}/").url.startswith("/accounts/signup/")
    assert "guest." not in client.get("/accounts/settings/").text


def test_guests_are_limited_by_address_and_each_in_their_tables(client, db, monkeypatch):
    monkeypatch.setattr("games.views.common.guests.NEW_GUESTS", rates.NEW_GUESTS._replace(most=2))
    answers = [client.post("/play/new/", {"guest": "on"}) for _ in range(limits.TABLES_OF_A_GUEST + 1)]
    assert [answer.status_code for answer in answers[-2:]] == [302, 429]
    assert [Client().post("/play/new/", {"guest": "on"}).status_code for _ in range(2)] == [302, 429]


def test_signing_up_keeps_a_guests_matches_and_seats(client, mona):
    played = seated(mona, target=0)
    guest = guest_at(client, played)
    play_on(deal(played, mona, guest))
    live = deal(seating.join(seated(mona).id, guest), mona, guest)
    assert client.post("/accounts/signup/", {"username": "Layla", "password1": PASSWORD}).status_code == 302
    assert played.info.code in client.get("/u/Layla/").text
    assert load(live.id).info.sitter_at(1).username == "Layla" and load(live.id).version > live.version
    assert 'data-own-seat="1"' in client.get(path_of(live)).text
    assert Client().login(username="Layla", password=PASSWORD)


def test_signing_in_mid_match_keeps_the_seat(client, mona, sami):
    table = seated(mona, target=0)
    table = play_on(deal(table, mona, guest_at(client, table)), 5)
    client.post("/accounts/login/", {"login": sami.username, "password": PASSWORD})
    assert 'data-own-seat="1"' in client.get(path_of(table)).text
    play_on(load(table.id))
    assert Career.objects.get(user=sami).played == 1 and not audit_career(sami.pk)


def test_a_seat_that_cannot_pass_to_the_account_is_resigned(client, mona, sami):
    table = seated(mona, target=0)
    table = play_on(deal(table, mona, guest_at(client, table)), 5)
    post(mona, f"/u/{sami.username}/block/")
    client.post("/accounts/login/", {"login": sami.username, "password": PASSWORD})
    assert load(table.id).info.has_ended and sami.pk not in load(table.id).info.user_ids


def test_signing_in_to_an_account_that_sits_at_the_same_table_takes_no_second_seat(client, mona):
    table = seated(mona, players=3)
    guest_at(client, table)
    client.post("/accounts/login/", {"login": "mona", "password": PASSWORD})
    assert load(table.id).info.user_ids == (mona.pk,)


@pytest.mark.parametrize(("link", "is_new"), [("#sign-up-to-join", True), ("#sign-in-to-join", False)])
def test_signing_up_or_in_from_an_invitation_ends_seated(client, mona, sami, link, is_new):
    table = seated(mona, rated=True)
    address = LexborHTMLParser(client.get(path_of(table)).text).css_first(link).attributes["href"]
    fields = {"username": "Layla", "password1": PASSWORD} if is_new else {"login": sami.username, "password": PASSWORD}
    assert 'data-own-seat="1"' in client.post(address, fields, follow=True).text


def test_signing_in_only_to_watch_takes_no_seat(client, mona, sami):
    table = seated(mona)
    client.post(f"/accounts/login/?next={path_of(table)}", {"login": sami.username, "password": PASSWORD})
    assert load(table.id).info.user_ids == (mona.pk,)


def test_a_guest_is_asked_to_sign_up_after_their_first_match_only(client, mona):
    first, second = seated(mona, target=0), seated(mona, target=0)
    guest = guest_at(client, first)
    play_on(deal(first, mona, guest))
    assert 'data-suggests="account"' in client.get(path_of(first)).text
    play_on(deal(seating.join(second.id, guest), mona, guest))
    assert "data-suggests" not in client.get(path_of(second)).text


@pytest.mark.parametrize("sends_mail", [True, False])
def test_an_address_is_asked_for_only_where_the_site_can_send_mail(client, mona, sami, settings, sends_mail):
    settings.SENDS_MAIL = sends_mail
    client.force_login(mona)
    assert ('data-suggests="email"' in client.get(path_of(seated(mona, sami))).text) is sends_mail


def test_guests_who_never_return_are_cleared_and_their_opponents_keep_their_history(client, mona):
    table = seated(mona)
    played = guest_at(client, table)
    leaving.resign(deal(table, mona, played).id, played.pk)
    idle = Client()
    idle.post(idle.post("/play/new/", {"guest": "on"}).url + "leave/")
    Client().post("/play/new/", {"guest": "on", "name": "Still seated"})

    clear_guests(timezone.now() + KEPT_FOR - timedelta(minutes=1))
    assert User.objects.exclude(guest_name="").count() == 3
    clear_guests(timezone.now() + KEPT_FOR)
    assert [user.display_name for user in User.objects.order_by("pk")] == [
        "mona",
        "Former player",
        "Still seated (guest)",
    ]
    assert Seat.objects.filter(match=table.id).count() == 2 and not audit_career(mona.pk)
    assert "Former player" in client.get(path_of(table) + "review/").text
    assert not client.get("/").wsgi_request.user.is_authenticated


def test_a_refused_name_comes_back_in_a_form_that_takes_the_same_seat(client, mona):
    table = seated(mona, players=4)
    refused = client.post(path_of(table) + "join/", {"guest": "on", "name": "Dr. Ali", "seat": 2})
    form = LexborHTMLParser(refused.text).css_first("main form")
    fields = {field.attributes["name"]: field.attributes["value"] for field in form.css("input")}
    assert fields["name"] == "Dr. Ali" and "Use only" in form.css_first("[role=alert]").text()
    assert client.post(path_of(table) + "join/", fields | {"name": "Dr Ali"}).url == path_of(table)
    assert Seat.objects.get(index=2).user.guest_name == "Dr Ali"


def test_a_guest_who_signs_out_is_asked_first_and_leaves_nobody_waiting(client, mona):
    table = seated(mona)
    deal(table, mona, guest_at(client, table))
    assert not LexborHTMLParser(client.get("/accounts/settings/").text).css('form[action="/accounts/logout/"]')
    assert "you will resign" in client.get("/accounts/logout/").text
    assert Match.objects.get().status == "playing"
    client.post("/accounts/logout/")
    assert Match.objects.get().end_reason == "resigned"


def test_signing_in_brings_finished_matches_but_for_one_in_which_both_sat(client, mona, sami):
    guest = guest_at(client, seated(mona))
    for sitters in ((guest, mona), (sami, "easy"), (guest, "easy"), (guest, sami)):
        shared = placed(*sitters)

    client.post("/accounts/login/", {"login": sami.username, "password": PASSWORD})

    career = Career.objects.get(user=sami)
    assert (career.wins, career.losses, career.best_streak, career.streak) == (3, 1, 3, 0)
    assert [seat.match for seat in guest.seats.all()] == [shared]
    assert [(row.opponent, row.losses) for row in Rivalry.objects.filter(user=mona, public=False)] == [(sami, 1)]
    assert not [finding for user in (guest, mona, sami) for finding in audit_career(user.pk)]
