"""What a player does on the account pages, and what they read there."""

from selectolax.lexbor import LexborHTMLParser

PASSWORD = "mint tea at seven"
NEW_PASSWORD = "cardamom at nine"
RESET = "/accounts/password/reset/"


def sign_up(client, name, password=PASSWORD, **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": password, "password2": password, **fields})


def sign_in(client, name, password=PASSWORD, **fields):
    return client.post("/accounts/login/", {"login": name, "password": password, **fields})


def choose_password(client, link, password=NEW_PASSWORD):
    form = client.get(link, follow=True)
    return client.post(form.request["PATH_INFO"], {"password1": password, "password2": password})


def signed_in(client):
    return client.get("/accounts/settings/").status_code == 200


def page(response):
    return LexborHTMLParser(response.text)


def complaint(response):
    return " ".join(alert.text(strip=True) for alert in page(response).css("[role=alert]:not([hidden])")).strip()
