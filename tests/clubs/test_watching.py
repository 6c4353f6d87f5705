"""The part of a club's page that its viewers share, and that asks again every few seconds."""

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.deletion import delete_account
from games.features.clubs.views import now
from games.features.social import relations
from games.services.matches import waiting
from tests.clubs.test_clubs import found, play, type_in
from tests.pages import dom
from tests.social.pages import browser_of, page, path_of, post, table_at
from tests.stories import connect, set_sockets


@pytest.fixture(autouse=True)
def nothing_ages():
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


def poll(user, path, client=None, **query):
    return (client or browser_of(user)).get(path, query, headers={"HX-Request": "true"})


def buttons(user, path):
    return [button.attributes["name"] for button in dom(poll(user, path)).css("#unconfirmed button")]


def test_viewers_share_a_reading_and_each_has_their_own_buttons_and_token(mona, sami, hala, django_assert_num_queries):
    path = found(mona, sami, hala)
    type_in(sami, path, **{sami.username: 101, "Sayed": 87})
    assert [buttons(user, path) for user in (mona, sami, hala)] == [["confirm", "remove"], ["remove"], []]
    assert not dom(poll(None, path)).css("#unconfirmed")

    for user in (sami, mona):
        strict = Client(enforce_csrf_checks=True)
        strict.force_login(user)
        # The session, its user, the club with their role, and their blocks.
        with django_assert_num_queries(4):
            form = dom(poll(user, path, strict)).css_first("#unconfirmed form")
    fields = {field.attributes["name"]: field.attributes["value"] for field in form.css("input")}
    assert strict.post(form.attributes["action"], {**fields, "confirm": "on"}).status_code == 302
    assert not dom(poll(hala, path)).css("#unconfirmed")


def test_a_poll_is_empty_until_something_has_changed(mona, sami, nothing_ages):
    path = found(mona, sami)
    version = dom(browser_of(sami).get(path)).css_first("#club-version").attributes["value"]
    assert poll(sami, path, version=version).status_code == 204
    set_sockets(mona, None, 1)
    nothing_ages.shift(now.KEPT_SECONDS)
    assert dom(poll(sami, path, version=version)).css_first("#here a").text() == "mona"


def test_a_new_name_and_a_deletion_show_at_once(mona, sami, hala, django_capture_on_commit_callbacks):
    path = found(mona, sami, hala)
    type_in(sami, path, **{sami.username: 101, "hala": 87})
    assert "hala" in poll(mona, path).text
    with django_capture_on_commit_callbacks(execute=True):
        hala.username = "nour"
        hala.save(update_fields=["username"])
    assert "hala" not in poll(mona, path).text and "nour" in poll(mona, path).text
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(hala)
    assert "nour" not in poll(mona, path).text


def test_a_block_and_a_removal_hold_from_the_next_poll(mona, sami, hala):
    path = found(mona, sami, hala, private="on")
    post(sami, path + "play/", usual="on")
    for user in (sami, hala):
        set_sockets(user, None, 1)

    def seen_by(user):
        shown = dom(poll(user, path))
        return len(shown.css("#here a")), len(shown.css("#club-tables li"))

    before = seen_by(mona)
    assert seen_by(hala) == before and before[0] == 2 and before[1]
    relations.block(sami, hala)
    assert (seen_by(mona), seen_by(hala), seen_by(sami)) == (before, (1, 0), (1, before[1]))
    post(mona, path + "members/", user=hala.pk, role="removed")
    assert not poll(hala, path).content and not poll(None, path).content


def test_an_open_page_follows_the_standings_and_the_latest_results(mona, sami, hala, monkeypatch):
    monkeypatch.setattr("games.features.clubs.standings.STANDINGS_A_PAGE", 1)

    def versions(answer):
        return {one.attributes["name"]: one.attributes["value"] for one in dom(answer).css("input[id$=-version]")}

    path = found(mona, sami, hala)
    shown = versions(browser_of(hala).get(path))
    assert shown.keys() == {"version", "scores"} and poll(hala, path, **shown).status_code == 204

    type_in(sami, path, **{sami.username: 87, "hala": 101})
    waiting = dom(poll(hala, path, **shown))
    assert not waiting.css("#standings")
    post(hala, waiting.css_first("#unconfirmed form").attributes["action"], confirm="on")

    answer = poll(hala, path, **shown)
    assert dom(answer).css_first("#standings[hx-swap-oob] .mine").attributes["data-player"] == "hala"
    assert len(dom(answer).css("#latest-results[hx-swap-oob] li")) == 1
    assert dom(answer).css_first("#next-page").attributes["href"] == "?page=2#standings"
    assert poll(hala, path, **versions(answer)).status_code == 204


def offers(user, path):
    return [button.text() for button in page(user, path).css("#club-tables .button")]


def test_players_return_to_their_own_table_and_a_resignation_is_named(mona, sami, hala, omar):
    path = found(mona, sami, hala, omar)
    table = table_at(post(mona, path + "play/"))
    assert [offers(user, path) for user in (mona, sami)] == [["Return"], ["Join"]]
    assert "By link only" not in page(sami, path).css_first("#club-tables").text()
    post(sami, path_of(table) + "join/")
    for user in (mona, sami):
        connect(table, user)
        waiting.add_seed(table.id, user.pk, f"{user.pk:032x}")
    assert [offers(user, path) for user in (mona, sami, hala, None)] == [["Return"], ["Return"], ["Watch"], ["Watch"]]
    club, role = now.club_and_role(path.split("/")[2], hala.pk)
    assert now.draw_now(club, hala.pk, role) is now.draw_now(club, omar.pk, role)

    post(sami, path_of(table) + "resign/")
    sides = [side.text().split() for side in page(hala, path).css("#club-results .side")]
    assert sides == [["mona", "0"], [sami.username, "Resigned", "0"]]


def test_a_rematch_across_a_block_is_on_the_page_of_its_host_alone(mona, sami):
    path = found(mona, sami)
    table = play(table_at(post(mona, path + "play/", target=0)), mona, sami)
    assert not page(mona, path).css("#club-results [data-left]")
    post(sami, path_of(table) + "rematch/")
    assert [offers(user, path) for user in (sami, mona)] == [["Return"], ["Join"]]
    relations.block(mona, sami)
    assert [offers(user, path) for user in (sami, mona)] == [["Return"], []]


def test_a_history_says_that_a_match_was_at_a_club_and_not_that_a_link_opens_it(mona, sami):
    play(table_at(post(mona, found(mona, sami, private="on") + "play/", target=0)), mona, sami)

    about = page(mona, "/u/mona/").css_first("li.match .about").text()
    assert "At a club" in about and "By link only" not in about
