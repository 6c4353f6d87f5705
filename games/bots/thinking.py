"""The compiled core's face to plain Python. Importing it loads numba, so the server's own process never does."""

import json
import threading
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import inf
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine.cards import Cards
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.rules import Rules

from .core import entries, luck
from .core.captures import JUST_LAID
from .core.compiling import Record, blank, compile_entries
from .core.habits import COUNTER, GRABBER, TACTICIAN
from .core.model import MODEL, set_weights
from .core.networks import WEIGHT_BITS
from .core.playouts import MOST_DEALS
from .core.tables import MOST_SEATS, set_rules
from .core.workspace import CORE, MOST_LUCK_SAMPLES
from .core.worlds import MOST_WORLDS
from .kinds import kinds_in, kinds_of
from .plans import NEXT_MOVE, POINTS, Aim, Plan

Floats = NDArray[np.float64]


def read_model(file: bytes) -> Record:
    stored, model = json.loads(file), blank(MODEL)
    set_weights(model, {key: [np.array(layer) / 2**WEIGHT_BITS for layer in each] for key, each in stored.items()})
    return model


@cache
def _model(name: str) -> Record:
    return read_model((files(__package__) / "weights" / f"{name}.json").read_bytes())


def model_for(rules: Rules) -> Record:
    return _model("duel" if rules.players == 2 else "teams" if rules.teams else "general")


def load() -> None:
    """Compile the core, or load it from the cache, and read the weights."""
    compile_entries()
    for name in ("duel", "general", "teams"):
        _model(name)


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.core = blank(CORE)
        self._table: tuple[Rules, float | None] | None = None
        self._model: Record = None

    def tell(self, view: Observation, hands: Sequence[Cards], card_worth: float | None = None) -> Record:
        """Give the core the round so far. `hands` has an empty one for each that it may not see."""
        core, rules, kinds = self.core, view.rules, kinds_of(view.rules.preset)
        table, story = core["table"], core["story"]
        if self._table != (rules, card_worth):
            set_rules(table, rules, card_worth)
            self._table = rules, card_worth
        if self._model is not (model := model_for(rules)):
            core["model"] = self._model = model
        table["stake"], table["banked_cards"] = view.stake, _from_leader(view, view.banked_cards)
        story["opening"] = kinds.key(view.plays[0].floor_before if view.plays else view.floor)
        story["buried_count"], story["length"] = len(view.buried), len(view.plays)
        story["buried"][: len(view.buried)] = [kinds.of[card] for card in view.buried]
        if view.plays:
            story["moves"][: len(view.plays)] = [
                (kinds.of[play.card], kinds.key(play.takes), play.card in view.buried) for play in view.plays
            ]
        story["hands"] = _from_leader(view, [kinds.key(hand) for hand in hands])
        story["banked_points"] = _from_leader(view, view.banked_points)
        return core


_workspace = _Workspace()


def _from_leader(view: Observation, values: Sequence[int]) -> list[int]:
    """Seats or sides in the core's order, in which the leader is first."""
    first = view.leader % len(values)
    return [*values[first:], *values[:first], *[0] * (MOST_SEATS - len(values))]


def _by_side(view: Observation, values: Floats) -> Floats:
    sides = view.rules.sides
    return values[..., [(side - view.leader) % sides for side in range(sides)]]


