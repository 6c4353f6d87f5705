"""A round so far, as its moves, which the core plays through again to reach the present position."""

from .captures import JUST_LAID
from .compiling import Record, compiled, layout
from .keys import one
from .rounds import awaits_deal, begin_round, bury, hand_out, list_options, play
from .tables import LARGEST_DECK, MOST_SEATS

MOST_BURIED = 8
# The columns of `moves`: the kind played, the key of what it took, and whether the card was one of those buried.
KIND, TAKEN, WAS_BURIED = range(3)

STORY = layout(
    opening="i8",
    buried_count="i8",
    buried=("i8", MOST_BURIED),
    length="i8",
    moves=("i8", (LARGEST_DECK, 3)),
    # The present hands, with 0 for each that is hidden, and each side's points from earlier rounds.
    hands=("i8", MOST_SEATS),
    banked_points=("i8", MOST_SEATS),
)


@compiled
def _deal(table: Record, story: Record, position: Record, first: int) -> None:
    """The hands are what was played from them, and what is seen to be left."""
    end = first + min(table.players * table.hand_size, position.stock)
    hand_out(table, position)
    for seat in range(table.players):
        position.hands[seat] = story.hands[seat] if end > story.length else 0
    for index in range(first, min(end, story.length)):
        position.hands[(index - first) % table.players] += one(story.moves[index, KIND])


@compiled
def begin_story(table: Record, story: Record, position: Record) -> None:
    begin_round(table, position)
    position.floor = story.opening
    position.unplayed -= story.opening
    for index in range(story.buried_count):
        bury(position, story.buried[index])
    for side in range(table.sides):
        position.points[side] = story.banked_points[side]
    _deal(table, story, position, 0)


@compiled
def option_told(table: Record, story: Record, position: Record, index: int) -> Record:
    kind, after = story.moves[index, KIND], (position.floor & ~JUST_LAID) - story.moves[index, TAKEN]
    place = list_options(table, position.floor, one(kind), 0) - 1
    while place and table.options[place].after != after:
        place -= 1
    return table.options[place]


@compiled
def play_told(table: Record, story: Record, position: Record, index: int, option: Record) -> bool:
    """Return whether new hands were dealt."""
    seat, known = position.seat, position.known[position.seat]
    play(table, position, option)
    # The table sees suits, so it knows whether a jack was the buried one.
    if not story.moves[index, WAS_BURIED]:
        position.known[seat] = known
    if not awaits_deal(position) or not position.stock:
        return False
    _deal(table, story, position, index + 1)
    return True
