"""What a tournament's board shows: the bracket, the cross-table, and why each entrant stands where they do."""

import csv

import pytest

from games.features.tournaments.views.bracket import trees_of
from tests.social.pages import browser_of, page
from tests.tournaments.events import Event
from tests.tournaments.test_watching import Audience

pytestmark = pytest.mark.django_db


def cafe(organiser, names, **fields):
    return Event(organiser, names="\n".join(names), real_cards="on", manual="on", **fields).start()


def texts(shown, selector):
    return [one.text().strip() for one in shown.css(selector)]


def notes_in_csv(event):
    text = browser_of(event.organiser).get(event.path + "standings.csv").content.decode("utf-8-sig")
    return {row[1]: row[-1] for row in csv.reader(text.splitlines()[1:])}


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
    assert texts(shown, ".side bdi") == ["يحيى Nassar + Mona حجازي", "Sami & Co + Hala"]
    assert texts(shown, '.side bdi [dir="auto"]') == ["يحيى Nassar", "Mona حجازي", "Sami & Co", "Hala"]
