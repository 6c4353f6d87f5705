"""What a tournament's board shows: the bracket, the cross-table, and why each entrant stands where they do."""

import csv

import pytest

from games.features.tournaments.store import changing
from games.features.tournaments.views.bracket import trees_of
from games.features.tournaments.views.changes import REFRESH
from tests.social.pages import browser_of, page
from tests.tournaments.events import Event, people, win
from tests.tournaments.test_watching import Audience

pytestmark = pytest.mark.django_db


def cafe(organiser, names, **fields):
    return Event(organiser, names="\n".join(names), real_cards="on", manual="on", **fields).start()


def texts(shown, selector):
    return [one.text().strip() for one in shown.css(selector)]


def rows_in_csv(event):
    text = browser_of(event.organiser).get(event.path + "standings.csv").content.decode("utf-8-sig")
    return {row[1]: row for row in csv.reader(text.splitlines()[1:])}


def notes_in_csv(event):
    return {name: row[-1] for name, row in rows_in_csv(event).items()}


def test_a_winner_is_written_into_the_next_round_at_once_and_by_a_patch(mona):
    event = cafe(mona, "abcdefg")
    audience = Audience(event, None)
    assert texts(page(None, event.path), "#place-2-0 .awaited") == ["a", ""]
    event.enter("e")
    (patch,) = audience.frames()
    assert patch.count("<template>") == 2 and 'id="place-2-0"' in patch
    assert texts(page(None, event.path), "#place-2-0 .awaited") == ["a", "e"]


@pytest.mark.parametrize("rounds", range(1, 9))
def test_every_place_of_a_bracket_is_in_one_tree_and_each_tree_fits_a_sheet(rounds):
    trees = trees_of([[]], rounds, ())
    places = [place.id for tree in trees for column in tree.columns for place in column.places]
    assert len(set(places)) == len(places) == 2**rounds - 1
    for tree in trees:
        sizes = [len(column.places) for column in tree.columns]
        assert sizes[0] <= 32 and sizes == [sizes[0] >> depth for depth in range(len(sizes))]


def test_a_cross_table_has_each_result_twice_and_foretells_the_later_rounds(mona):
    event = cafe(mona, "abcde", format="round-robin")

    def cells():
        rows = page(None, event.path).css("#standings [data-player]")
        names = [row.attributes["data-player"] for row in rows]
        return {
            (name, other): text
            for name, row in zip(names, rows, strict=True)
            for other, text in zip(names, texts(row, ".cell"), strict=True)
            if name != other
        }

    foretold, results = cells(), {}
    for number in range(1, 6):
        for one, other in (sorted(sides) for sides in event.latest if len(sides) == 2):
            assert foretold[one, other] == foretold[other, one] == f"R{number}"
            event.enter(one)
            results |= {(one, other): "1 101", (other, one): "0 87"}
        event.post("start/", after=number)
    assert cells() == results and len(results) == 20


def test_a_cancelled_tournament_says_so_on_every_page_and_in_its_downloads(mona):
    event = cafe(mona, "abcd", format="round-robin")
    event.enter("a")
    event.post("cancel/")
    for path in (event.path, event.path + "screen/"):
        shown = page(mona, path)
        assert shown.css("#cancelled") and not shown.css("#podium, .decide, .cell.now, .cell.later")
    assert all("cancelled" in note for note in notes_in_csv(event).values())
    assert event.results["status"] == "cancelled"


def test_each_of_a_pair_keeps_their_own_direction_and_a_name_stays_text(mona):
    event = cafe(mona, ["يحيى Nassar + Mona حجازي", "Sami & Co + Hala"], teams="on")
    shown = page(None, event.path)
    assert "Two teams" in texts(shown, ".tag") and "2 players" not in texts(page(None, cafe(mona, "abc").path), ".tag")
    assert texts(shown, ".side bdi") == ["يحيى Nassar + Mona حجازي", "Sami & Co + Hala"]
    assert texts(shown, '.side bdi [dir="auto"]') == ["يحيى Nassar", "Mona حجازي", "Sami & Co", "Hala"]


def lines(event):
    """Each entrant's place, score and note, as the page shows them."""
    rows = page(None, event.path).css("#standings [data-player]")
    return {
        row.attributes["data-player"]: (texts(row, "td")[0], texts(row, "b")[0], "".join(texts(row, "th small")))
        for row in rows
    }


def play_out(event, result):
    """`result` gives the form's fields for two names, in the pairing's order."""
    while event.row.status == "playing":
        for pairing in event.row.pairings.filter(how=""):
            assert event.post(f"pairings/{pairing.pk}/", **result(*map(str, pairing.sides))).status_code == 302
        event.post("start/", after=event.row.round)


