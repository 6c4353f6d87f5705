"""The one record that holds all that a thread's core works with."""

from games.bots.kinds import KIND_COUNT

from .arithmetic import DICE
from .beliefs import BELIEFS
from .compiling import layout
from .features import GUESSES
from .habits import TURN
from .model import MODEL
from .outlook import OUTLOOK
from .players import PLAYER
from .playouts import PLAY_OUTS
from .rounds import POSITION
from .stories import STORY
from .tables import LARGEST_HAND, MOST_OPTIONS, MOST_SEATS, TABLE
from .worlds import MOST_WORLDS, SAMPLES

MOST_LUCK_SAMPLES, POLICY_COUNT = 1024, 6

# A position on the path of a search. `bounds` says where the particles of each kind's reply start.
NODE = layout(position=POSITION, beliefs=BELIEFS, turn=TURN, bounds=("i8", KIND_COUNT + 2))
# A world on that path. It stands for `share` of its parent, having replied with `kind`. `kept` is its value after
# the best of our moves so far.
PARTICLE = layout(world="i4", parent="i4", kind="i4", share="f4", weight="f8", value="f8", kept="f8")
# games/bots/plans.py says what a plan's fields mean.
PLAN = layout(depth="i8", close="f8", trust="f8", crowd="i8", to_the_end="i8")
LUCK = layout(
    weights=("f8", (MOST_SEATS, POLICY_COUNT)),
    policies=("i8", MOST_SEATS),
    odds=("f8", LARGEST_HAND),
    # For the real deal and for the others, by sample: each side's points to come, and those of the deal's basras.
    points=("f8", (2, MOST_LUCK_SAMPLES, MOST_SEATS)),
    basras=("f8", (2, MOST_LUCK_SAMPLES, MOST_SEATS)),
)
CORE = layout(
    model=MODEL,
    guesses=GUESSES,
    outlook=OUTLOOK,
    story=STORY,
    plan=PLAN,
    player=PLAYER,
    dice=DICE,
    # The first node is the present position, whose moves are the first `option_count` of `table.options`.
    nodes=(NODE, MOST_SEATS * LARGEST_HAND + 2),
    option_count="i8",
    # The value of each of `table.options`, and each side's chance of the match.
    values=("f8", MOST_OPTIONS),
    chances=("f8", MOST_SEATS),
    play_outs=PLAY_OUTS,
    luck=LUCK,
    table=TABLE,
    samples=SAMPLES,
    # Each reply may split a particle among a hand's cards, and is listed twice. Only what is used takes memory.
    particles=(PARTICLE, MOST_WORLDS * (1 + LARGEST_HAND * (LARGEST_HAND + 1))),
)
