"""The luck of each deal: the lead to expect after it, less the mean over the other ways it could have fallen."""

from collections.abc import Sequence
from enum import StrEnum
from math import hypot, sqrt
from random import Random
from typing import NamedTuple, TypedDict

from games.bots.readiness import load_core
from games.engine.basra import Basra
from games.engine.captures import sweeps
from games.engine.cards import Cards, in_order

# How often the real deal is played out, and how many others are played out once each.
REAL_SAMPLES, OTHER_SAMPLES = 96, 96
# The play-outs are surer of themselves than they should be. Any fixed factor keeps the mean at zero.
SHRINKAGE = 0.9


class Cause(StrEnum):
    """What stood out in the luckiest side's cards. The codes are stored."""

    SWEEPERS = "sweepers"
    BASRA = "basra"
    LAST_DEAL = "last_deal"
    FIT = "fit"


class DealLuck(TypedDict):
    # The position just after the deal. Rounds and deals are counted from 0.
    ply: int
    round: int
    deal: int
    # One for each side, adding up to 0.
    luck: list[float]
    # The standard error of the luckiest side's figure, from sampling alone.
    error: float
    cause: str
    # The luckiest side's cards that the cause is about.
    cards: list[str]


class MatchLuck(NamedTuple):
    """Over the finished rounds, with one entry a side."""

    lead: list[float]
    luck: list[float]
    error: float

    @property
    def roughness(self) -> int:
        """Two standard errors of sampling. The model of the players adds an error that cannot be measured."""
        return max(1, round(2 * self.error))


def clear_luck(luck: float, roughness: float) -> int:
    """The figure that may be shown: 0 unless the luck is larger than its error."""
    return round(luck) if abs(round(luck)) > roughness else 0


def leads(points: Sequence[float]) -> list[float]:
    """Each side's points less the mean of the other sides'."""
    return [own - (sum(points) - own) / (len(points) - 1) for own in points]


def luck_of_deals(positions: Sequence[Basra], plies: range | None = None) -> list[DealLuck]:
    """For the deals of a replay's finished rounds, or only those dealt at these plies."""
    finished = len(positions[-1].finished_rounds)
    return [
        _luck_of_deal(positions[ply])
        for ply in (range(len(positions)) if plies is None else plies)
        if _is_just_dealt(positions[ply]) and positions[ply].round.number < finished
    ]


def total_luck(banked_points: Sequence[int], deals: Sequence[DealLuck]) -> MatchLuck:
    luck = [sum(deal["luck"][side] for deal in deals) for side in range(len(banked_points))]
    # Adding 0.0 turns -0.0 into 0.0.
    return MatchLuck(
        [round(lead, 2) + 0.0 for lead in leads(banked_points)],
        [round(each, 2) + 0.0 for each in luck],
        hypot(*(deal["error"] for deal in deals)),
    )


def _is_just_dealt(game: Basra) -> bool:
    return not game.round.plays or game.round.plays[-1].deal != game.round.deal


def _luck_of_deal(game: Basra) -> DealLuck:
    load_core()
    from games.bots.thinking import play_deals

    # Each deal has dice of its own. Shared ones would give every match the same error, which would not average out.
    rng = Random(f"luck|{game.round.hands}|{game.round.floor}")
    real, others = play_deals(game.observe(None), game.round.hands, rng, REAL_SAMPLES, OTHER_SAMPLES)
    luck = leads((SHRINKAGE * (real.points.mean(0) - others.points.mean(0))).tolist())
    side = luck.index(max(luck))
    to_lead = leads([each == side for each in range(game.rules.sides)])
    spread = [(each.points @ to_lead).var(ddof=1) / len(each.points) for each in (real, others)]
    from_basras = SHRINKAGE * (real.basras.mean(0) - others.basras.mean(0)) @ to_lead
    cause, cards = _cause(game, side, basras_matter=from_basras > luck[side] / 2)
    return DealLuck(
        ply=game.ply,
        round=game.round.number,
        deal=game.round.deal,
        luck=[round(each, 2) for each in luck],
        error=round(SHRINKAGE * sqrt(sum(spread)), 2),
        cause=cause.value,
        cards=list(cards),
    )


def _cause(game: Basra, side: int, basras_matter: bool) -> tuple[Cause, Cards]:
    rules, hands = game.rules, game.round.hands
    held = [in_order(card for seat in rules.seats_of(each) for card in hands[seat]) for each in range(rules.sides)]
    sweepers = [tuple(card for card in cards if sweeps(rules.preset, card)) for cards in held]
    ahead = leads([len(cards) for cards in sweepers])[side]
    if ahead >= 2 or (ahead >= 1 and not basras_matter):
        return Cause.SWEEPERS, sweepers[side]
    if basras_matter:
        return Cause.BASRA, held[side]
    return Cause.FIT if game.round.stock else Cause.LAST_DEAL, held[side]
