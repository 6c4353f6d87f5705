from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client
from django.utils import timezone

from accounts.models import User
from games.features.moderation.models import Entry, Kind, Message, Sanction
from games.features.moderation.sanctions import end_lapsed, impose
from games.models import Match, Seat, Seek
from games.services.lobby.quick_match import seek
from games.services.matches.loading import load
from tests.accounts.pages import complaint, page, sign_in, sign_up, signed_in
from tests.moderation.pages import at_desk, client_of, guest_at, sanction, texts, told
from tests.social.test_slow_tables import slow
from tests.stories import PASSWORD, dealt, finished, play_on, seated

USERS = "/admin/accounts/user/"


def hours_pass(hours):
    end_lapsed(timezone.now() + timedelta(hours=hours))


def record():
    return [(entry.action, entry.operator) for entry in Entry.objects.order_by("pk")]


def test_a_warning_is_shown_once_and_stays_in_the_settings_for_its_time(desk, mona):
    player = client_of(mona)
    sanction(desk, mona, "warning", "Stop <i>stalling</i>")
    assert told(player) == ["The site's operator has given you a warning. The reason: Stop <i>stalling</i>"]
    assert not told(player)
    assert "Stop <i>stalling</i>" in texts(player.get("/accounts/settings/"), "#sanctions")[0]
    hours_pass(25)
    assert not texts(player.get("/accounts/settings/"), "#sanctions")


@pytest.mark.parametrize("fields", [{"reason": " "}, {"reason": "x" * 501}, {"hours": 5}, {"hours": ""}])
def test_a_sanction_needs_a_reason_and_a_length(desk, mona, fields):
    assert sanction(desk, mona, "ban", **fields).status_code == 400
    assert mona.is_active and not record()


def test_a_bar_hides_the_rating_unrates_new_matches_and_lapses(desk, operator, mona, sami):
    player = client_of(mona)
    finished(mona, sami, rated=True)
    sanction(desk, mona, "bar")
    assert "barred from rated play until" in told(player)[0]
    assert mona.ratings.get().hidden and not seek(mona, "classic").rated
    assert seated(mona, sami, rated=True).info.unrated_because == "barred"

    hours_pass(23)
    assert mona.ratings.get().hidden
    hours_pass(25), hours_pass(26)
    assert not mona.ratings.get().hidden and told(player) == ["You can play rated matches again."]
    assert record() == [("bar", operator), ("bar_ended", None)]


def test_a_ban_signs_out_explains_itself_and_lapses(desk, mona):
    browser = client_of(mona)
    sanction(desk, mona, "ban", "100% <u>rude</u>")
    assert not signed_in(browser) and "100% <u>rude</u>" in told(browser)[0]

    refused = sign_in(Client(), "MONA", PASSWORD)
    assert "100% <u>rude</u>" in complaint(refused)
    until = page(refused).css_first("[role=alert] time").attributes["datetime"]
    assert until == Sanction.objects.get().until.isoformat(timespec="seconds")
    assert "rude" not in sign_in(Client(), "mona", "a wrong password").text

    hours_pass(25)
    assert not signed_in(browser) and not told(browser)
    assert sign_in(browser, "mona", PASSWORD).status_code == 302
    assert not told(browser)


@pytest.mark.parametrize("kind", ["warning", "bar", "ban"])
@pytest.mark.parametrize("from_before_the_upgrade", [False, True])
def test_a_sanction_that_ended_unseen_is_shown_once(desk, mona, kind, from_before_the_upgrade):
    sanction(desk, mona, kind, "Stop <i>stalling</i>")
    if from_before_the_upgrade:
        Message.objects.filter(kind="ban").delete()
        Message.objects.update(kind="", reason="")
        import_module("games.features.moderation.migrations.0005_reasons_in_messages").copy_reasons(apps, None)
    hours_pass(25)
    browser = Client()
    sign_in(browser, "mona", PASSWORD)
    (words,) = texts(browser.get("/rules/"), f'[data-sanction="{kind}"]')
    assert words.endswith("The reason: Stop <i>stalling</i>") and "until" not in words
    assert not told(browser)


def test_a_session_that_ended_before_the_ban_is_not_told_the_reason(desk, mona):
    old = client_of(mona)
    mona.set_password("another password")
    mona.save()
    sanction(desk, mona, "ban")
    assert not told(old)


def test_a_ban_resigns_matches_in_play_and_frees_seats_and_seeks(desk, mona, sami, hala):
    waiting = seated(hala, mona, players=3)
    no_clock = dealt(mona, hala, pace=0)
    seek(mona, "egyptian")
    live = dealt(mona, sami, rated=True)

    sanction(desk, mona, "ban")

    assert {match.end_reason for match in Match.objects.filter(pk__in=[live.id, no_clock.id])} == {"resigned"}
    assert Seat.objects.get(match=live.id, user=sami).result == "win" and mona.ratings.get().hidden
    assert load(waiting.id).info.user_ids == (hala.pk,) and not Seek.objects.exists()


def test_a_banned_guest_reads_why_and_cannot_start_afresh_in_that_browser(desk, mona):
    table = seated(mona, players=3)
    browser, guest = guest_at(table, "Rude")
    sanction(desk, guest, "ban")
    path = f"/m/{table.info.code}/"
    for refused in (browser.get(path), browser.post(f"{path}join/", {"guest": "on"}), sign_up(browser, "Polite")):
        assert refused.status_code == 403 and "Rude to others" in complaint(refused)
        assert refused.text.count("Rude to others") == 1
    hours_pass(25)
    assert browser.post(f"{path}join/", {"guest": "on"}).status_code == 302


