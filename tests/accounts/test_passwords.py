import re
import socket

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from basra_site.config.mail import mail_settings

from .pages import NEW_PASSWORD, PASSWORD, RESET, choose_password, complaint, sign_in, sign_up, signed_in


@pytest.fixture
def post_office(start_mail):
    return start_mail("smtp")


def test_changing_the_password_signs_out_the_other_device(client, mona):
    phone = Client()
    sign_in(phone, "Mona")
    sign_in(client, "Mona")
    change = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    wrong = client.post("/accounts/password/change/", change | {"oldpassword": "guess"})
    assert complaint(wrong) == "That is not your password."
    done = client.post("/accounts/password/change/", change | {"oldpassword": PASSWORD}, follow=True)
    assert "Your password is changed." in done.text
    assert signed_in(client)
    assert not signed_in(phone)


def test_mona_resets_her_password_by_mail_in_arabic(client, mona, post_office):
    client.post(RESET, {"email": "MONA@example.org"}, headers={"host": "other.local", "accept-language": "ar"})
    [letter] = post_office.inbox
    assert post_office.logins == [False]
    assert (letter["From"], letter["To"]) == ("club+basra@example.org", "mona@example.org")
    assert "باصرة" in letter["Subject"]
    link = re.search(r"https://basra\.example(\S+)", letter.get_content())[1]
    assert choose_password(client, link).url == "/"
    assert signed_in(client)
    assert sign_in(Client(), "Mona", NEW_PASSWORD).status_code == 302
    assert "no longer works" in Client().get(link, follow=True).text


def test_a_reset_speaks_the_accounts_language_on_a_phone_that_does_not(client, mona, post_office):
    mona.language = "ar"
    mona.save()
    client.post(RESET, {"email": mona.email})
    [letter] = post_office.inbox
    assert "باصرة" in letter["Subject"]
    link = re.search(r"https://basra\.example(\S+)", letter.get_content())[1]
    home = client.get(choose_password(client, link).url)
    [message] = home.context["messages"]
    assert not str(message).isascii()


def test_signing_up_and_unknown_addresses_send_nothing(client, db, post_office):
    sign_up(client, "Sami", email="sami@example.org")
    assert client.post(RESET, {"email": "nobody@example.org"}).url == RESET + "done/"
    assert post_office.inbox == []


def test_a_replaced_address_resets_nothing(client, mona, post_office):
    client.force_login(mona)
    assert complaint(client.post("/accounts/email/", {"email": "thief@example.org", "password": "guess"}))
    client.post("/accounts/email/", {"email": "New@example.org", "password": PASSWORD})
    for address in ("mona@example.org", "thief@example.org", "new@example.org"):
        Client().post(RESET, {"email": address})
    assert [letter["To"] for letter in post_office.inbox] == ["new@example.org"]


@pytest.mark.parametrize("address", ["mona@example.org", "nobody@example.org"])
def test_a_mail_server_that_is_down_is_said_to_be(client, mona, use_smtp, address):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        use_smtp(f"smtp://127.0.0.1:{deaf.getsockname()[1]}")
        assert "could not send the mail" in complaint(client.post(RESET, {"email": address}))


def test_with_no_smtp_the_page_points_to_the_operator(client, mona, mailoutbox, settings, monkeypatch):
    monkeypatch.delenv("BASRA_EMAIL_URL", raising=False)
    assert "dummy" in mail_settings()["EMAIL_BACKEND"]
    settings.SENDS_MAIL = mail_settings()["SENDS_MAIL"]
    assert "This site sends no e-mail" in client.post(RESET, {"email": mona.email}).text
    assert mailoutbox == []


@pytest.mark.parametrize("key", ["1-wrong", "zzzzzzzzzzzzz-a-b", "z" * 99 + "-a", "1-set-password"])
def test_a_made_up_link_is_turned_away(client, mona, key):
    assert "no longer works" in client.get(f"{RESET}key/{key}/").text


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [("smtp", (25, False, False)), ("smtp+tls", (587, True, False)), ("smtps", (465, False, True))],
)
def test_the_scheme_chooses_the_port_and_the_encryption(monkeypatch, scheme, expected):
    monkeypatch.setenv("BASRA_PUBLIC_URL", "https://basra.example")
    monkeypatch.setenv("BASRA_EMAIL_URL", f"{scheme}://mail.example")
    chosen = mail_settings()
    assert (chosen["EMAIL_PORT"], chosen["EMAIL_USE_TLS"], chosen["EMAIL_USE_SSL"]) == expected
    assert chosen["DEFAULT_FROM_EMAIL"] == "basra@basra.example"


@pytest.mark.parametrize(
    ("address", "public", "cause"),
    [
        ("http://me:hunter2@mail.example", "https://basra.example", "not an address"),
        ("smtp://me:hunter2@mail.example:port", "https://basra.example", "not an address"),
        ("smtp://me:hunter2@", "https://basra.example", "takes a host"),
        ("smtp://me:hunter2@mail.example?tls=1", "https://basra.example", "only"),
        ("smtp://me:hunter2@mail.example?from=club", "https://basra.example", "must be an address"),
        ("smtp://me:hunter2@mail.example", "", "needs BASRA_PUBLIC_URL"),
    ],
)
def test_a_bad_mail_setting_is_refused_without_repeating_its_password(monkeypatch, address, public, cause):
    monkeypatch.setenv("BASRA_EMAIL_URL", address)
    monkeypatch.setenv("BASRA_PUBLIC_URL", public)
    with pytest.raises(ImproperlyConfigured, match=cause) as refusal:
        mail_settings()
    assert "hunter2" not in str(refusal.value)
