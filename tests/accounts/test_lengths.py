"""An overlong name, password or address is refused before it is read, and is not sent back."""

import pytest
from django.contrib.auth import base_user
from django.test import Client

from accounts import spelling
from accounts.models import User
from accounts.reset import reset_link
from tests.clients import Player

from .pages import PASSWORD, sign_in, sign_up

LONG = "ﷺ" * 5000
NEW = {"password1": PASSWORD, "password2": PASSWORD}
FORMS = {
    "/accounts/signup/": {"username": "Sami", "email": "sami@example.org", **NEW},
    "/accounts/login/": {"login": "Mona", "password": PASSWORD},
    "/accounts/login/?as=script": {"username": "Mona", "password": PASSWORD},
    "/admin/login/": {"username": "Mona", "password": PASSWORD},
    "/accounts/password/reset/": {"email": "mona@example.org"},
    "reset link": NEW,
    "/accounts/password/change/": {"oldpassword": PASSWORD, **NEW},
    "/accounts/email/": {"email": "new@example.org", "password": PASSWORD},
    "/accounts/delete/": {"password": PASSWORD},
    "/admin/accounts/user/{pk}/change/": {"username": "Salma", "email": "new@example.org"},
}


@pytest.fixture
def operator(mona):
    User.objects.update(is_staff=True, is_superuser=True)
    return mona


@pytest.mark.parametrize(("path", "field"), [(path, field) for path, fields in FORMS.items() for field in fields])
def test_a_form_refuses_it(client, operator, path, field, settings, monkeypatch, rf):
    settings.SENDS_MAIL = True
    data = FORMS[path] | {field: LONG}
    if path == "reset link":
        path = client.get(reset_link(rf.get("/"), operator)).url
    elif not any(word in path for word in ("signup", "login", "reset")):
        client.force_login(operator)
    monkeypatch.setattr(spelling, "_decomposed", lambda name: pytest.fail("the name was read"))
    monkeypatch.setattr(base_user, "check_password", lambda *args: pytest.fail("a password was hashed"))
    answer = client.post(path.format(pk=operator.pk), data)
    assert answer.status_code == 200 and "Use at most" in answer.text and "ﷺ" not in answer.text


@pytest.mark.parametrize("path", ["/admin/accounts/user/?q=", "/admin/games/match/?q="])
def test_an_admin_search_refuses_it(client, operator, path):
    client.force_login(operator)
    assert client.get(path + "z" * 254).status_code == 200
    answer = client.get(path + "z" * 255)
    assert answer.status_code == 400 and "zzz" not in answer.text


def test_a_name_that_is_a_little_too_long_stays_in_the_form(client, db):
    answer = sign_up(client, "x" * 31)
    assert "at most 30" in answer.text and f'value="{"x" * 31}"' in answer.text


def test_a_long_passphrase_still_works(client, db):
    assert sign_up(client, "Sami", "tea " * 1024).status_code == 302
    assert sign_in(Client(), "Sami", "tea " * 1024).status_code == 302


@pytest.mark.parametrize(
    "path", ["/accounts/signup/", "/accounts/login/", "/accounts/password/reset/", "/admin/login/"]
)
@pytest.mark.parametrize("chunked", [False, True])
def test_the_server_refuses_a_huge_form_without_decoding_it(server, path, chunked):
    body = b"username=" + b"%EF%B7%BA" * 400_000
    # With no CSRF token, a request that reached the middleware would get 403.
    answer = Player(server, language="ar").session.post(
        server.url + path,
        iter([body]) if chunked else body,
        headers={"Content-Type": "application/x-www-form-urlencoded"},
        timeout=30,
    )
    assert answer.status_code == 413 and 'dir="rtl"' in answer.text and "ﷺ" not in answer.text
