import csv

from games.features.clubs.standings import standings_of
from games.features.tournaments.audit import audit_all
from games.features.tournaments.models import Entrant
from games.models import Match
from games.services.audit.marks import Marks
from tests.social.pages import browser_of, page, post, reason
from tests.tournaments.events import Event


def cafe(organiser, names="a\nb\nc\nd", **fields):
    return Event(organiser, names=names, real_cards="on", **fields).start()


def test_a_knockout_result_can_be_corrected_until_the_next_match_is_played(mona, sami):
    cup = cafe(mona)
    assert cup.post(f"pairings/{cup.pairing_of('a').pk}/", sami, points=[1, 0]).status_code == 403
    assert [cup.enter("a", points=points).status_code for points in ([5, 5], ["x", 1], [1])] == [409, 400, 400]
    cup.enter("a"), cup.enter("b")
    cup.tick(31)
    stale = cup.pairing_of("a").token
    assert cup.enter("d", round=1).status_code == 302
    assert cup.latest == [{"d": None, "b": None}]
    assert cup.enter("b", sides=stale).status_code == 409
    cup.enter("b")
    assert "later play" in reason(cup.enter("a", round=1))[1].lower()
    assert cup.enter("d", round=1, points=["٣", "١٢٠"]).status_code == 302
    cup.enter("d")
    assert cup.places == {"d": 1, "b": 2, "a": 3, "c": 3} and not Match.objects.exists()


def test_a_swiss_result_can_always_be_corrected_and_later_pairings_stand(mona):
    cup = cafe(mona, format="swiss")
    cup.enter("a"), cup.enter("b")
    cup.post("start/", after=1)
    assert set(cup.latest[0]) == {"a", "b"}
    cup.enter("c", round=1)
    assert set(cup.latest[0]) == {"a", "b"}
    cup.enter("b"), cup.enter("c")
    cup.post("start/", after=2)
    cup.enter("a"), cup.enter("b")
    assert list(cup.places) == ["b", "c", "a", "d"]
    cup.enter("d", round=1)
    assert [row["score"] for row in cup.results["standings"]] == [2, 2, 1, 1]
    cup.enter("c", round=3)
    assert cup.row.entrants.get(place=1, on_podium=True).name == "c"


def test_a_round_robin_can_always_be_corrected_and_an_absence_taken_back(mona):
    cup = cafe(mona, "a\nb\nc", format="round-robin")
    cup.enter("b", absent="both")
    assert Entrant.objects.filter(withdrawn=True).count() == 2
    cup.enter("b")
    for _ in range(2):
        cup.tick(31)
        cup.enter("a")
    assert list(cup.places) == ["a", "b", "c"]
    cup.enter("c", round=1)
    assert list(cup.places) == ["a", "c", "b"]
    marks = audit_all.marks(Marks())
    Entrant.objects.filter(name="b").update(place=1)
    assert audit_all.marks(Marks()) != marks
    assert "places are not those" in next(audit_all())


def test_results_count_once_in_the_club(mona):
    code = post(mona, "/clubs/new/", name="Cafe")["Location"].split("/")[2]
    cup = cafe(mona, "mona + حسن\nc + d", club=code, teams="on")
    cup.enter("c + d"), cup.enter("mona + حسن")
    rows = standings_of(cup.row.club).rows
    assert {(row.name, row.user_id, row.score, row.typed) for row in rows if row.score} == {
        ("mona", mona.pk, 1, 1),
        ("حسن", None, 1, 1),
    }


def test_finished_tournaments_do_not_push_one_that_is_to_come_off_the_clubs_page(mona, monkeypatch):
    monkeypatch.setattr("games.features.tournaments.templatetags.tournaments.ON_CLUB_PAGE", 1)
    club = post(mona, "/clubs/new/", name="Cafe")["Location"]
    Event(mona, name="To come", club=club.split("/")[2])
    cafe(mona, "a\nb", club=club.split("/")[2]).enter("a")
    assert "To come" in page(mona, club).css_first("#club-tournaments").text()


def test_the_csv_opens_in_excel_and_runs_no_name(mona):
    cup = cafe(mona, 'أبو علي, "الكبير"\n=SUM(A1)\n@x;=1\n+20 ali', format="round-robin")
    cup.enter("=SUM(A1)", points=[50, 50])
    content = browser_of(mona).get(cup.path + "standings.csv").content
    assert content.startswith(b"\xef\xbb\xbf") and content.endswith(b"\r\n")
    rows = list(csv.reader(content.decode("utf-8-sig").splitlines()))
    assert [row[:3] for row in rows[1:]] == [
        ["1", "'=SUM(A1)", "0.5"],
        ["1", "'@x,=1", "0.5"],
        ["3", 'أبو علي, "الكبير"', "0"],
        ["3", "'+20 ali", "0"],
    ]


def test_two_who_were_marked_absent_can_still_be_given_their_result(mona):
    cup = cafe(mona, "\n".join("abcdefgh"))
    cup.enter("a", absent="both")
    for name in "bcd":
        cup.enter(name)
    cup.tick(31)
    assert cup.latest[0] == {"d": 1}
    cup.enter("a", round=1)
    assert cup.latest[0] == {"a": None, "d": None}


def test_a_knockout_that_ran_out_of_entrants_is_reopened_by_a_correction(mona):
    cup = cafe(mona)
    cup.enter("a", absent="both"), cup.enter("b")
    cup.tick(31)
    assert cup.results["status"] == "finished"
    assert set(Entrant.objects.filter(on_podium=True).values_list("name", flat=True)) == {"b", "c"}
    cup.enter("c", round=1)
    assert cup.places["c"] == 1
    cup.enter("a", round=1)
    cup.tick(31)
    assert (cup.results["status"], set(cup.latest[0])) == ("playing", {"a", "c"})


def test_an_absence_from_an_earlier_round_withdraws_nobody(mona):
    cup = cafe(mona, format="swiss")
    cup.enter("a"), cup.enter("b")
    cup.post("start/", after=1)
    assert cup.enter("a", round=1, absent="first").status_code == 302
    assert cup.latest[0] == {"a": None, "b": None} and not Entrant.objects.filter(withdrawn=True)


def test_taking_back_an_absence_reopens_the_forfeit_that_followed(mona):
    cup = cafe(mona, format="round-robin")
    cup.enter("a", absent="first"), cup.enter("b")
    cup.tick(31)
    assert cup.pairing_of("a").how == "forfeit"
    cup.enter("a", round=1)
    assert cup.pairing_of("a").how == ""


def test_pairs_are_two_names(mona):
    code = post(mona, "/clubs/new/", name="Cafe")["Location"].split("/")[2]
    cup = Event(mona, real_cards="on", teams="on", club=code, names="محمد و علي\nسيد+حسن")
    assert [cup.post("entrants/", names=line).status_code for line in ("سعيد", "a + b + c")] == [400, 400]
    assert cup.start().enter("محمد + علي").status_code == 302


def test_a_newcomer_who_scans_the_code_is_entered(mona, sami, client):
    code = post(mona, "/clubs/new/", name="Cafe")["Location"].split("/")[2]
    cup = Event(mona, club=code)
    client.post(
        page(None, cup.path).css_first("#enter").attributes["href"],
        {"username": "nour", "password1": "ten-of-diamonds"},
    )
    assert [cup.post("join/", sami, **fields).status_code for fields in ({}, {"join_club": "on"})] == [403, 302]
    assert set(cup.places) == {"nour", "سامي"}
