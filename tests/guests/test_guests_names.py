"""A guest's name, as phones type it, given on sitting down or in the waiting room."""

import pytest
from django.conf import settings

from accounts.models import User
from games.features.moderation.renaming import remove_name
from tests.pages import dom
from tests.stories import seated

HTMX = {"HX-Request": "true"}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("O'Neil", "O'Neil"), ("O\u2019Neil ", "O\u2019Neil"), ("O\u00b4Neil", "O'Neil"), ("\u200fليلى\u200f", "ليلى")],
)
def test_a_name_is_taken_as_typed_and_offered_for_an_account(client, mona, typed, kept):
    path = f"/m/{seated(mona, players=3).info.code}/"
    assert client.post(path + "join/", {"guest": "on", "name": typed}, headers=HTMX)["HX-Redirect"] == path
    table = dom(client.get(path))
    assert table.css_first(".place.own .name").text() == f"{kept} (guest)"
    form = dom(client.get(table.css_first("#sign-up").attributes["href"]))
    fields = {"username": form.css_first("[name=username]").attributes["value"], "password1": "seven-of-diamonds"}
    assert client.post(f"/accounts/signup/?next={path}", fields)["Location"] == path
    assert dom(client.get(path)).css_first(".place.own .name").text() == fields["username"]


@pytest.mark.parametrize("name", ["Ad'min", "Sami'bot", "''", "a<b>", "x" + "'" * 30 + "y"])
def test_a_name_is_refused_under_its_field(client, mona, name):
    answer = client.post(f"/m/{seated(mona).info.code}/join/", {"guest": "on", "name": name}, headers=HTMX)
    assert answer["HX-Retarget"] == "#name-errors" and dom(answer).css(".errorlist li")
    assert User.objects.count() == 1 and settings.SESSION_COOKIE_NAME not in answer.cookies


def test_a_guest_host_gives_a_name_and_corrects_it_unless_it_was_removed(client, mona):
    path = client.post("/play/new/", {"guest": "on"})["Location"]
    assert dom(client.get(path)).css("#give-name")
    assert client.post(path + "name/", {"name": "Admin"}).status_code == 400
    assert [client.post(path + "name/", {"name": name}).status_code for name in ("Lyla", "Layla", "Layla")] == [302] * 3
    shown = dom(client.get(path))
    assert "Layla" in shown.css_first("#invited-heading").text() and shown.css("#give-name")
    assert shown.css_first("#own-name [name=name]").attributes["value"] == "Layla"

    remove_name(User.objects.get(guest_name="Layla"))
    assert client.post(path + "name/", {"name": "Layla"}).status_code == 400
    client.force_login(mona)
    assert client.post(path + "name/", {"name": "Layla"}).status_code == 400
    assert not User.objects.filter(guest_name="Layla").exists()


def test_a_guests_corrections_run_out(client, db):
    path = client.post("/play/new/", {"guest": "on"})["Location"]
    answers = [client.post(path + "name/", {"name": f"Layla {letter}"}).status_code for letter in "ABCDE"]
    assert answers == [302, 302, 302, 302, 400] and User.objects.get().guest_name == "Layla D"
