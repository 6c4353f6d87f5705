"""Tables and positions for the bots' tests."""

from dataclasses import replace
from functools import partial
from random import Random

from games.bots.arena import play_match
from games.bots.levels import choose
from games.engine.basra import Basra
from games.engine.cards import in_order, parse_cards
from games.engine.presets import PRESETS
from games.engine.rules import Rules

EVERY_TABLE = [
    Rules.of(preset.name, players, teams, jokers, target=0)
    for preset in PRESETS.values()
    if preset.is_basra
    for players, teams in ((2, False), (3, False), (4, False), (4, True))
    if players in preset.seatings
    for jokers in preset.joker_counts
]


def name_of(rules):
    return f"{rules.preset.name}-{'2v2' if rules.teams else rules.players}-{rules.jokers}"


def level(name, effort=1.0):
    return partial(choose, name, effort=effort)


def at_random(view, seed):
    return Random(f"{seed}|{view.ply}").choice(view.legal_moves())


def random_match(rules, seed):
    """Every position of a match of random moves, in which there is a move to make."""
    return list(play_match(rules, [at_random] * rules.players, seed))[:-1]


def view_of(game):
    return game.observe(game.turn)


def opening(hand, floor, preset="classic"):
    """A duel's first position, in which the leader holds this hand."""
    rules, hand, floor = Rules.of(preset), parse_cards(hand), parse_cards(floor)
    rest = [card for card in rules.fresh_deck() if card not in hand + floor]
    dealt = [card for ours in hand for card in (ours, rest.pop())]
    return Basra.start(rules, (*dealt, *floor, *rest))


def reshuffled(game, seed):
    """Shuffle the cards that the seat to play has not seen, so that its observation stays the same."""
    unseen = view_of(game).unseen()
    swap = dict(zip(unseen, Random(seed).sample(unseen, len(unseen)), strict=True))
    hands = tuple(in_order(swap.get(card, card) for card in hand) for hand in game.round.hands)
    stock = tuple(swap.get(card, card) for card in game.round.stock)
    return replace(game, round=replace(game.round, hands=hands, stock=stock))


def brute_force(game, seat):
    """The seat's final lead when both play perfectly, by trying everything on the engine itself."""
    if game.turn is None:
        return game.points[seat] - game.points[1 - seat]
    leads = [brute_force(game.play(move), seat) for move in view_of(game).legal_moves()]
    return max(leads) if game.turn == seat else min(leads)
