"""Every route that shows cards follows `may_watch` and `may_reveal`, and refuses rules that it does not know."""

import io
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from accounts.deletion import delete_account
from games.models import Match
from games.services.matches import origins
from tests.stories import dealt, finished
from tests.table.test_hidden_cards import cards_named

PAGES = ("", "scores/", "last-moves/", "review/", "review/?ply=3", "review/analysis/", "record.json")


def exported(client):
    with ZipFile(io.BytesIO(b"".join(client.get("/export/").streaming_content))) as archive:
        return [archive.read(name).decode() for name in archive.namelist()]


def match_of_origin(monkeypatch, mona, sami, **methods):
    monkeypatch.setitem(origins._origins, "sealed", type("Sealed", (origins.Origin,), methods)())
    match = finished(mona, sami)
    Match.objects.update(origin="sealed")
    mona.is_staff = mona.is_superuser = True
    mona.save()
    return match


def everything(client, match):
    paths = [match.get_absolute_url() + page for page in PAGES] + [f"/admin/games/match/{match.id}/change/"]
    return [client.get(path, follow=True).text for path in paths] + exported(client)


def test_a_match_that_may_not_be_watched_shows_no_card_anywhere(client, mona, sami, monkeypatch):
    match = match_of_origin(monkeypatch, mona, sami, may_watch=lambda self, match, user_id: user_id == sami.pk)
    client.force_login(mona)
    assert not set().union(*map(cards_named, everything(client, match)))
    assert client.get(match.get_absolute_url()).status_code == 403
    client.force_login(sami)
    assert match.secret in client.get(match.get_absolute_url() + "record.json").text


def test_a_match_that_may_not_be_revealed_keeps_its_secret_and_decks(client, mona, sami, monkeypatch):
    match = match_of_origin(monkeypatch, mona, sami, may_reveal=lambda self, match, user_id: False)
    client.force_login(mona)
    shown = "".join(everything(client, match))
    assert match.secret not in shown and match.rounds.get().deck not in shown
    assert client.get(match.get_absolute_url()).status_code == 200


def test_a_later_versions_match_is_refused_clearly_and_breaks_no_list(client, mona, sami, capsys):
    ended, live = finished(mona, sami), dealt(mona, sami)
    Match.objects.update(rules_version=99)
    client.force_login(mona)

    answers = [client.get(ended.get_absolute_url() + page) for page in PAGES]
    answers.append(client.post(f"/m/{live.info.code}/resign/"))
    for answer in answers:
        assert answer.status_code == 409 and "rules that this site does not know" in answer.text
    assert [client.get(path).status_code for path in ("/", "/u/mona/")] == [200, 200]
    assert "does not know" in exported(client)[0]
    with pytest.raises(CommandError):
        call_command("audit")
    assert (
        f"Match {ended.code}: it cannot be read: this match has rules that this site does not know"
        in capsys.readouterr().out
    )
    delete_account(sami)
