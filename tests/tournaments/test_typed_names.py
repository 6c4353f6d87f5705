"""Entering a pasted list, and the accounts that later come under its names."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from selectolax.lexbor import LexborHTMLParser

from accounts.deletion import delete_account
from games.features.tournaments.models import Entrant
from tests.clubs.test_clubs import found, standings
from tests.social.pages import notices, page, post, reason
from tests.tournaments.events import Event


def cafe(organiser, club="/c//", **fields):
    return Event(organiser, real_cards="on", club=club.split("/")[2], **fields)


def entered():
    return list(Entrant.objects.filter(complete=True).order_by("pk").values_list("name", "user", "partner"))


def box(answer):
    return LexborHTMLParser(answer.content).css_first("#names").text().strip()


def test_the_list_is_shown_as_it_was_read_and_entered_as_it_was_edited(mona):
    cup = cafe(mona)
    shown = cup.post("entrants/", names="Friday cup\n1,Adel,,\n2,أحمد,,\n3,احمد,,", preview="on")
    assert box(shown) == "Adel\nأحمد\nاحمد" and reason(shown) == (200, "“\u2068احمد\u2069” is in the list twice.")
    assert "Friday cup" in LexborHTMLParser(shown.content).css_first("#left-out").text() and not entered()
    assert cup.post("entrants/", names="7 Up\n8 Ball, Jr\r\n", checked="on").status_code == 302
    assert [name for name, *_ in entered()] == ["7 Up", "8 Ball, Jr"]


def test_html_is_read_for_its_text_and_what_is_left_of_it_stays_text(mona):
    cup = cafe(mona, names="<ul><li><b>Adel</b></li><li>&lt;i&gt;Basma&lt;/i&gt;</li></ul>")
    assert [name for name, *_ in entered()] == ["Adel", "<i>Basma</i>"]
    assert [one.text() for one in page(mona, cup.path).css("#entrants bdi")] == ["Adel", "<i>Basma</i>"]


def test_the_page_asks_where_a_list_is_ambiguous(mona):
    cup, text = cafe(mona), "Adel,Hosny\nBasma,Nour"
    for fields, status in (({}, 400), ({"preview": "on"}, 200)):
        asked = cup.post("entrants/", names=text, **fields)
        assert (asked.status_code, len(LexborHTMLParser(asked.content).css("#readings button"))) == (status, 4)
    assert box(cup.post("entrants/", names=text, preview="on", reading=2)) == "Adel Hosny\nBasma Nour"
    assert cup.post("entrants/", names=text, preview="on", reading=9).status_code == 400 and not entered()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file(mona, encoding):
    file = SimpleUploadedFile("list.csv", "م;الاسم\r\n1;عادل\r\n2;Basma\r\n".encode(encoding))
    assert box(cafe(mona).post("entrants/", names="", file=file, preview="on")) == "عادل\nBasma"


def test_a_file_that_cannot_be_taken(mona):
    cup = cafe(mona)
    cases = [("عادل".encode("cp1256"), "", "UTF-8"), (b"a\n" * 2000, "", "too long"), (b"Adel", "Basma", "not both")]
    cases += [(b"Spieler,\r\n,\r\n", "", "only one row"), (b"No,Name\n1,\n2,", "", "No names")]
    for content, names, cause in cases:
        answer = cup.post("entrants/", names=names, file=SimpleUploadedFile("list.csv", content), preview="on")
        assert reason(answer)[0] == 400 and cause in reason(answer)[1] and box(answer) == names


@pytest.mark.parametrize(
    ("teams", "names", "cause"),
    [
        ("", "أحمد\nحسن\nاحمد", "احمد"),
        ("", "Abdel-Rahman\nabdel rahman 🔥", "abdel rahman"),
        ("", "Adel\nMONA", "MONA"),
        ("", "Adel\n" + "x" * 61, "too long"),
        ("", "\n".join(f"p{n}" for n in range(256)), "room"),
        ("on", "Adel + Basma\nAdel + Camil", "Adel"),
        ("on", "Adel + ADEL", "ADEL"),
        ("on", "Adel + Basma\nسامى + Camil", "سامى"),
    ],
)
def test_a_faulty_list_enters_nobody_and_comes_back(mona, sami, teams, names, cause):
    cup = cafe(mona, teams=teams)
    cup.post("join/", partner=sami.username), cup.post("join/", sami, partner="mona" if teams else "")
    before, answer = entered(), cup.post("entrants/", names=names)
    assert reason(answer)[0] == 400 and cause in reason(answer)[1]
    assert box(answer) == names and entered() == before


def test_only_an_organiser_reads_a_list(mona, sami):
    assert cafe(mona).post("entrants/", sami, names="Adel", preview="on").status_code == 403


def test_a_plus_in_a_singles_name_is_one_player(mona):
    club = found(mona)
    cafe(mona, club, names="Adel + Sons\nBasma").start().enter("Adel + Sons")
    assert standings(mona, club) == [("Adel + Sons", "1"), ("Basma", "0")]


def test_whoever_joins_under_a_typed_name_is_that_entrant_until_the_organiser_says_otherwise(mona, sami):
    cup = cafe(mona, names="سامى\nBasma")
    assert [cup.post("join/", sami).status_code for _ in range(2)] == [302, 302]
    assert entered() == [("سامى", sami.pk, None), ("Basma", None, None)] and notices(mona) == ["tournament_claim"]
    cup.start().enter("سامى")
    assert page(mona, f"/u/{sami.username}/").css("#trophies [data-place]")
    sent = {"entrant": Entrant.objects.get(user=sami).pk, "namesake": "on"}
    assert [cup.post("entrants/", user, **sent).status_code for user in (sami, mona)] == [403, 302]
    assert not page(mona, f"/u/{sami.username}/").css("#trophies [data-place]")
    assert cup.post("join/", sami).status_code == 409 and cup.places == {"سامى": 1, "Basma": 2}


def test_a_name_cannot_be_taken_once_entries_have_closed_or_it_was_disowned(mona, sami, hala):
    cup = cafe(mona, names="hala\nسامي")
    cup.post("join/", hala)
    cup.post("entrants/", entrant=Entrant.objects.get(user=hala).pk, namesake="on")
    assert cup.post("join/", hala).status_code == cup.start().post("join/", sami).status_code == 409
    assert entered() == [("hala", None, None), ("سامي", None, None)]


@pytest.mark.parametrize("has_started", [False, True])
@pytest.mark.parametrize("how", ["withdraws", "leaves the club", "deletes the account"])
def test_an_account_cannot_take_a_typed_name_out(mona, hala, django_capture_on_commit_callbacks, how, has_started):
    cup = cafe(mona, club := found(mona), names="Hala\nBasma")
    if has_started:
        cup.start()
    with django_capture_on_commit_callbacks(execute=True):
        post(hala, club + "join/")
    assert entered()[0] == ("Hala", hala.pk, None)
    with django_capture_on_commit_callbacks(execute=True):
        if how == "deletes the account":
            delete_account(hala)
        else:
            post(hala, cup.path + "withdraw/" if how == "withdraws" else club + "leave/")
    cup.tick()
    assert entered()[0] == ("Hala", None, None) and not Entrant.objects.filter(withdrawn=True)


def test_each_of_a_typed_pair_joins_under_their_own_name(mona, sami, hala, omar):
    club = found(mona, sami, omar)
    cup = cafe(mona, club, teams="on", names="Adel + سامي\nHala + Basma")
    assert reason(cup.post("join/", omar, partner=sami.username)) == (
        409,
        "“\u2068سامي\u2069” has been entered already.",
    )
    cup.post("join/", hala, join_club="on")
    assert entered() == [("Adel + سامي", None, sami.pk), ("Hala + Basma", hala.pk, None)]
    cup.start().enter("Hala + Basma")
    assert dict(standings(mona, club)) == {"hala": "1", "Basma": "1", "Adel": "0", "سامي": "0"}
