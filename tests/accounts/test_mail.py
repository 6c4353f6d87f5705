"""Reset mails, through a real SMTP server."""

import pytest

from accounts import rates

from .pages import RESET, complaint

ENCRYPTED = pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])


def ask(client, address="mona@example.org"):
    return client.post(RESET, {"email": address})


@ENCRYPTED
def test_the_password_and_the_mail_go_encrypted(client, mona, start_mail, scheme):
    server = start_mail(scheme)
    assert ask(client).url == RESET + "done/"
    assert server.logins == [True]
    assert [letter["To"] for letter in server.inbox] == ["mona@example.org"]


@ENCRYPTED
@pytest.mark.parametrize("address", ["mona@example.org", "nobody@example.org"])
def test_a_wrong_password_is_reported_but_not_logged(client, mona, start_mail, scheme, address, caplog):
    server = start_mail(scheme, password="hunter2")
    assert "could not send the mail" in complaint(ask(client, address))
    assert server.logins and not server.inbox
    [logged] = [record.getMessage() for record in caplog.records if record.name.startswith("accounts")]
    assert "SMTPAuthenticationError" in logged and "hunter2" not in logged


@ENCRYPTED
@pytest.mark.parametrize("fault", [{"trusted": False}, {"host": "other.example"}], ids=["untrusted", "other host"])
def test_a_server_with_a_bad_certificate_never_gets_the_password(client, mona, start_mail, scheme, fault, caplog):
    server = start_mail(scheme, **fault)
    assert "could not send the mail" in complaint(ask(client))
    assert not server.logins and not server.inbox
    assert "SSLCertVerificationError" in caplog.text


def test_a_server_that_offers_no_starttls_never_gets_the_password(client, mona, start_mail, use_smtp):
    server = start_mail("smtp")
    use_smtp(f"smtp+tls://club:secret@127.0.0.1:{server.port}")
    assert "could not send the mail" in complaint(ask(client))
    assert not server.logins


def test_failed_mails_do_not_count_and_the_limit_tells_the_true_wait(client, mona, start_mail, clock):
    start_mail("smtp", password="wrong")
    for _ in range(rates.RESET_REQUESTS.most + 1):
        assert "could not send the mail" in complaint(ask(client))
    server = start_mail("smtp")
    assert [ask(client).status_code for _ in range(5)] == [302] * 5

    clock.advance(13 * 60)
    refusal = ask(client, "MONA@example.org")
    assert (refusal.status_code, refusal["Retry-After"]) == (429, str(47 * 60))
    assert complaint(refusal) == "Try again in 47 minutes."
    clock.advance(47 * 60 - 1)
    assert complaint(ask(client)) == "Try again in 1 second."
    clock.advance(1)
    assert ask(client).status_code == 302 and len(server.inbox) == 6
