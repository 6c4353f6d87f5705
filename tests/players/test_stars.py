"""Stars, private notes, and the history as a spreadsheet."""

import csv
import io
import json

import pytest
from django.test import Client

from accounts.deletion import delete_account
from basra_site.web import spreadsheets
from games.models import Star
from games.views.players import spreadsheet
from tests.players.player_pages import placed, profile, reviews, texts
from tests.stories import dealt, finished

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def star(user, match, headers=None, **fields):
    return browser_of(user).post(f"/m/{match.code}/star/", fields, headers=headers)


def test_a_star_is_set_twice_and_taken_off_and_its_note_stays_until_it_is_emptied(mona, sami):
    match, other = placed(mona, sami), placed(mona, sami)
    for _ in range(2):
        assert star(mona, match, starred="on", note=" <b>at last</b> ").status_code == 302
    assert reviews(profile(mona, mona, starred="on")) == [match.code]
    assert reviews(profile(mona, mona, starred="0")) == [other.code]

    star(mona, match)
    assert not reviews(profile(mona, mona, starred="1"))
    assert texts(profile(mona, mona), "[data-note]") == ["<b>at last</b>"]

    star(mona, match, note="")
    assert not Star.objects.exists()


def test_a_note_is_found_as_people_type(mona, sami):
    arabic, english = placed(mona, sami), placed(mona, sami)
    star(mona, arabic, note="أَحْلى باصـــرة في القهوة، ١٠١ نقطة")
    star(mona, english, starred="on", note="Café FINAL,\n50% luck lol")

    def found(words):
        return reviews(profile(mona, mona, q=words))

    for words in ("احلي", "إحلى باصره", "القهوه  بَاصِرَة", "101", "۱۰۱"):
        assert found(words) == [arabic.code], words
    for words in ("cafe", "luck final", "٥٠%"):
        assert found(words) == [english.code], words
    assert found("احلي luck") == found("_") == found("5%k") == []


def test_nobody_else_learns_of_a_star_or_a_note(mona, sami):
    match = finished(mona, sami)
    placed(mona, sami)
    star(mona, match, starred="on", note="hush")
    path = match.get_absolute_url()

    for viewer in (sami, None):
        for query in ({"starred": "1"}, {"starred": "0"}, {"q": "hush"}, {"q": "other"}):
            assert len(reviews(profile(mona, viewer, **query))) == 2
    assert not reviews(profile(sami, sami, q="hush"))
    theirs = [
        "/u/mona/",
        "/u/سامي/",
        path + "star/",
        path + "record.json",
        "/export/matches.csv",
        "/export/account.json",
    ]
    for address in theirs:
        assert b"hush" not in browser_of(sami).get(address, headers=HTMX).getvalue(), address
    # Frames are shared, so even the writer's result and review fetch it.
    for address in (path, path + "review/"):
        page = browser_of(mona).get(address).text
        assert "hush" not in page and f'hx-get="{path}star/"' in page
        assert f"{path}star/" not in Client().get(address).text
    assert "hush" in browser_of(mona).get(path + "star/", headers=HTMX).text


def test_refusals_say_why_and_keep_the_note(mona, sami, hala):
    match = placed(mona, sami)
    star(mona, match, starred="on", note="first")
    seen = profile(mona, mona).css_first("[name=seen]").attributes["value"]
    longest = "ب\r\n" * 249 + "با"
    for _ in range(2):
        assert star(mona, match, starred="on", note=longest, seen=seen).status_code == 302

    refused = [
        star(mona, match, starred="on", note="from an old page", seen=seen),
        star(mona, match, starred="on", note="x" * 501),
        star(mona, match, starred="on", note="a\0b"),
        star(mona, match, starred="perhaps"),
        star(hala, match, starred="on"),
        star(mona, dealt(mona, sami).info, starred="on"),
    ]

    assert [response.status_code for response in refused] == [409, 400, 400, 400, 403, 409]
    assert "500" in refused[1].text and "501" in star(mona, match, HTMX, note="x" * 501).text
    assert "/accounts/signup/" in Client().post(f"/m/{match.code}/star/", {"starred": "on"}).url
    assert [(one.starred, len(one.note)) for one in Star.objects.all()] == [(True, 500)]


def test_a_note_is_in_the_export_and_goes_with_the_account(mona, sami):
    match = placed(mona, sami)
    star(mona, match, starred="on", note="mine"), star(sami, match, starred="on")

    exported = json.loads(browser_of(mona).get("/export/account.json").getvalue())
    delete_account(mona)

    assert exported["stars"] == [{"match__code": match.code, "starred": True, "note": "mine"}]
    assert [one.user for one in Star.objects.all()] == [sami]


def test_the_spreadsheet_has_the_filtered_history_in_chunks(mona, sami, hala, omar, monkeypatch):
    monkeypatch.setattr(spreadsheet, "MATCHES_A_CHUNK", 2)
    wins = [placed(mona, sami, listed=False) for _ in range(2)]
    placed(sami, mona)
    wins.append(placed(mona, sami, hala, omar, teams=True, places=[1, 2, 1, 2]))
    star(mona, wins[-1], starred="on", note='=1+1, "باصرة"\nsecond; line')

    link = profile(mona, mona, min_basras="3", page="2").css_first("#history-csv").attributes["href"]
    chunks = list(browser_of(mona).get(link).streaming_content)

    assert len(chunks) == 3 and chunks[0].startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(b"".join(chunks).decode("utf-8-sig"), newline="")))
    assert [row["review"].split("/")[-3] for row in rows] == [match.code for match in reversed(wins)]
    assert [rows[0][column] for column in ("partner", "opponents", "points", "opponents_points", "basras", "note")] == [
        *(hala.username, f"سامي + {omar.username}", "60", "30", "3"),
        '\'=1+1, "باصرة"\nsecond; line',
    ]
    assert Client().get(link).status_code == 302


def test_text_stays_text_in_a_spreadsheet():
    def cell(value):
        return next(csv.reader(io.StringIO(spreadsheets.lines([[value, 0]]), newline="")))[0]

    for text in (
        "=A1",
        " \t=A1",
        "-mona",
        "+1",
        "@x",
        "＝1",
        "007",
        "٠٠٧",
        "1e5",
        "3/4",
        "May 5",
        "5 pm",
        "50%",
        "TRUE",
    ):
        assert cell(text) == f"'{text}"
    for text in ("mona", "سامي 2", "3 Kings", "May", "A1", "a; b", ""):
        assert cell(text) == text
    assert (cell(-7), cell(None), cell("a;=1\n=2")) == ("-7", "", "a,=1 =2")
