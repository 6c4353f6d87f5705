"""After a deletion, the name is in nothing that the site or an operator wrote."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore as PlainStore
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from accounts import mentions, sessions
from accounts.deletion import delete_account
from accounts.models import EarlierName, SessionOwner, User
from games import erasing
from games.features.clubs.models import Line
from games.features.moderation.models import Entry, Sanction
from games.features.operations.models import Announcement
from games.features.tournaments.models import Pairing
from games.services.guests import clear_guests
from games.services.matches import changes
from games.services.matches.loading import load, load_current
from tests.clients import PASSWORD
from tests.clubs.test_clubs import found
from tests.moderation.pages import client_of, sanction
from tests.social.pages import post
from tests.stories import dealt, finished


@pytest.fixture
def desk(db):
    return client_of(User.objects.create_user("boss", is_staff=True, is_superuser=True))


def everything():
    rows = [list(model._base_manager.values_list()) for model in apps.get_models() if model is not Session]
    return str([rows, [session.get_decoded() for session in Session.objects.all()]]).lower()


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("mona", "MONA's match, mona-sami; monarch mona_2", "…'s match, …-sami; monarch mona_2"),
        ("mona", "Mona Ali beat m0na.", "Mona Ali beat …."),
        ("أحمد", "غشّ اَحْمَدُ ولأحمد سوابق، وأحمدي بريء", "غشّ … ول… سوابق، وأحمدي بريء"),
        ("علي", "شكوى على علي", "شكوى على …"),
        ("عبد الله", "عبدالله و/u/%D8%B9%D8%A8%D8%AF%20%D8%A7%D9%84%D9%84%D9%87/ 100%", "… و/u/…/ 100%"),
        ("منى", r'"\u0645\u0646\u0649"', '"…"'),
        ("mona", r"/%C7%E1%DA/ %c0%80 %ED%A0%80 C:\U0041 mona", r"/%C7%E1%DA/ %c0%80 %ED%A0%80 C:\U0041 …"),
        ("mona", "?text=%F0%9F%98%80mona", "?text=%F0%9F%98%80…"),
    ],
)
def test_a_name_is_found_as_a_whole_word_in_any_spelling(name, text, left):
    assert mentions.may_mention(text, [name]) and mentions.without(text, [name], ["mona ali"]) == left


def test_no_name_that_a_player_had_outlives_the_account(desk, mona, sami):
    match = finished(mona, sami, rated=True)
    phone, laptop = Client(), Client()
    for device in (phone, laptop):
        assert device.post("/accounts/login/", {"login": "mona", "password": PASSWORD}).status_code == 302
    renamed = {"username": "zahra", "is_active": "on", "email": "postbox@example.com"}
    assert desk.post(f"/admin/accounts/user/{mona.pk}/change/", renamed).status_code == 302
    desk.post(f"/admin/desk/matches/{match.code}/void/", {"reason": "Mona cheated"})
    sanction(desk, sami, "warning", "Helped zahra (postbox@example.com)")
    desk.post("/admin/operations/announcement/add/", {"arabic": "مبروك Zahra", "english": "Well done, Zahra"})

    assert phone.post("/accounts/delete/", {"password": PASSWORD}).status_code == 302
    assert [name for name in ("mona", "zahra", "postbox") if name in everything()] == []
    assert str(mona.pk) not in [session.get_decoded().get("_auth_user_id") for session in Session.objects.all()]
    assert Entry.objects.get(match=match).reason == "… cheated"
    assert (Sanction.objects.get().reason, Announcement.objects.get().english) == ("Helped … (…)", "Well done, …")


@pytest.mark.parametrize("is_deleted", [False, True])
def test_a_table_that_a_server_holds_loses_the_old_name(
    desk, mona, sami, is_deleted, django_capture_on_commit_callbacks
):
    held = [load(finished(mona, sami).pk), dealt(mona, sami)]
    assert all("'mona'" in repr(table.info) for table in held)
    with django_capture_on_commit_callbacks(execute=True):
        if is_deleted:
            delete_account(mona)
        else:
            desk.post(f"/admin/accounts/user/{mona.pk}/change/", {"username": "zahra", "is_active": "on"})
    current = load_current({table.id: table for table in held}).values()
    assert ["'mona'" in repr(table.info) for table in current] == [False, False]


def test_the_lobby_is_told_that_a_deleted_seeker_has_gone(mona, monkeypatch, django_capture_on_commit_callbacks):
    assert post(mona, "/play/quick/", preset="classic").status_code == 200
    heard = []
    monkeypatch.setattr(changes, "listeners", [heard.append])
    with django_capture_on_commit_callbacks(execute=True):
        delete_account(mona)
    assert changes.LobbyChanged((), True) in heard


def test_a_cleared_guest_is_erased_too_but_not_an_account_of_that_name(desk, mona):
    for name in ("zahra", "mona"):
        client_of(User.objects.create_user(f"guest.{name[0]}", guest_name=name))
    sanction(desk, mona, "warning", "mona insulted zahra")
    clear_guests(timezone.now() + timedelta(days=31))
    assert "zahra" not in everything() and Sanction.objects.get().reason == "mona insulted …"
    assert Session.objects.count() == 1


def test_expired_sessions_are_cleared(mona):
    client_of(mona)
    sessions.clear_expired(timezone.now() + timedelta(days=364))
    assert Session.objects.exists()
    sessions.clear_expired(timezone.now() + timedelta(days=366))
    assert not Session.objects.exists() and not SessionOwner.objects.exists()


def test_an_upgrade_cleans_what_earlier_deletions_left(desk, mona, sami, hala):
    club = found(sami, hala).split("/")[2]
    path = post(sami, "/tournaments/new/", name="cup", club=club, real_cards="on", enter="on")["Location"]
    post(hala, path + "join/")
    post(sami, path + "start/")
    post(sami, Pairing.objects.get().get_absolute_url(), points=[101, 3])
    sanction(desk, sami, "rename")
    for user in (mona, hala):
        delete_account(user)
    # As an earlier version left them.
    assert Line.objects.filter(user=hala).update(user=None, name="hala", name_key="hala") == 1
    sanction(desk, sami, "warning", "Played with Mona and Hala")
    for user, name in ((mona, "mona"), (sami, "سامي")):
        old = PlainStore()
        old.update({"_auth_user_id": str(user.pk), "account_authentication_methods": [{"username": name}]})
        old.save()
    EarlierName.objects.all().delete()
    SessionOwner.objects.all().delete()

    import_module("accounts.migrations.0007_note_owners_and_names").read_sessions(apps, None)
    import_module("games.features.moderation.migrations.0003_note_earlier_names").note_names(apps, None)
    import_module("games.features.tournaments.migrations.0002_link_copied_names").link_lines(apps, None)
    while erasing.finish_earlier_deletions(timezone.now()):
        pass
    assert "mona" not in everything() and "hala" not in everything()
    assert Line.objects.filter(user=hala).exists()
    assert SessionOwner.objects.get(user=sami, session=old.session_key).session.get_decoded() == {
        "_auth_user_id": str(sami.pk)
    }
    assert EarlierName.objects.filter(user=sami, name="سامي").exists()
