"""What players and operators do and read."""

from django.contrib.auth.models import Permission
from django.test import Client

from accounts.models import User
from tests.accounts.pages import page


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def staff(name, *codenames):
    user = User.objects.create_user(name, is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return user


def guest_at(table, name):
    """A visitor who takes a seat: their browser, and their row."""
    client = Client()
    assert client.post(f"/m/{table.info.code}/join/", {"guest": "on", "name": name}).status_code == 302
    return client, User.objects.get(guest_name=name)


def report(client, player, reason="cheating", **fields):
    return client.post(f"/u/{player.username}/report/", {"reason": reason, **fields})


def at_desk(player, action=""):
    return f"/admin/desk/players/{player.pk}/{action}"


def sanction(desk, player, kind, reason="Rude to others", hours=24):
    response = desk.post(at_desk(player, f"{kind}/"), {"reason": reason, "hours": hours})
    player.refresh_from_db()
    return response


def close_all(desk, player, outcome="upheld", shown=None):
    """Press a button of the form on the player's page, which is `shown` if it was drawn earlier."""
    fields = {"report": [], "case": [], "outcome": outcome}
    for box in page(shown or desk.get(at_desk(player))).css("#open-items input[checked]"):
        fields[box.attributes["name"]].append(box.attributes["value"])
    return desk.post(at_desk(player, "close/"), fields)


def texts(response, selector):
    return [" ".join(node.text().split()) for node in page(response).css(selector)]


def told(client, path="/rules/"):
    return texts(client.get(path), "[data-news], [data-sanction]")
