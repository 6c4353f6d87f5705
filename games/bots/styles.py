"""How a regular plays: how far it sees, what it overlooks, and what it likes too much."""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from games.engine.cards import RANK
from games.engine.moves import Move
from games.engine.observation import Observation
from games.engine.presets import Preset, Scoring

from .expert import expert, usual_aim
from .kinds import SWEEPERS, Kinds, kinds_of
from .options import Option, Replies, options_of
from .readiness import think
from .simple import REPLY_WEIGHT, gain_of

SMALL_PRIZE = 10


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
    # For NEXT_REPLY: the weight of the next player's reply, how often it does not stop to think of that, and whether
    # it remembers the cards that have gone.
    caution: float = REPLY_WEIGHT
    haste: float = 0
    remembers: bool = True
    # Also for NEXT_REPLY: what it adds for leaving a basra on for its own next card, and takes off for leaving any.
    trapping: float = 0
    dread: float = 0
    # For PLAY_OUTS: how many deals of the unseen cards it imagines.
    deals: int = 0
    # The share of a card's usual worth that it adds for each card won.
    card_love: float = 0
    # What it adds for each point card won, for a basra, and for keeping a sweeper.
    point_love: float = 0
    basra_love: float = 0
    hoarding: float = 0
    # With a small prize for most cards, a match is long and faults add up. So that such rules are no short cut, it then
    # plays only this share of its moves in character: with hands of four, and of six.
    in_long_matches: tuple[float, float] = (1, 1)


def play_in(style: Style, view: Observation, rng: Random) -> Move:
    if style.sight is Sight.SEARCH:
        return expert(view, rng, 1.0)
    if rng.random() >= _share_in_character(style, view.rules.preset):
        style = Style(Sight.NEXT_REPLY if style.sight is Sight.NEXT_REPLY else Sight.NETWORK)
    options, kinds = options_of(view), kinds_of(view.rules.preset)
    options = [option for option in options if _notices(style, kinds, option, rng)] or options
    if len(options) == 1:
        return options[0].move
    judge = _by_next_reply if style.sight is Sight.NEXT_REPLY else _by_core
    judged = dict(zip(options, judge(style, view, options, rng), strict=True))
    return max(options, key=lambda option: judged[option] + _taste(style, kinds, option)).move


def _share_in_character(style: Style, preset: Preset) -> float:
    if preset.scoring is not Scoring.POINTS or preset.most_cards >= SMALL_PRIZE:
        return 1
    return style.in_long_matches[preset.hand_size > 4]


def _notices(style: Style, kinds: Kinds, option: Option, rng: Random) -> bool:
    added = sum(RANK[card] != RANK[option.move.card] for card in option.move.takes)
    catches_the_eye = style.point_love and _point_cards(kinds, option)
    if not added or option.kind in SWEEPERS or catches_the_eye:
        return True
    return rng.random() < (1 - style.overlooks) ** (added - 1)


def _point_cards(kinds: Kinds, option: Option) -> int:
    return sum(kinds.points[kinds.of[card]] > 0 for card in option.move.takes)


def _taste(style: Style, kinds: Kinds, option: Option) -> float:
    taste = style.basra_love * bool(option.basra) + style.point_love * _point_cards(kinds, option)
    taste -= style.hoarding * (option.kind in SWEEPERS)
    return taste * kinds.unit / 10 + style.card_love * kinds.card_worth * option.cards


def _by_next_reply(style: Style, view: Observation, options: Sequence[Option], rng: Random) -> list[float]:
    kinds, in_sight = kinds_of(view.rules.preset), {*view.hand, *view.floor}
    unseen = view.unseen() if style.remembers else [card for card in view.rules.fresh_deck() if card not in in_sight]
    replies, caution = Replies(view, unseen=unseen), 0 if rng.random() < style.haste else style.caution

    def value(option: Option) -> float:
        basras = replies.basras_after(option)
        is_a_trap = any(kinds.of[card] in basras for card in view.hand if card != option.move.card)
        fancy = style.trapping * is_a_trap - style.dread * bool(basras)
        return gain_of(view, option) - caution * replies.expected_worth(option) + fancy * kinds.unit / 10

    return list(map(value, options))


def _by_core(style: Style, view: Observation, options: Sequence[Option], rng: Random) -> list[float]:
    thought = think(view, reads_moves=style.sight is Sight.NETWORK)
    places = [thought.option_of(option.move) for option in options]
    if style.sight is Sight.PLAY_OUTS:
        thought.imagine(rng, style.deals)
        return [thought.play_out(place) for place in places]
    thought.aim_at(usual_aim(view))
    if view.is_open:
        return [thought.solve(place) for place in places]
    impressions = thought.impressions()
    return [impressions[place] for place in places]
