"""The three fixed opponents that the bots are measured against. Never tune them.

They use the bots' capture tables and endgame solver, but not their evaluation of moves. `greedy` and `counter`
are defined with the training code, which plays against others like them.
"""

from math import erf, inf, sqrt
from random import Random

from games.bots.endgame import Endgame
from games.bots.position import Position, without
from games.bots.training.opponents import counter, greedy, greedy_value

DEALS = 100
# The standard deviation of the final lead in cards is this times the square root of the cards still to be won.
LEAD_SPREAD = 1.3


def sampler(view, seed=0):
    """Pick the best move over 100 deals of the unseen cards, each played out greedily. Solve the last deal."""
    position = Position.of(view)
    moves = position.moves(view)
    if len(moves) == 1:
        return next(iter(moves.values()))
    if position.is_open:
        return moves[max(moves, key=Endgame(position).value)]

    rng, totals = Random(f"sampler|{seed}|{view.ply}"), dict.fromkeys(moves, 0.0)
    pool, players = position.unseen_kinds(), view.rules.players
    for _ in range(DEALS):
        rng.shuffle(pool)
        hands, dealt = [*position.known], 0
        hands[view.seat] = position.hand
        for seat in position.others:
            hidden = view.hand_sizes[seat] - len(hands[seat])
            hands[seat] += tuple(pool[dealt : dealt + hidden])
            dealt += hidden
        next_hand = (*pool[dealt:], *position.buried)[: players * view.rules.preset.hand_size : players]
        for option in moves:
            totals[option] += _play_out(position, option, [*hands], next_hand)
    return moves[max(moves, key=totals.__getitem__)]


def _play_out(position, option, hands, next_hand):
    """Our gain once the hands are played out and the leader has made one move from the next deal."""
    rules, floors = position.rules, position.floors
    players, sides = rules.players, rules.sides
    points, cards, taker = [0] * sides, [*position.cards], position.last_taker
    seat, to_play, redealt = position.seat, position.cards_to_play, False
    while True:
        floor, to_play = floors[option.after], to_play - 1
        if option.cards:
            taker = seat % sides
            points[taker] += option.points
            cards[taker] += option.cards
        if redealt or not to_play:
            break
        hands[seat] = without(hands[seat], option.kind)
        seat = (seat + 1) % players
        if not hands[seat]:
            redealt, seat = True, position.leader
            hands[seat] = next_hand
        most = -inf
        for kind in hands[seat]:
            for candidate in floor[kind]:
                if (value := greedy_value(floor, candidate)) > most:
                    option, most = candidate, value

    if not to_play and taker is not None:
        points[taker] += floors.leftover_points(floor)
        cards[taker] += floor.size
    our_points, our_cards = points.pop(position.side), cards.pop(position.side)
    spread = LEAD_SPREAD * sqrt(to_play + floor.size) if to_play else 0.01
    most_cards = erf((our_cards - max(cards)) / spread / sqrt(2))
    return our_points - sum(points) / len(points) + position.stake * most_cards


BASELINES = {"greedy": greedy, "counter": counter, "sampler": sampler}