@pytest.mark.parametrize(
    ("wins", "shown", "tie_breaks"),
    [
        (
            {"ab": 9, "ac": 9, "da": 9, "bc": 9, "bd": 9, "cd": 9},
            [(place, score, "Placed by opponents' scores") for place, score in ("12", "22", "41", "31")],
            {"opponents"},
        ),
        (
            {"ab": 30, "bc": 20, "ca": 5},
            [(place, "1", "Placed by points difference") for place in "123"],
            {"difference"},
        ),
        ({"ab": 9, "bc": 9, "ca": 9}, [("=1", "1", "")] * 3, {None}),
    ],
)
def test_the_standings_and_downloads_say_what_decided_a_place(mona, wins, shown, tie_breaks):
    names = sorted(set("".join(wins)))
    event = cafe(mona, names, format="round-robin")
    play_out(event, lambda one, other: {"points": [50 + wins.get(one + other, 0), 50 + wins.get(other + one, 0)]})
    expected = dict(zip(names, shown, strict=True))
    assert lines(event) == expected
    assert notes_in_csv(event) == {name: note or "Shared place" for name, (_, _, note) in expected.items()}
    assert {row.get("tie_break") for row in event.results["standings"]} == tie_breaks


def test_one_who_never_came_is_last_with_no_score(mona):
    event = cafe(mona, "abcd", format="round-robin")
    play_out(
        event,
        lambda *sides: {"absent": ("first", "second")[sides.index("a")]} if "a" in sides else {"points": [60, 50]},
    )
    assert lines(event)["a"] == ("4", "–", "Came to no match")
    assert rows_in_csv(event)["a"] == ["4", "a", "", "", "", "Came to no match"]
    last = {"name": "a", "place": 4, "score": 0, "never_came": True, "left_out": True}
    assert event.results["standings"][-1] == last
    assert len(page(None, event.path).css(".cell.uncounted")) == 6


@pytest.mark.parametrize("format", ["knockout", "round-robin"])
def test_the_disqualified_are_marked_wherever_they_are_named(mona, format):
    event = cafe(mona, "abcd", format=format)
    play_out(event, lambda one, other: {"points": [60, 50] if one < other else [50, 60]})
    with changing(event.pk) as tournament:
        tournament.entrants.filter(name="a").update(disqualified=True, on_podium=False)
    shown = page(mona, event.path)
    assert texts(shown, "#standings tr.disqualified :is(bdi, th small)") == ["a", "Disqualified"]
    assert texts(shown, ".side.disqualified bdi") == [name for name in texts(shown, ".side bdi") if name == "a"] != []
    assert notes_in_csv(event)["a"] == "Disqualified"
    if format == "round-robin":
        assert texts(shown, "tr.disqualified .cell") == ["0", "0", "0", "4"]
        assert {one.attributes["data-how"] for one in shown.css(".pairing:has(.disqualified)")} == {"forfeit"}


def test_a_bracket_tells_one_who_never_came_from_one_who_went_home(mona):
    event = cafe(mona, "abcd")
    event.post(f"pairings/{event.pairing_of('d').pk}/", absent="second")
    event.enter("b")
    event.post("start/", after=1)
    final = event.pairing_of("b")
    event.post(f"pairings/{final.pk}/", absent="first" if str(final.first) == "b" else "second")
    sides = page(None, event.path + "screen/").css("#bracket .side")
    marks = {texts(side, "bdi")[0]: texts(side, "small") for side in sides if side.css("small")}
    assert marks == {"d": ["Came to no match"], "b": ["Forfeit"]}


def test_a_cancelled_knockouts_download_puts_nobody_first(mona):
    event = cafe(mona, "abcd")
    event.enter("a")
    event.post("cancel/")
    assert {(row[0], row[-1]) for row in rows_in_csv(event).values()} == {("", "The tournament was cancelled")}


def test_a_winner_is_ticked_only_where_the_points_do_not_show_it(mona):
    resigned, played = Event(mona, *people(2)).start(), cafe(mona, "ab")
    win(*resigned.tables())
    resigned.tick()
    played.enter("b")
    assert texts(page(None, resigned.path), ".side > span") == ["✓ 0", "0"]
    assert texts(page(None, played.path), ".side > span") == ["87", "101"]


@pytest.mark.parametrize("format", ["knockout", "swiss"])
def test_only_a_knockouts_loser_is_told_that_they_are_out_until_a_correction(mona, format):
    first, *_ = players = people(4)
    event = Event(mona, *players, format=format, rounds=3, real_cards="on", manual="on").start()
    rival = next(str(side) for side in event.pairing_of("p1").sides if side.user != first)
    audience = Audience(event, first)
    event.enter(rival)
    is_out = format == "knockout"
    assert [one.id for one in page(first, event.path).css("#knocked-out, #withdraw")] == [
        "knocked-out" if is_out else "withdraw"
    ]
    assert (audience.frames() == [REFRESH]) == is_out
    event.enter("p1")
    assert not page(first, event.path).css("#knocked-out")


def test_one_with_a_bye_is_told_to_keep_the_page_open(mona):
    players = people(3)
    event = Event(mona, *players).start()
    pages = [page(player, event.path) for player in players]
    told = [(bool(shown.css("#own-table")), "Keep this page open" in texts(shown, "#entered")[0]) for shown in pages]
    assert sorted(told) == [(False, True), (True, False), (True, False)]