class Thought:
    """What the seat to play makes of its position. It is good until the thread's next one.

    Moves that differ only in the suits of plain cards are one *option*, known by its place in `moves`.
    """

    def __init__(self, view: Observation, reads_moves: bool, card_worth: float | None) -> None:
        self.view, self._kinds = view, kinds_of(view.rules.preset)
        hands = [view.hand if seat == view.seat else () for seat in range(view.rules.players)]
        self._core = core = _workspace.tell(view, hands, card_worth)
        self.aim_at(POINTS)
        self.options = core["table"]["options"][: entries.take_in_story(core, reads_moves)].copy()
        self._floor, self._worlds, self._deals = self._kinds.key(view.floor), 0, 0
        self._places = {each: place for place, each in enumerate(self.options[["kind", "after"]].tolist())}
        self._places |= {(kind, after & ~JUST_LAID): place for (kind, after), place in self._places.items()}
        first_moves: dict[int, Move] = {}
        for move in view.legal_moves():
            first_moves.setdefault(self.option_of(move), move)
        self.in_hand_order = list(first_moves)
        self.moves = [first_moves[place] for place in range(len(self.options))]

    def option_of(self, move: Move) -> int:
        """The move is legal, and has its capture written out."""
        change = -self._kinds.key(move.takes) if move.takes else self._kinds.key([move.card])
        return self._places[self._kinds.of[move.card], self._floor + change]

    def aim_at(self, aim: Aim) -> None:
        outlook = self._core["outlook"]
        outlook["lead_worth"], outlook["match_worth"] = aim

    def impressions(self) -> list[float]:
        """Each option's value by the network alone. A search needs them."""
        entries.rate_moves(self._core)
        return list(self._core["values"][: len(self.moves)].tolist())

    def chances(self, option: int) -> list[float]:
        """Each side's chance of the match after this move, by the network alone."""
        entries.foresee_match(self._core, option)
        return list(_by_side(self.view, self._core["chances"]).tolist())

    def sample(self, rng: Random, worlds: int) -> None:
        """Deal the hidden hands this often, by the beliefs, for `search`."""
        self._seed(rng)
        self._worlds = max(1, min(worlds, MOST_WORLDS))
        entries.sample(self._core, self._worlds)

    def search(self, option: int, plan: Plan = NEXT_MOVE) -> float:
        self._core["plan"] = plan
        return entries.search_move(self._core, option, self._worlds)

    def outcomes(self) -> Floats:
        """The value in each world of the option that was searched last."""
        return np.array(self._core["particles"]["value"][: self._worlds])

    def solve(self, option: int, to_beat: float = -inf) -> float:
        """In a duel's last deal, the value under perfect play. One of `to_beat` or less is only an upper bound."""
        return entries.solve_last_deal(self._core, option, float(to_beat))

    def finish_against(self, option: int, rng: Random) -> float:
        """In a duel's last deal, what to expect of the temperaments that do not solve it, each by its chance."""
        self._seed(rng)
        node = self._core["nodes"][0]
        chances = node["beliefs"]["temperaments"][1 - node["position"]["seat"]].tolist()
        return float(
            sum(
                chances[each] * entries.finish_against(self._core, option, each)
                for each in (GRABBER, COUNTER, TACTICIAN)
            )
        )

    def imagine(self, rng: Random, deals: int) -> None:
        """Deal the unseen cards this often, with no beliefs, for `play_out`."""
        self._seed(rng)
        self._deals = max(1, min(deals, MOST_DEALS))
        entries.imagine_deals(self._core, self._deals, True)

    def unseen_kinds(self) -> list[int]:
        return kinds_in(self._kinds.key(self.view.unseen()))

    def imagine_these(self, orders: Sequence[Sequence[int]]) -> None:
        """Like `imagine`, from given orders of `unseen_kinds`."""
        self._deals = len(orders)
        self._core["play_outs"]["pools"][: len(orders), : len(orders[0])] = orders
        entries.imagine_deals(self._core, self._deals, False)

    def play_out(self, option: int) -> float:
        """The option's mean worth when everyone then plays greedily, up to the first move of the next deal."""
        return entries.play_move_out(self._core, option, self._deals)

    def played_out(self) -> list[list[float]]:
        """For each deal of the last `play_out`: points gained, the lead in cards, cards still to be won, and worth."""
        return list(self._core["play_outs"]["results"][: self._deals].tolist())

    def _seed(self, rng: Random) -> None:
        self._core["dice"]["state"] = rng.getrandbits(53)


class PlayedDeals(NamedTuple):
    """With a row for each play-out and a column for each side."""

    # Up to the end of the round: forecast, unless this deal is its last.
    points: Floats
    # The points of this deal's basras.
    basras: Floats


def play_deals(
    view: Observation, hands: Sequence[Cards], rng: Random, real: int, others: int
) -> tuple[PlayedDeals, PlayedDeals]:
    """Play out the hands that were just dealt, and other deals of the same undealt cards. Luck alone sees them all."""
    if max(real, others) > MOST_LUCK_SAMPLES:
        raise ValueError(f"a deal can be played out at most {MOST_LUCK_SAMPLES} times")
    core = _workspace.tell(view, hands)
    core["story"]["banked_points"], core["dice"]["state"] = 0, rng.getrandbits(53)
    core["outlook"]["lead_worth"], core["outlook"]["match_worth"] = POINTS
    luck.play_deals(core, real, others)
    points, basras = core["luck"]["points"], core["luck"]["basras"]
    of_real, of_others = (
        PlayedDeals(_by_side(view, points[row, :count]), _by_side(view, basras[row, :count]))
        for row, count in ((luck.REAL, real), (luck.OTHERS, others))
    )
    return of_real, of_others
