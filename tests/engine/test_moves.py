import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.errors import MalformedError
from games.engine.moves import FLIP, Move, parse_move


@pytest.mark.parametrize(
    "typed",
    [
        "10H x 4S 6D",
        "10h X 4s 6d",
        "TH x 4S, 6D",
        "10♥ × 4♠ 6♦",
        "10♥️x4♠️6♦️",
        "10 ♡ x 4 ♤ 6 ♢",
        "١٠H x ٤S، ٦D",
        "۱۰H x ۴S ۶D",
        "１０Ｈ x 4S 6D",
        "\u200f10H\u200e x \u20664S 6D\u2069\u061c",
        "  10H\u00a0 x\t4S   6D\r\n",
        "10Hx4S 6D",
    ],
)
def test_a_move_reads_as_people_type_it(typed):
    assert parse_move(typed) == Move("10H", ("4S", "6D"))


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("kc", Move("KC")),
        (" Flip ", FLIP),
        ("x1", Move("X1")),
        ("x1 x x2", Move("X1", ("X2",))),
        ("JSxX2", Move("JS", ("X2",))),
    ],
)
def test_lone_cards_jokers_and_flips(typed, move):
    assert parse_move(typed) == move


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "is not a move"),
        ("9H x", "is not a move"),
        ("9H 4S 5D", "is not a move"),
        ("9H" + " " * 500, "is not a move"),
        ("11H", "“11H” is not a card"),
        ("X4", "“X4” is not a card"),
        ("9H x 4S 4S", "names 4S twice"),
        ("9H x 9H", "names 9H twice"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_not_a_move_is_refused_with_its_cause(typed, cause):
    with pytest.raises(MalformedError, match=cause):
        parse_move(typed)


PIECES = [
    "10",
    "A",
    "t",
    "7",
    "٧",
    "S",
    "d",
    "♥",
    "X",
    "x",
    "1",
    "2",
    " ",
    " x ",
    ",",
    "\u200f",
    "flip",
    "9H",
    "\ud800",
]


@settings(max_examples=400)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=10).map("".join))
def test_any_text_is_a_move_that_reads_back_or_our_own_error(text):
    try:
        move = parse_move(text)
    except MalformedError as error:
        assert str(error).isprintable()
    else:
        assert parse_move(str(move)) == move
