import pytest
from django.test import Client

from accounts.reset import reset_link

from .pages import NEW_PASSWORD, PASSWORD, choose_password, complaint, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


@pytest.mark.slow
def test_a_club_signs_up_from_one_address_but_a_flood_stops(client, clock):
    for number in range(150):
        assert sign_up(client, f"member{number}").status_code == 302
        client.cookies.clear()
    for _ in range(1050):
        client.post("/accounts/signup/")
    client.defaults["HTTP_X_FORWARDED_FOR"] = "192.0.2.9"
    refusal = sign_up(client, "latecomer")
    assert (refusal.status_code, complaint(refusal)) == (429, "Try again in 10 minutes.")
    client.defaults["REMOTE_ADDR"] = "192.0.2.9"
    assert sign_up(client, "latecomer").status_code == 302


def test_guesses_at_one_name_share_an_allowance_across_spellings_hosts_and_addresses(client, mona, clock):
    for number in range(10):
        client.defaults.update(REMOTE_ADDR=f"192.0.2.{number}", HTTP_HOST=f"host{number}.local")
        assert sign_in(client, "MONA" + "\u0640" * number, "guess").status_code == 200
    clock.advance(130)
    refusal = sign_in(client, "Mona")
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "170")
    assert complaint(refusal) == "Too many failed tries. Try again in 3 minutes."
    assert sign_up(client, "Sami").status_code == 302


def lock_out(name):
    assert [sign_in(Client(), name, "guess").status_code for _ in range(11)][-1] == 429


def visit(client, name):
    assert sign_in(client, name).status_code == 302
    client.post("/accounts/logout/")


def test_a_strangers_guesses_do_not_lock_anyone_out_of_a_phone_that_they_have_used(client):
    for name in ("Mona", "Sami"):
        sign_up(client, name)
        client.post("/accounts/logout/")
    for name in ("Mona", "Sami"):
        lock_out(name)
        visit(client, name)
        assert sign_in(Client(), name).status_code == 429


def test_a_known_device_has_ten_guesses_of_its_own(client, mona):
    other = Client()
    visit(client, "Mona")
    visit(other, "Mona")
    assert [sign_in(client, "Mona", "guess").status_code for _ in range(11)] == [200] * 10 + [429]
    visit(other, "Mona")


def test_a_device_is_known_only_for_its_own_account_and_password(client, mona):
    stranger = Client()
    sign_up(stranger, "Sami")
    stranger.post("/accounts/logout/")
    visit(client, "Mona")
    mona.set_password(NEW_PASSWORD)
    mona.save()
    lock_out("Mona")
    forger = Client(headers={"Cookie": "basra_device=1.a-b.é-é.."})
    assert [sign_in(one, "Mona", NEW_PASSWORD).status_code for one in (client, stranger, forger)] == [429] * 3


def test_a_borrowed_session_cannot_collect_allowances(client, mona):
    client.force_login(mona)
    marks = set()
    for _ in range(2):
        client.get("/rules/")
        marks.add(client.cookies.pop("basra_device").value.partition(".")[2])
    assert len(marks) == 1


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


@pytest.mark.parametrize("path", ["/accounts/delete/", "/accounts/email/", "/accounts/password/change/"])
def test_a_borrowed_phone_cannot_guess_the_password_for_long(client, mona, clock, path):
    client.force_login(mona)
    answers = [client.post(path, {"password": "guess", "oldpassword": "guess"}) for _ in range(11)]
    assert [answer.status_code for answer in answers] == [200] * 10 + [429]
    assert (answers[-1]["Retry-After"], complaint(answers[-1])) == ("300", "Try again in 5 minutes.")


@pytest.mark.parametrize("how", ["reset", "change", "command"])
def test_a_new_password_works_at_once_after_ten_wrong_tries(client, mona, rf, how):
    assert [sign_in(Client(), "mona", "guess").status_code for _ in range(11)][-1] == 429
    if how == "reset":
        choose_password(client, reset_link(rf.get("/"), mona))
    elif how == "change":
        client.force_login(mona)
        change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
        client.post("/accounts/password/change/", change)
    else:
        mona.set_password(NEW_PASSWORD)
        mona.save()
    assert sign_in(Client(), "Mona", NEW_PASSWORD).status_code == 302


def test_a_reset_also_clears_the_wrong_tries_in_the_settings(client, mona, rf):
    client.force_login(mona)
    assert [client.post("/accounts/email/", {"password": "guess"}).status_code for _ in range(11)][-1] == 429
    choose_password(client, reset_link(rf.get("/"), mona))
    assert client.post("/accounts/email/", {"password": NEW_PASSWORD}).url == "/accounts/settings/"


def test_the_operator_can_lift_the_limits(client, mona, settings):
    settings.RATE_LIMITS = False
    for _ in range(12):
        sign_in(client, "Mona", "guess")
    assert sign_in(client, "Mona").status_code == 302
