from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db.models.signals import post_save
from django.test import Client

from accounts.deletion import delete_account
from accounts.models import User
from accounts.reset import reset_link
from games.live.viewer import identify_all

from .pages import PASSWORD, choose_password, complaint, page, sign_in, sign_up, signed_in

USERS = "/admin/accounts/user/"


@pytest.fixture
def operator(db):
    User.objects.create_user("أبو علي", password=PASSWORD)
    call_command("make_operator", "ابو", "على")
    client = Client()
    client.post("/admin/login/", {"username": "ابو على", "password": PASSWORD})
    return client


def act(operator, action, *users):
    return operator.post(USERS, {"action": action, "_selected_action": [user.pk for user in users]}, follow=True)


@pytest.mark.parametrize(("term", "found"), [("M0N", ["Mona"]), ("mona@", ["Mona"]), ("ابو", ["أبو علي"]), ("z", [])])
def test_the_operator_finds_players_by_any_spelling_or_address(operator, mona, term, found):
    results = page(operator.get(USERS, {"q": term})).css("#result_list .field-username")
    assert [cell.text() for cell in results] == found


def test_each_action_saves_the_player_so_that_listeners_hear(operator, client, mona):
    heard = []

    def listen(instance, **details):
        heard.append((instance.is_active, instance.barred_from_rated))

    sign_in(client, "Mona")
    post_save.connect(listen, sender=User)
    try:
        act(operator, "deactivate", mona)
        assert not signed_in(client)
        for action in ("bar", "reactivate", "unbar"):
            act(operator, action, mona)
    finally:
        post_save.disconnect(listen, sender=User)
    assert heard == [(False, False), (False, True), (True, True), (True, False)]


@pytest.mark.parametrize("by", ["action", "form"])
def test_reactivating_revives_no_session_and_no_reset_link(operator, client, mona, rf, by):
    sign_in(client, "Mona")
    link = reset_link(rf.get("/"), User.objects.get(pk=mona.pk))
    for action, ticked in (("deactivate", {}), ("reactivate", {"is_active": "on"})):
        if by == "action":
            act(operator, action, mona)
        else:
            operator.post(f"{USERS}{mona.pk}/change/", {"username": "Mona", "email": mona.email, **ticked})
    assert "no longer works" in Client().get(link, follow=True).text
    # This copy was read before either change.
    mona.save()
    [socket] = identify_all([{"headers": [(b"cookie", f"sessionid={client.session.session_key}".encode())]}])
    assert socket.user_id is None and not signed_in(client)
    assert sign_in(client, "Mona").status_code == 302 and signed_in(client)
    act(operator, "bar", mona)
    assert signed_in(client)


def test_the_operator_cannot_lock_themselves_out_erase_a_row_or_revive_the_deleted(operator, mona):
    assert "cannot deactivate your own" in act(operator, "deactivate", User.objects.get(is_staff=True)).text
    assert operator.post(f"{USERS}{mona.pk}/delete/", {"post": "yes"}).status_code == 403
    act(operator, "bar", mona)
    delete_account(mona)
    assert "Accounts changed: 0." in act(operator, "reactivate", mona).text
    assert "Mona" not in operator.get("/admin/").text


def test_the_operator_renames_a_player_but_not_into_a_twin(operator, mona):
    change = f"{USERS}{mona.pk}/change/"
    assert "looks too much like" in operator.post(change, {"username": "ابوعلي", "is_active": "on"}).text
    operator.post(change, {"username": "Salma", "is_active": "on"})
    assert User.objects.get_by_natural_key("salma") == mona


def test_the_operators_link_sets_a_password_once(operator, client, mona):
    button = page(operator.get(f"{USERS}{mona.pk}/change/")).css_first("form[action$='reset-link/']")
    link = page(operator.post(button.attributes["action"])).css_first("#reset-link").text()
    choose_password(client, link)
    assert signed_in(client)
    assert "no longer works" in Client().get(link, follow=True).text


