"""How a regular plays: how far it sees, what it overlooks, and what it likes too much."""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from games.engine.cards import RANK
from games.engine.moves import Move
from games.engine.observation import Observation

from .expert import MATCH_WORTH, expert
from .kinds import SWEEPERS, kinds_of
from .options import Option, Replies, options_of
from .plans import Aim
from .readiness import think
from .simple import LAY_WEIGHT, PATIENCE, REPLY_WEIGHT


class Sight(Enum):
    """The first needs no compiled core."""

    NEXT_REPLY = auto()
    PLAY_OUTS = auto()
    NETWORK = auto()
    SEARCH = auto()


class Style(NamedTuple):
    """Worths are in `classic` points. With no changes, it plays as `medium` does."""

    sight: Sight = Sight.NEXT_REPLY
    # How often it overlooks a sum of two cards. Each further card is as easily overlooked again.
    overlooks: float = 0
    # For NEXT_REPLY: the weight of the next player's reply, and whether it remembers the cards that have gone.
    caution: float = REPLY_WEIGHT
    remembers: bool = True
    # For PLAY_OUTS: how many deals of the unseen cards it imagines.
    deals: int = 0
    # What it adds for any capture, for each card won, for each point card won, for a basra, and for keeping a sweeper.
    greed: float = 0
    card_love: float = 0
    point_love: float = 0
    basra_love: float = 0
    hoarding: float = 0


def play_in(style: Style, view: Observation, rng: Random) -> Move:
    if style.sight is Sight.SEARCH:
        return expert(view, rng, 1.0)
    options = options_of(view)
    options = [option for option in options if _notices(style, option, rng)] or options
    if len(options) == 1:
        return options[0].move
    judge = _by_next_reply if style.sight is Sight.NEXT_REPLY else _by_core
    values = [
        value + _taste(style, view, one) for one, value in zip(options, judge(style, view, options, rng), strict=True)
    ]
    return options[values.index(max(values))].move


def _notices(style: Style, option: Option, rng: Random) -> bool:
    added = sum(RANK[card] != RANK[option.move.card] for card in option.move.takes)
    return option.kind in SWEEPERS or not added or rng.random() < (1 - style.overlooks) ** (added - 1)


def _taste(style: Style, view: Observation, option: Option) -> float:
    kinds = kinds_of(view.rules.preset)
    # Where most cards is worth little, so is everything but a basra, and the same fancy would cost far more.
    point = kinds.unit / 10 * (0.4 + 0.6 * min(1, view.rules.preset.most_cards / 30 + kinds.points_a_card))
    taste = style.greed * bool(option.cards) + style.card_love * option.cards + style.basra_love * bool(option.basra)
    taste += style.point_love * sum(kinds.points[kinds.of[card]] > 0 for card in option.move.takes)
    return point * (taste - style.hoarding * (option.kind in SWEEPERS))


def _by_next_reply(style: Style, view: Observation, options: Sequence[Option], rng: Random) -> list[float]:
    kinds, in_sight = kinds_of(view.rules.preset), {*view.hand, *view.floor}
    unseen = view.unseen() if style.remembers else [card for card in view.rules.fresh_deck() if card not in in_sight]
    replies = Replies(view, unseen=unseen)
    kept = PATIENCE * (kinds.card_worth + kinds.points_a_card) * (len(view.hand) - 1)
    return [
        (option.worth if option.cards else LAY_WEIGHT * option.worth)
        - kept * (option.kind in SWEEPERS)
        - (style.caution and style.caution * replies.expected_worth(option))
        for option in options
    ]


def _by_core(style: Style, view: Observation, options: Sequence[Option], rng: Random) -> list[float]:
    thought = think(view, reads_moves=style.sight is Sight.NETWORK)
    places = [thought.option_of(option.move) for option in options]
    if style.sight is Sight.PLAY_OUTS:
        thought.imagine(rng, style.deals)
        return [thought.play_out(place) for place in places]
    thought.aim_at(Aim(1, MATCH_WORTH * kinds_of(view.rules.preset).unit / 10))
    if view.is_open:
        return [thought.solve(place) for place in places]
    impressions = thought.impressions()
    return [impressions[place] for place in places]
