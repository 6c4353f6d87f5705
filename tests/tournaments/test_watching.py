"""What a tournament's open pages are sent."""

import gzip
import re

import pytest
from django.test import Client
from django.utils import timezone
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from games.features.tournaments.views.changes import REFRESH, Watcher, changes_for
from tests.clubs.test_clubs import found
from tests.social.pages import browser_of, page, post
from tests.tournaments.events import Event, people, win

pytestmark = pytest.mark.django_db


class Audience:
    def __init__(self, event, *users, language="en"):
        self.code = event.row.code
        self.watchers = [Watcher(user and user.pk, language, None) for user in users]
        assert set(self.frames()) == {REFRESH}

    def frames(self):
        frames, shown = zip(*changes_for(self.code, self.watchers), strict=True)
        self.watchers = [watcher._replace(shown=now) for watcher, now in zip(self.watchers, shown, strict=True)]
        return list(frames)


def rows(shown):
    return {row.id: row.html for row in shown.css("#tournament :is(.pairing, [data-player])")}


def test_a_result_sends_watchers_the_changed_rows_and_has_only_those_concerned_ask_again(mona):
    players = people(8)
    event = Event(mona, *players, format="swiss", rounds=3).start()
    event.tick()
    table = event.tables()[-1]
    playing = next(one for one in players if one.pk in table.info.user_ids)
    other = next(one for one in players if one.pk not in table.info.user_ids)
    audience, before = Audience(event, mona, playing, other, None), page(other, event.path)
    assert audience.frames() == [""] * 4

    win(table)
    event.tick()
    for_organiser, for_player, patch, for_visitor = audience.frames()
    assert for_organiser == for_player == REFRESH and patch == for_visitor

    after = page(other, event.path)
    versions = [one.css_first("[data-version]").attributes["data-version"] for one in (before, after)]
    assert patch.startswith('<div data-patch data-from="{}" data-to="{}">'.format(*versions))
    sent = set(re.findall(r'<template><\w+[^>]* id="([\w-]+)"', patch))
    old, new = rows(before), rows(after)
    assert sent == {name for name in new if new[name] != old[name]} and 1 < len(sent) < len(new)
    asked = browser_of(other).get(event.path, {"version": versions[1]}, headers={"HX-Request": "true"})
    assert asked.status_code == 204


def test_a_new_name_reaches_open_pages_and_new_ones(mona, sami, hala, django_capture_on_commit_callbacks):
    event = Event(mona, sami, hala).start()
    audience = Audience(event, None)
    with django_capture_on_commit_callbacks(execute=True):
        hala.username = "nour"
        hala.save()
    assert "nour" in audience.frames()[0] and "hala" not in page(None, event.path).html


def test_a_private_clubs_tournament_sends_nothing_to_someone_who_is_outside(mona, sami, hala):
    club = found(mona, sami, hala, private="on")
    fields = {"format": "swiss", "rounds": 3, "real_cards": "on", "club": club.split("/")[2]}
    event = Event(mona, names="Ali\nBadr\nDina\nEman\nFady\nGala", **fields).start()
    audience = Audience(event, sami, hala)
    audience.watchers.append(Watcher(None, "en", None))
    post(mona, club + "members/", user=hala.pk, role="removed")
    event.enter("Ali")
    patch, for_removed, for_visitor = audience.frames()
    assert "Ali" in patch and (for_removed, for_visitor) == (REFRESH, "")


def test_a_page_is_whole_when_its_board_was_compressed_beforehand(mona, sami, hala):
    event = Event(mona, sami, hala).start()
    packed = browser_of(sami).get(event.path, headers={"Accept-Encoding": "gzip"})
    assert packed["Content-Encoding"] == "gzip" and int(packed["Content-Length"]) == len(packed.content)
    unpacked = gzip.decompress(packed.content)
    assert rows(LexborHTMLParser(unpacked)) == rows(page(sami, event.path)) != {} and b"</html>" in unpacked


def test_a_deleted_entrant_is_named_in_each_watchers_language(mona, sami, hala):
    event = Event(mona, sami, hala).start()
    User.objects.filter(pk=hala.pk).update(username="", deleted_at=timezone.now())
    names = {"en": "Former player", "ar": "لاعب سابق"}
    sent = changes_for(event.row.code, [Watcher(None, language, None) for language in names])
    for (language, name), (_, shown) in zip(names.items(), sent, strict=True):
        assert name in "".join(shown.drawing.parts.values())
        assert name in Client().get(event.path, headers={"Accept-Language": language}).text
