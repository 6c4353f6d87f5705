"""An old form never overwrites a newer change."""

import pytest
from django.contrib.auth.models import Group

from accounts.models import User
from games.features.clubs.models import Club
from games.features.operations.models import Announcement
from games.features.tournaments.models import Pairing
from tests.clients import PASSWORD
from tests.clubs.test_clubs import found, roles
from tests.moderation.pages import at_desk, client_of, sanction
from tests.pages import dom


@pytest.fixture
def desk(db):
    return client_of(User.objects.create_user("boss", is_staff=True, is_superuser=True))


def seen(client, path):
    return {"seen": dom(client.get(path)).css_first("[name=seen]").attributes["value"]}


def is_refused(response):
    return response.status_code != 302 and "has changed since you opened the page" in response.text


@pytest.mark.parametrize("kind", ["ban", "bar", "rename"])
def test_an_old_users_page_undoes_no_sanction(desk, mona, kind):
    path = f"/admin/accounts/user/{mona.pk}/change/"
    fields = {"username": "mona", "is_active": "on", "email": "m@example.com"}
    old = seen(desk, path)
    sanction(desk, mona, kind)
    refused = desk.post(path, fields | old)
    assert is_refused(refused) and "m@example.com" in refused.text and old["seen"] in refused.text
    assert mona.sanctions.exists() and not User.objects.get(pk=mona.pk).email
    assert desk.post(path, fields | seen(desk, path)).status_code == 302


def sent_twice(client, path, first, second, to=None):
    """Two copies of a page are open, and each is saved. Then a program sends the second with no stamp."""
    old = seen(client, path)
    assert client.post(to or path, first | old).status_code == 302
    current = seen(client, path)
    assert is_refused(client.post(to or path, second | old))
    assert seen(client, path) == current != old
    assert client.post(to or path, second).status_code == 302


def test_every_admin_form_is_guarded(desk, mona):
    group, notice = Group.objects.create(name="a"), Announcement.objects.create(arabic="أ", english="a")
    sent_twice(desk, f"/admin/auth/group/{group.pk}/change/", {"name": "b"}, {"name": "c"})
    texts = [{"arabic": "أ", "english": text} for text in "bc"]
    sent_twice(desk, f"/admin/operations/announcement/{notice.pk}/change/", *texts)
    sent_twice(desk, at_desk(mona, "ban/"), {"reason": "a", "hours": 0}, {"reason": "b", "hours": 1})


def test_a_clubs_settings_rules_and_roles(mona, sami):
    path, client = found(mona, sami, by_approval="on"), client_of(mona)
    sent_twice(client, path + "settings/", {"name": "a", "private": "on"}, {"name": "b"})
    sent_twice(client, path + "rules/", {"preset": "egyptian"}, {"preset": "classic"})
    sent_twice(client, path + "members/", {"user": sami.pk, "role": "organiser"}, {"user": sami.pk, "role": "member"})
    assert Club.objects.get().name == "b" and roles(mona, path)["سامي"] == "member"


def test_a_players_settings(mona):
    mona.set_password(PASSWORD)
    mona.save()
    client = client_of(mona)
    to = dom(client.get("/accounts/settings/")).css_first("#other-players form").attributes["action"]
    sent_twice(client, "/accounts/settings/", {"challengers": "nobody"}, {"challengers": "anyone"}, to)
    addresses = [{"email": f"{name}@example.com", "password": PASSWORD} for name in "ab"]
    sent_twice(client, "/accounts/email/", *addresses)


def test_a_tournaments_list_and_results(mona):
    client = client_of(mona)
    path = client.post("/tournaments/new/", {"name": "cup", "format": "round-robin", "real_cards": "on"})["Location"]
    too_many = client.post(path + "entrants/", {"names": "\n".join(f"p{number}" for number in range(601))})
    assert too_many.status_code == 400 and "p600" in too_many.text
    client.post(path + "entrants/", {"names": "Adel" + "\n" * 700 + "Basma\nCamil\nDina"})
    client.post(path + "start/")
    assert Pairing.objects.filter(round=1).exclude(second=None).count() == 2
    sent_twice(client, Pairing.objects.first().get_absolute_url(), {"points": [101, 3]}, {"points": [3, 101]})
