"""Everyone has a face, and lists show it."""

import gzip
from importlib import import_module
from xml.etree import ElementTree

import pytest
from django.apps import apps
from django.test import Client

from accounts.deletion import delete_account
from accounts.models import User
from games.bots.regulars import REGULARS
from games.portraits import portrait
from tests.pages import dom
from tests.ratings.results import beat, people
from tests.server import ROOT
from tests.stories import finished

pytestmark = pytest.mark.django_db

migration = import_module("accounts.migrations.0009_give_portraits")


def faces(page, selector):
    """The picture in each portrait there, or else its initial."""
    return [
        use.attributes["href"].rpartition("#")[2].removesuffix("-avatar").removesuffix("-icon")
        if (use := one.css_first("use"))
        else one.attributes.get("data-initial", "")
        for one in page.css(f"{selector} .portrait")
    ]


def test_a_newcomer_is_given_a_picture_that_suits_anyone_and_may_change_or_drop_it(client):
    assert {User.objects.create_user(f"player{n}").avatar for n in range(80)} == set(migration.PICTURES)
    client.post("/play/new/", {"guest": "on", "opponents": "easy"})
    guest = User.objects.exclude(guest_name="").get()
    assert guest.avatar in migration.PICTURES
    for chosen in ("hijab", ""):
        client.post("/accounts/preference/", {"name": "avatar", "value": chosen})
        guest.refresh_from_db()
        guest.save()
        assert guest.avatar == chosen


def test_a_visitors_choice_is_kept_on_arrival(client):
    client.post("/accounts/preference/", {"name": "avatar", "value": "sailor"})
    client.post("/play/new/", {"guest": "on", "opponents": "easy"})
    assert User.objects.get().avatar == "sailor"


def test_the_upgrade_gives_pictures_only_to_those_who_lack_one():
    _, chooser, gone = people("mona sami hala")
    delete_account(gone)
    User.objects.update(avatar="")
    User.objects.filter(pk=chooser.pk).update(avatar="turban")
    migration.give_portraits(apps, None)
    given, *others = User.objects.order_by("pk").values_list("avatar", flat=True)
    assert given in migration.PICTURES and others == ["turban", ""]


def test_lists_show_faces_and_a_deleted_account_has_none():
    mona, sami = people("mona sami")
    for user, avatar in ((mona, "jasmine"), (sami, "sailor")):
        User.objects.filter(pk=user.pk).update(avatar=avatar)
    beat(mona, sami)
    code = finished(mona, sami).code
    client = Client()
    client.force_login(mona)
    both = ["jasmine", "sailor"]
    shown = {
        ("/leaderboard/", "#board"): both,
        ("/players/?q=sam", ".found"): ["sailor"],
        ("/friends/", "#friends"): ["sailor"],
        ("/u/mona/", ".nameplate"): ["jasmine"],
        ("/u/mona/", ".rivals"): ["sailor"],
        ("/u/mona/", "li.match:first-child"): both,
        (f"/m/{code}/", ".standings"): both,
    }
    assert {(path, part): sorted(faces(dom(client.get(path)), part)) for path, part in shown} == shown

    delete_account(User.objects.get(pk=sami.pk))
    for path, part in (("/u/mona/", "li.match:first-child"), (f"/m/{code}/", ".standings")):
        assert sorted(faces(dom(client.get(path)), part)) == ["", "jasmine"]


@pytest.mark.parametrize("regular", REGULARS)
def test_a_regulars_portrait_is_light_and_marked_and_uses_nothing_that_safari_drops(regular):
    drawing = (ROOT / f"static/regulars/{regular}.svg").read_bytes()
    root = ElementTree.fromstring(drawing)
    assert root.get("id") == "face" and len(gzip.compress(drawing)) < 2_000
    assert {part.tag.rpartition("}")[2] for part in root.iter()} <= {"svg", "g", "path", "circle"}
    assert b"style" not in drawing
    assert f"regulars/{regular}" in portrait(regular) and "#bot" in portrait(regular)
    assert "regulars/" not in portrait("easy") and "#bot" in portrait("easy")
