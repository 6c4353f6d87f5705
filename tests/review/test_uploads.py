import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from selectolax.lexbor import LexborHTMLParser

from accounts.deletion import delete_account
from basra_site.web import limits
from games.engine.rules import Rules
from games.models import Match, Rating, Upload
from games.services.refusals import NotAllowedError
from games.services.review import uploads
from tests.review.review_pages import cards, words

# In a fresh deck, the first player holds the odd spades up to the seven.
DECK = " ".join(Rules.of().fresh_deck())


def record(moves=("3S", "2S"), **fields):
    return json.dumps({"rounds": [{"deck": DECK, "moves": moves}], **fields}, ensure_ascii=False)


def send(client, **fields):
    answer = client.post("/records/", fields, follow=True)
    return answer, LexborHTMLParser(answer.text)


@pytest.fixture
def client(client, mona):
    client.force_login(mona)
    return client


def test_a_pasted_record_opens_as_a_review_that_anyone_with_the_link_can_step_through(client):
    answer, page = send(client, text=record())
    assert cards(page, '[data-seat="0"]') == ("AS", "3S", "5S", "7S")
    assert "no shuffle to check" in words(page, "#shuffle")
    address = answer.redirect_chain[0][0]
    end = LexborHTMLParser(Client().get(address + "?ply=2").text)
    assert "The record stops before the end" in words(end, "#commentary")
    assert Client().get(address + "record.json").json()["rounds"][0]["moves"] == ["3S", "2S"]
    assert not Match.objects.exists() and not Rating.objects.exists()


def test_a_file_saved_by_notepad_is_the_same_record_as_the_pasted_one(client):
    pasted, _ = send(client, text=record(players=["منى", "sami"]))
    saved, _ = send(client, file=SimpleUploadedFile("m.json", record(players=["منى", "sami"]).encode("utf-16")))
    assert saved.redirect_chain == pasted.redirect_chain != []


def test_a_wrong_record_says_where_and_why_and_keeps_the_text(client):
    text = "\n" + record(moves=["3S", "5S"], note="</textarea>")
    answer, page = send(client, text=text)
    assert answer.status_code == 400
    error = words(page, "#upload-error").replace("\u2066", "").replace("\u2069", "")
    assert (
        error
        == "Round 1, move 2: 5S is not in that hand; it is the turn of seat 1 (counting from 0), who holds 2S 4S 6S 8S."
    )
    assert page.css_first("textarea").text() == text
    assert not Upload.objects.exists()


@pytest.mark.parametrize("text", ["", "  ", "[]", "\x00", '{"format": "\\ud800"}', "[" * 100_000])
def test_junk_gets_a_message(client, text):
    answer, page = send(client, text=text)
    assert answer.status_code == 400
    assert words(page, "#upload-error")


@pytest.mark.parametrize("megabytes", [1, 3, 6])
def test_more_than_a_megabyte_is_refused_with_the_reason_however_it_comes(mona, megabytes):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(mona)
    token = browser.get("/records/").cookies["csrftoken"].value
    text = record() + " " * megabytes * 1024 * 1024
    for fields in ({"text": text}, {"file": SimpleUploadedFile("big.json", text.encode())}):
        answer, page = send(browser, csrfmiddlewaretoken=token, **fields)
        assert answer.status_code == 413
        assert "1 MB" in words(page, '[role="alert"]')


def test_uploading_needs_an_account_and_the_forms_token(mona):
    assert Client().post("/records/", {"text": record()})["Location"] == "/accounts/login/?next=/records/"
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(mona)
    assert browser.post("/records/", {"text": record()}).status_code == 403
    assert not Upload.objects.exists()


def test_names_in_a_record_stay_text(client):
    name = '<u class="x">%(card)s</u>'
    _, page = send(client, text=record(players=[name, "mona"]))
    assert name in words(page, "#commentary")
    assert not page.css("u, .finishers a")
    assert not LexborHTMLParser(client.get("/records/").text).css("u")


def test_uploads_are_rate_limited(client, monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS", limits.Rate("uploads", 1, 10**10))
    assert send(client, text=record())[0].status_code == 200
    answer, page = send(client, text=record())
    assert (answer.status_code, page.css_first("textarea").text()) == (429, record())


def test_an_upload_past_the_limit_is_refused_and_evicts_nothing(client, mona):
    kept = [uploads.keep(mona.pk, record(players=[str(number), ""])) for number in range(uploads.MOST_KEPT)]
    answer, page = send(client, text=record())
    assert (answer.status_code, page.css_first("textarea").text()) == (409, record())
    assert "remove one first" in words(page, "#upload-error")
    assert send(client, text=record(players=["0", ""]))[0].status_code == 200
    assert set(Upload.objects.all()) == set(kept)


def test_a_record_that_is_still_being_checked_when_its_account_is_deleted_is_not_kept(mona):
    delete_account(mona)
    with pytest.raises(NotAllowedError):
        uploads.keep(mona.pk, record())
    assert not Upload.objects.exists()


def file_of(text):
    return SimpleUploadedFile("m.json", text.encode())


def test_a_file_does_not_displace_typed_text(client):
    answer, page = send(client, text=record(["3S"]), file=file_of(record()))
    assert (answer.status_code, page.css_first("textarea").text()) == (400, record(["3S"]))
    assert "both a file and pasted text" in words(page, "#upload-error") and not Upload.objects.exists()
    assert send(client, text=record(), file=file_of(record()))[0].status_code == 200


def test_a_second_faulty_file_replaces_the_first_in_the_box_unless_that_was_edited(client):
    first, second = record(["KD"]) + "\n", record(["QD"])
    _, page = send(client, file=file_of(first))
    mark = page.css_first("[name=from_file]").attributes["value"]
    _, page = send(client, text=first.replace("\n", "\r\n"), from_file=mark, file=file_of(second))
    assert "QD" in words(page, "#upload-error") and page.css_first("textarea").text() == second
    _, page = send(client, text=record(["JD"]), from_file=mark, file=file_of(second))
    assert page.css_first("textarea").text() == record(["JD"])


def test_an_upload_goes_when_its_owner_removes_it_or_deletes_the_account(client, mona, sami):
    own, theirs = uploads.keep(mona.pk, record()), uploads.keep(sami.pk, record())
    for upload in (own, theirs):
        client.post(upload.get_absolute_url() + "remove/")
    assert list(Upload.objects.all()) == [theirs]
    delete_account(sami)
    assert client.get(theirs.get_absolute_url()).status_code == 404