def test_a_later_sanction_replaces_the_earlier_and_lifting_twice_changes_nothing(desk, operator, mona):
    sanction(desk, mona, "ban", hours=1)
    sanction(desk, mona, "ban", "Worse than we thought", hours=0)
    hours_pass(24 * 999)
    assert "for good.The reason:Worse than we thought" in complaint(sign_in(Client(), "mona", PASSWORD))
    for _ in range(2):
        desk.post(at_desk(mona, "ban/lift/"))
    assert sign_in(Client(), "mona", PASSWORD).status_code == 302
    assert record() == [("ban", operator), ("ban", operator), ("ban_ended", operator)]


def test_the_list_of_users_overrules_a_sanction_and_is_recorded(desk, operator, mona):
    sanction(desk, mona, "ban")
    sanction(desk, mona, "bar")
    desk.post(f"{USERS}{mona.pk}/change/", {"username": "mona", "is_active": "on"})
    for action in ("deactivate", "bar"):
        desk.post(USERS, {"action": action, "_selected_action": [mona.pk]})
    hours_pass(25)

    mona.refresh_from_db()
    assert not mona.is_active and mona.barred_from_rated
    assert "has deactivated this account" in complaint(sign_in(Client(), "mona", PASSWORD))
    assert record()[2:] == [(action, operator) for action in ("reactivated", "bar_ended", "deactivated", "bar")]


def test_a_removed_name_goes_at_once_but_signs_in_until_another_is_chosen(desk, mona, sami):
    table = dealt(mona, sami)
    sanction(desk, mona, "rename", "First reason")
    sanction(desk, mona, "rename")
    redrawn = load(table.id)
    assert redrawn.version > table.version and redrawn.info.sitters[0].username == mona.username != "mona"
    assert Client().get("/u/mona/").status_code == 404 and Client().get(f"/u/{mona.username}/").status_code == 200
    assert "is taken" in complaint(sign_up(Client(), "Mona"))

    player = Client()
    assert sign_in(player, "Mona", PASSWORD).status_code == 302
    for _ in range(2):
        assert told(player) == [
            "The site's operator has removed your name. The reason: Rude to others Choose a new name"
        ]
    for name, error in (("M0-NA", "was removed"), ("سامى", "looks too much like"), ("Admin", "pass for the site")):
        assert error in complaint(player.post("/accounts/name/", {"username": name}))
    assert player.post("/accounts/name/", {"username": "Salma"}).url == "/u/Salma/"

    assert not told(player) and not Sanction.objects.exists()
    assert player.post("/accounts/name/", {"username": "Third"}).url == "/accounts/settings/"
    assert [sign_in(Client(), name, PASSWORD).status_code for name in ("mona", "third", "salma")] == [200, 200, 302]


def test_both_names_share_the_limit_on_guesses(desk, mona):
    sanction(desk, mona, "rename")
    for _ in range(10):
        sign_in(Client(), "mona", "wrong")
    assert sign_in(Client(), mona.username, PASSWORD).status_code == 429


def test_a_removed_name_can_be_given_back(desk, mona):
    player = client_of(mona)
    sanction(desk, mona, "rename")
    desk.post(at_desk(mona, "rename/lift/"))
    assert told(player, "/u/mona/") == ["The site's operator has given you your name back."]


def test_a_guest_loses_their_name_and_signing_up_ends_that(desk, mona):
    browser, guest = guest_at(seated(mona, players=3), "Rude")
    sanction(desk, guest, "rename")
    assert guest.guest_name.isdecimal() and "removed your name" in told(browser)[0]
    sign_up(browser, "Polite")
    desk.post(at_desk(guest, "rename/lift/"))
    assert User.objects.get(pk=guest.pk).display_name == "Polite"


def test_an_old_page_cannot_lift_a_sanction_that_it_did_not_show(desk, mona):
    def shown():
        return {"sanction": page(desk.get(at_desk(mona))).css_first("[name=sanction]").attributes["value"]}

    sanction(desk, mona, "bar")
    old = shown()
    sanction(desk, mona, "bar", "Worse than we thought")
    desk.post(at_desk(mona, "bar/lift/"), old)
    assert mona.sanctions.get().reason == "Worse than we thought"
    desk.post(at_desk(mona, "bar/lift/"), shown())
    assert not mona.sanctions.exists()


def test_a_warning_is_not_spent_on_a_page_that_leaves_by_itself(desk, mona):
    client = client_of(mona)
    sanction(desk, mona, "warning")
    assert not told(client, "/play/quick/")
    assert "Rude to others" in told(client)[0]


@pytest.mark.parametrize(("hours", "status"), [(24, "playing"), (25, "finished"), (None, "finished")])
def test_a_slow_match_outlasts_a_ban_no_longer_than_its_turn(
    mona, sami, hala, hours, status, django_capture_on_commit_callbacks
):
    table, now = slow(mona, sami, days=1), timezone.now()
    play_on(table, 2)

    with django_capture_on_commit_callbacks(execute=True):
        impose(hala, mona.pk, Kind.BAN, "rude", hours and now + timedelta(hours=hours), now)

    assert load(table.id).info.status == status
