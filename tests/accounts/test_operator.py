import pytest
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


def test_a_player_cannot_make_a_link(client, mona):
    client.force_login(mona)
    assert client.post(f"{USERS}{mona.pk}/reset-link/").url.startswith("/admin/login/")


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
