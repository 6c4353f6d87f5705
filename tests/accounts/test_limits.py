import runpy

import pytest

from basra_site.config import accounts as account_settings

from .pages import PASSWORD, complaint, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


def test_a_club_signs_up_from_one_address_but_a_flood_stops(client):
    for number in range(150):
        assert sign_up(client, f"member{number}").status_code == 302
        client.cookies.clear()
    for _ in range(1050):
        client.post("/accounts/signup/")
    client.defaults["HTTP_X_FORWARDED_FOR"] = "192.0.2.9"
    refusal = sign_up(client, "latecomer")
    assert (refusal.status_code, complaint(refusal)) == (429, "Wait a few minutes, then try again.")
    client.defaults["REMOTE_ADDR"] = "192.0.2.9"
    assert sign_up(client, "latecomer").status_code == 302


def test_guesses_at_one_name_share_an_allowance_across_spellings_hosts_and_addresses(client, mona):
    for number in range(10):
        client.defaults.update(REMOTE_ADDR=f"192.0.2.{number}", HTTP_HOST=f"host{number}.example")
        assert sign_in(client, "MONA" + "\u0640" * number, "guess").status_code == 200
    refusal = sign_in(client, "Mona")
    assert refusal.status_code == 429
    assert "Too many failed tries" in complaint(refusal)
    assert sign_up(client, "Sami").status_code == 302


def test_signing_in_rightly_uses_up_nothing(client, mona):
    for _ in range(12):
        assert sign_in(client, "Mona").status_code == 302
        client.cookies.clear()


def test_the_admins_door_is_limited_too(client, mona):
    mona.is_staff = True
    mona.save()
    for _ in range(10):
        client.post("/admin/login/", {"username": "mona", "password": "guess"})
    assert "Too many failed tries" in client.post("/admin/login/", {"username": "Mona", "password": PASSWORD}).text
    assert not signed_in(client)


def test_a_borrowed_phone_cannot_guess_the_password_for_long(client, mona):
    client.force_login(mona)
    answers = [client.post("/accounts/delete/", {"password": "guess"}).status_code for _ in range(11)]
    assert answers == [200] * 10 + [429]


def test_the_operator_can_lift_the_limits(client, mona, settings, monkeypatch):
    monkeypatch.setenv("BASRA_RATE_LIMITS", "off")
    settings.ACCOUNT_RATE_LIMITS = runpy.run_path(account_settings.__file__, run_name="basra_site.config.again")[
        "ACCOUNT_RATE_LIMITS"
    ]
    for _ in range(12):
        sign_in(client, "Mona", "guess")
    assert sign_in(client, "Mona").status_code == 302