def test_changing_the_language_in_the_admin_leads_to_a_page(operator, mona):
    change, void = f"{USERS}{mona.pk}/change/", f"/admin/desk/players/{mona.pk}/void/"
    for shown, expected in ((operator.post(f"{USERS}{mona.pk}/reset-link/"), change), (operator.get(void), void)):
        form = page(shown).css_first("form[data-language]")
        fields = {"language": "ar", "next": form.css_first("[name=next]").attributes["value"]}
        answer = operator.post(form.attributes["action"], fields, follow=True)
        assert (answer.status_code, answer.request["PATH_INFO"]) == (200, expected) and 'dir="rtl"' in answer.text


def test_a_player_cannot_make_a_link(client, mona):
    client.force_login(mona)
    assert client.post(f"{USERS}{mona.pk}/reset-link/").url.startswith("/admin/login/")


def test_the_operator_exports_and_deletes_the_account_of_a_player_who_cannot_sign_in(operator, mona):
    act(operator, "deactivate", mona)
    shown = page(operator.get(f"{USERS}{mona.pk}/change/"))
    export, erase = (shown.css_first(link).attributes["href"] for link in ("#export", "#erase"))
    assert mona.email in operator.get(export).getvalue().decode()
    assert "cannot be undone" in operator.get(erase).text and User.objects.filter(username="Mona")
    assert "The account is deleted." in operator.post(erase, follow=True).text
    deleted = User.objects.get(pk=mona.pk, email="", username=f"deleted.{mona.pk}")
    assert "The account is deleted." in operator.post(erase, follow=True).text
    assert User.objects.get(pk=mona.pk).deleted_at == deleted.deleted_at
    assert operator.get(export).status_code == 404


def test_only_an_operator_exports_or_deletes_an_account_and_never_deletes_their_own(operator, client, mona):
    assert operator.post(f"{USERS}{User.objects.get(is_staff=True).pk}/erase/").status_code == 403
    for is_staff, status in ((False, 302), (True, 403)):
        other = User.objects.create_user(f"Sami {status}", is_staff=is_staff)
        other.user_permissions.set(Permission.objects.all())
        client.force_login(other)
        assert client.get(f"/admin/export/{mona.pk}.json").status_code == status
        assert client.post(f"{USERS}{mona.pk}/erase/").status_code == status
    assert not User.objects.exclude(deleted_at=None)


def test_the_front_page_warns_until_players_have_a_contact(operator, settings):
    assert "BASRA_CONTACT" in page(operator.get("/admin/")).css_first("[data-warning=contact]").text()
    settings.CONTACT = "mailto:ali@example.org"
    panel = page(operator.get("/admin/")).css_first("#site-settings")
    assert "ali@example.org" in panel.text() and not panel.css("[data-warning]")


def test_a_group_is_offered_only_permissions_that_allow_something(operator):
    options = page(operator.get("/admin/auth/group/add/")).css("#id_permissions option")
    offered = Permission.objects.filter(pk__in=[option.attributes["value"] for option in options])
    names = set(offered.values_list("codename", flat=True))
    assert {"use_desk", "change_user", "view_seat"} <= names and not {"view_session", "view_move"} & names


def test_an_arabic_date_begins_with_its_day(operator, mona):
    User.objects.update(date_joined=datetime(2026, 3, 9, 15, 5, tzinfo=UTC))
    operator.post("/accounts/language/", {"language": "ar"})
    assert page(operator.get(USERS)).css_first(".field-date_joined").text() == "9 مارس 2026، 15:05"


def test_createsuperuser_follows_the_rules_for_names(mona):
    def create(name):
        call_command("createsuperuser", interactive=False, username=name, email="", verbosity=0)

    create("عبد الله")
    assert User.objects.get_by_natural_key("عبدالله").is_superuser
    with pytest.raises(CommandError, match="taken"):
        create("MONA")
    with pytest.raises(CommandError, match="Latin letters"):
        create("..")
    with pytest.raises(CommandError, match="looks too much like"):
        create("rnona")
    assert "pass for the site" in complaint(sign_up(Client(), "admin"))
    create("admin")
    assert "pass for the site" in complaint(sign_up(Client(), "admin2"))


def test_make_operator_names_an_account_it_cannot_find(db):
    with pytest.raises(CommandError, match="No account is named 'nobody'"):
        call_command("make_operator", "nobody")
