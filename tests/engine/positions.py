"""Positions drawn as text, random matches, and the recorded matches with their known results."""

import json
import random
from dataclasses import replace
from itertools import product
from pathlib import Path

from games.engine.basra import Basra
from games.engine.calculator import read_position
from games.engine.captures import choices
from games.engine.cards import parse_cards
from games.engine.errors import RulesError
from games.engine.game import start
from games.engine.moves import parse_move
from games.engine.presets import PRESETS
from games.engine.record import Record, RecordedRound
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.engine.rules import Rules
from games.engine.shuffle import Shuffle

_LINES = (Path(__file__).parent.parent / "data" / "matches.jsonl").read_text(encoding="utf-8").splitlines()
MATCHES = [json.loads(line) for line in _LINES]


def recorded(**rules):
    """A copy of the first recorded match with these rules: its record and its result."""
    match = next(match for match in MATCHES if rules.items() <= match["record"]["rules"].items())
    return json.loads(json.dumps(match["record"])), match["expected"]


def result_of(source):
    return replay(read_record(json.dumps(source) if isinstance(source, dict) else source)).result()


def _allowed_rules():
    for preset, players, teams, jokers in product(PRESETS, range(1, 6), (False, True), range(5)):
        try:
            yield Rules.of(preset, players, teams, jokers)
        except RulesError:
            continue


EVERY_RULES = list(_allowed_rules())


def label(rules):
    return f"{rules.preset.name}-{rules.players}{'-teams' * rules.teams}-{rules.jokers}"


def deck_starting(rules, top):
    first = parse_cards(top)
    return first + tuple(card for card in rules.fresh_deck() if card not in first)


def position(preset, floor, *hands, stock="", **options):
    """A round with only these cards left, and seat 0 to play."""
    rules = Rules.of(preset, len(hands), **options)
    return laid_out(Basra.start(rules, rules.fresh_deck()), floor, *hands, stock=stock)


def laid_out(game, floor, *hands, stock=""):
    cards = {"floor": parse_cards(floor), "hands": tuple(map(parse_cards, hands)), "stock": parse_cards(stock)}
    return replace(game, round=replace(game.round, turn=0, **cards))


def after(game, *moves):
    for move in moves:
        game = game.play(parse_move(move))
    return game


def random_match(rules, seed):
    """Every state of a match of random moves, and its record."""
    chance = random.Random(seed)
    shuffle = Shuffle(chance.randbytes(32), tuple(chance.randbytes(16).hex() for _ in range(rules.players)))
    rounds = [(shuffle.deck(rules, 0), [])]
    states = [start(rules, rounds[0][0])]
    while not (game := states[-1]).finished:
        assert game.ply < 5_000, "the match does not end"
        if game.awaits_deal:
            rounds.append((shuffle.deck(rules, len(rounds)), []))
            states.append(game.deal(rounds[-1][0]))
        else:
            rounds[-1][1].append(chance.choice(game.observe(game.turn).legal_moves()))
            states.append(game.play(rounds[-1][1][-1]))
    names = ("mona", "سامي", "hala", "عبد الله")[: rules.players]
    return states, Record(rules, tuple(RecordedRound(deck, tuple(moves)) for deck, moves in rounds), names, shuffle)


def calculate(preset, floor, card):
    return choices(preset, *read_position(preset, floor, card))
