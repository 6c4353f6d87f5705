from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.db.models.signals import pre_save
from django.test import Client

from accounts.models import User
from basra_site.config import accounts as account_settings

from .pages import PASSWORD, complaint, page, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


def test_abdullah_signs_up_then_out_then_in_under_another_spelling(client):
    assert sign_up(client, "عبد الله").url == "/"
    assert signed_in(client)
    client.get("/accounts/logout/")
    assert signed_in(client)
    client.post("/accounts/logout/")
    assert not signed_in(client)
    sign_in(client, "عبداللـه")
    assert signed_in(client)
    assert client.cookies["sessionid"]["max-age"] == 365 * 24 * 3600


def test_a_script_may_call_the_name_username(client, mona):
    client.post("/accounts/login/", {"username": "mona", "password": PASSWORD})
    assert signed_in(client)


def test_passwords_are_kept_with_argon2(client, settings):
    settings.PASSWORD_HASHERS = account_settings.PASSWORD_HASHERS
    sign_up(client, "Sami")
    assert User.objects.get().password.startswith("argon2$argon2id$")


@pytest.mark.parametrize(("password", "reason"), [("tea4two", "too short"), ("password123", "too common")])
def test_a_weak_password_is_refused(client, password, reason):
    assert reason in complaint(sign_up(client, "Sami", password))
    assert not User.objects.exists()


def test_a_wrong_password_and_an_unknown_name_read_alike(client, mona):
    assert complaint(sign_in(client, "Mona", "wrong")) == "The name or the password is wrong."
    assert complaint(sign_in(client, "Nobody")) == "The name or the password is wrong."


def test_only_its_owner_learns_that_an_account_is_deactivated(client, mona):
    User.objects.update(is_active=False)
    assert "deactivated" not in complaint(sign_in(client, "Mona", "wrong"))
    assert "deactivated" in complaint(sign_in(client, "Mona"))
    assert not signed_in(client)


def test_an_invitation_survives_the_walk_from_sign_in_to_sign_up_and_a_typo(client):
    login = client.get("/accounts/login/?next=/m/k3Jx9/")
    assert "You are invited" in login.text
    form = page(client.get(page(login).css_first(".tabs a").attributes["href"])).css_first("main form")
    address = form.attributes["action"]
    typo = client.post(address, {"username": "Sami", "password1": PASSWORD, "password2": "other"})
    assert "You are invited" in typo.text
    assert client.post(address, {"username": "Sami", "password1": PASSWORD, "password2": PASSWORD}).url == "/m/k3Jx9/"


@pytest.mark.parametrize(
    "address",
    [
        "https://evil.example/",
        "//evil.example",
        "/\\evil.example",
        "javascript:1",
        "http://[",
        "word",
        "/\0",
        "/" + "a" * 20_000,
    ],
    ids=lambda address: ascii(address[:24]),
)
def test_next_never_leads_off_the_site(client, address):
    assert sign_up(client, "Sami", next=address).url == "/"
    assert client.post("/accounts/language/", {"language": "ar", "next": address}).url == "/"
    assert client.post("/accounts/logout/", {"next": address}).url == "/"
    assert sign_in(client, "Sami", next=address).url == "/"


@pytest.mark.parametrize("junk", ["a\0b", "ﷺ" * 30, "x" * 200_000], ids=["nul", "expanding", "huge"])
def test_junk_in_any_field_gets_a_complaint(client, junk):
    assert complaint(sign_up(client, junk))
    assert complaint(sign_up(client, "Sami", email=f"{junk}@example.org"))
    assert complaint(sign_up(client, "Sami", password2=junk))
    assert complaint(sign_in(client, junk))
    assert complaint(sign_in(client, "Sami", junk))
    assert not User.objects.exists()


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("twins", [("أحمد", "احمد"), ("Ibrahim", "lbrahim")])
def test_of_two_twins_who_sign_up_at_once_one_is_refused(twins):
    both_checked = Barrier(2, timeout=20)

    def wait_for_the_other(instance, **details):
        if instance.pk is None:
            both_checked.wait()

    def join(name):
        try:
            return sign_up(Client(), name)
        finally:
            connection.close()

    pre_save.connect(wait_for_the_other, sender=User)
    try:
        with ThreadPoolExecutor() as pool:
            refused, welcomed = sorted(pool.map(join, twins), key=lambda answer: answer.status_code)
    finally:
        pre_save.disconnect(wait_for_the_other, sender=User)
    assert "taken" in complaint(refused)
    assert welcomed.url == "/"
    assert User.objects.count() == 1
