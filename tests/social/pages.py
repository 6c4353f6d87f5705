from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from games.features.notices.entries import entries_of
from games.models import Match
from games.services.matches.loading import load


def browser_of(user):
    client = Client()
    if user:
        client.force_login(user)
    return client


def page(user, path):
    answer = browser_of(user).get(path)
    assert answer.status_code == 200
    return LexborHTMLParser(answer.content)


def post(user, path, /, **fields):
    return browser_of(user).post(path, fields)


def reason(answer):
    return answer.status_code, LexborHTMLParser(answer.content).css_first("main [role=alert]").text()


def table_at(answer):
    assert answer.status_code == 302, answer.content
    return load(Match.objects.get(code=answer["Location"].split("/")[2]).pk)


def challenge(host, guest, **fields):
    return table_at(post(host, f"/u/{guest.username}/challenge/", **fields))


def path_of(table):
    return f"/m/{table.info.code}/"


def notices(user):
    return [entry.kind.name for entry in reversed(entries_of(user.pk))]
