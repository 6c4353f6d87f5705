import re

import pytest
from django.test import Client

from accounts.models import User
from tests.pages import sheets_of

from .pages import PASSWORD, complaint, page, sign_in, sign_up, signed_in

pytestmark = pytest.mark.django_db


def root(client):
    return page(client.get("/accounts/password/reset/")).css_first("html").attributes


def prefer(client, name, value):
    return client.post("/accounts/preference/", {"name": name, "value": value})


def test_language_comes_from_the_account_then_the_cookie_then_the_browser(mona):
    client = Client(headers={"accept-language": "ar-EG"})
    assert (root(client)["lang"], root(client)["dir"]) == ("ar", "rtl")
    client.post("/accounts/language/", {"language": "en"})
    assert root(client)["lang"] == "en"
    User.objects.update(language="ar")
    sign_in(client, "Mona")
    assert root(client)["lang"] == "ar"
    client.post("/accounts/language/", {"language": "en"})
    assert User.objects.get().language == "en"
    assert client.post("/accounts/language/", {"language": "fr"}).status_code == 400


def test_a_visitors_language_and_preferences_follow_them_into_the_account_and_onto_another_device():
    phone, laptop = Client(headers={"accept-language": "ar"}), Client()
    assert root(phone)["data-four-colour"] == "off"
    assert prefer(phone, "four_colour", "on").status_code == 204
    assert root(phone)["data-four-colour"] == "on"
    sign_up(phone, "سامي")
    prefer(phone, "sound", "off")
    sign_in(laptop, "سامي")
    seen = root(laptop)
    assert (seen["lang"], seen["data-four-colour"], seen["data-sound"]) == ("ar", "on", "off")
    assert (seen["data-confirm-moves"], seen["data-auto-flip"], seen["data-phrases"]) == ("on", "off", "on")


def test_the_theme_buttons_lead_back_to_a_page_in_that_theme(client, mona):
    client.force_login(mona)
    choice = {"name": "theme", "value": "dark", "next": "/accounts/settings/"}
    shown = page(client.post("/accounts/preference/", choice, follow=True))
    assert "css/site/dark.css" in sheets_of(shown)
    assert shown.css_first("#look [name=value][aria-pressed=true]").attributes["value"] == "dark"


@pytest.mark.parametrize(("name", "value"), [("is_staff", "on"), ("sound", "dark"), ("theme", "on"), ("\0", "")])
def test_an_unknown_preference_changes_nothing(client, mona, name, value):
    client.force_login(mona)
    before = User.objects.values().get()
    assert prefer(client, name, value).status_code == 400
    assert User.objects.values().get() == before


def test_deleting_the_account_wipes_it_and_frees_the_name(client, mona):
    phone = Client()
    sign_in(phone, "Mona")
    sign_in(client, "Mona")
    prefer(client, "theme", "dark")
    assert complaint(client.post("/accounts/delete/", {"password": "guess"})) == "That is not your password."
    assert signed_in(client)

    client.post("/accounts/delete/", {"password": PASSWORD})
    mona.refresh_from_db()
    assert "mona" not in str(User.objects.values().get()).lower()
    assert (mona.display_name, mona.is_active, mona.theme) == ("Former player", False, "auto")
    assert not mona.has_usable_password()
    assert not signed_in(client)
    assert not signed_in(phone)
    assert sign_up(client, "Mona").status_code == 302
    assert User.objects.count() == 2


def test_every_page_and_complaint_is_arabic(mona, settings):
    settings.SENDS_MAIL = True
    client = Client(headers={"accept-language": "ar"})
    answers = [
        sign_up(client, "", "123", email="no", password2="other"),
        sign_up(client, "م" * 40, "a\0", email="m" * 300),
        sign_in(client, "سامي"),
        client.post("/accounts/password/reset/", {"email": "no"}),
        *map(client.get, ["/accounts/password/reset/done/", "/accounts/password/reset/key/1-a/", "/nowhere/"]),
    ]
    sign_up(client, "سامي")
    answers += map(client.get, ["/accounts/logout/", "/accounts/settings/"])
    for address in ("email", "delete", "password/change"):
        answers.append(client.post(f"/accounts/{address}/", {"password1": "1234", "password2": "x"}))
    for answer in answers:
        assert set(re.findall("[A-Za-z]+", page(answer).body.text(separator=" "))) == {"English"}


@pytest.mark.parametrize(("language", "words"), [("en", ("resign", "uploaded")), ("ar", ("ستنسحب", "رفعتها"))])
def test_the_deletion_page_warns_of_matches_and_uploads_before_it_asks(client, mona, language, words):
    client.force_login(mona)
    before_the_form = client.get("/accounts/delete/", HTTP_ACCEPT_LANGUAGE=language).text.partition('"password"')[0]
    assert all(word in before_the_form for word in words)


def test_one_persons_preferences_do_not_go_into_the_next_account_made_there(client):
    prefer(client, "four_colour", "on")
    sign_up(client, "سامي")
    prefer(client, "sound", "off")
    client.post("/accounts/logout/")
    sign_up(client, "hala")
    chosen = User.objects.filter(username__in=["سامي", "hala"]).order_by("pk").values_list("four_colour", "sound")
    assert list(chosen) == [(True, False), (False, True)]
