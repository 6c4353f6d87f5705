"""Models of the players who do not plan: for training to spar with, for luck, and to foresee a last deal's errors."""

from math import inf

from games.bots.simple import LAY_WEIGHT, PATIENCE, REPLY_WEIGHT

from .arithmetic import roll
from .compiling import Record, compiled, layout
from .floors import floor_of
from .habits import GRABBER, TACTICIAN
from .keys import count_of, size_of, sweeps
from .playouts import deal_pools, play_out, shuffle_pools
from .rounds import seat_after, unseen_cards

PLAYER = layout(
    temperament="i8", samples="i8", **dict.fromkeys(("card_worth", "reply_weight", "lay_weight", "patience"), "f8")
)


@compiled
def make_typical(table: Record, player: Record, temperament: int) -> None:
    """A typical counter is the `medium` level. A tactician is given one sample, which is all that a last deal has."""
    cares = temperament != GRABBER
    player.temperament, player.samples, player.card_worth = temperament, 1, table.card_worth
    player.reply_weight, player.lay_weight, player.patience = REPLY_WEIGHT * cares, LAY_WEIGHT, PATIENCE * cares


@compiled
def careful_value(table: Record, position: Record, player: Record, option: Record) -> float:
    """The immediate gain, less a share of the best reply to expect from a random hand."""
    unseen, floor = unseen_cards(table, position), floor_of(table, option.after)
    size = position.sizes[seat_after(table, position.seat, 1)] or min(position.stock, table.hand_size)
    expected, nothing_better, left = 0.0, 1.0, size_of(unseen)
    for place in range(floor.taker_count):
        reply = floor.best[floor.takers[place]]
        for _ in range(count_of(unseen, reply.kind)):
            held = nothing_better * min(1, size / left)
            expected += held * (reply.points + player.card_worth * reply.cards)
            nothing_better -= held
            left -= 1
    gain = option.points + player.card_worth * option.cards if option.cards else player.lay_weight * option.worth
    if sweeps(option.kind):
        gain -= player.patience * (player.card_worth + table.points_a_card) * (position.sizes[position.seat] - 1)
    return gain - player.reply_weight * expected


@compiled
def choose_as(
    table: Record, position: Record, player: Record, play_outs: Record, dice: Record, first: int, end: int
) -> int:
    """This player's pick among these options. Ties go to chance."""
    if player.temperament == TACTICIAN:
        shuffle_pools(table, position, play_outs, dice, player.samples)
        deal_pools(table, position, play_outs, player.samples)
    best, most = first, -inf
    for index in range(first, end):
        if player.temperament == TACTICIAN:
            value = play_out(table, position, play_outs, table.options[index], player.samples)
        else:
            value = careful_value(table, position, player, table.options[index])
        value += 1e-6 * roll(dice)
        if value > most:
            best, most = index, value
    return best
