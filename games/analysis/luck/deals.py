"""The luck of each deal: the lead to expect after it, less the mean over the other ways it could have fallen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from math import hypot, sqrt
from random import Random
from statistics import fmean, variance
from typing import NamedTuple, TypedDict

from games.engine.basra import Basra
from games.engine.captures import sweeps
from games.engine.cards import Cards, in_order
from games.engine.rounds import Round, deal_hands

from .policies import POLICIES
from .tree import DealTree, Outcome

# How often the real deal is played out, and how many others are played out once each.
REAL_SAMPLES, OTHER_SAMPLES = 48, 48
# The play-outs are surer of themselves than they should be. Any fixed factor keeps the mean at zero.
SHRINKAGE = 0.9
# Added to every move's likelihood, so that one odd move does not rule a policy out.
SURPRISE = 0.02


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


def leads(points: Sequence[float]) -> list[float]:
    """Each side's points less the mean of the other sides'."""
    return [own - (sum(points) - own) / (len(points) - 1) for own in points]


def luck_of_deals(positions: Sequence[Basra], plies: range | None = None) -> list[DealLuck]:
    """For the deals of a replay's finished rounds, or only those dealt at these plies."""
    finished = len(positions[-1].finished_rounds)
    return [
        _luck_of_deal(positions, ply)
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


def _luck_of_deal(positions: Sequence[Basra], ply: int) -> DealLuck:
    game = positions[ply]
    # Each deal has dice of its own. Shared ones would give every match the same error, which would not average out.
    rng = Random(f"luck|{game.round.hands}|{game.round.floor}")
    habits = _policy_weights(positions[ply - len(game.round.plays) : ply + 1])

    def play_out(tree: DealTree) -> Outcome:
        return tree.play_out([rng.choices(POLICIES, weights)[0] for weights in habits], rng)

    tree, deals = DealTree(game), _other_deals(game, rng)
    real = [play_out(tree) for _ in range(REAL_SAMPLES)]
    others = [play_out(DealTree(next(deals))) for _ in range(OTHER_SAMPLES)]
    luck = _gain([each.points for each in real], [each.points for each in others])
    side = luck.index(max(luck))
    spread = [variance([leads(each.points)[side] for each in outcomes]) / len(outcomes) for outcomes in (real, others)]
    from_basras = _gain([each.basras for each in real], [each.basras for each in others])[side]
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


def _gain(real: list[Sequence[float]], others: list[Sequence[float]]) -> list[float]:
    means = [[fmean(side) for side in zip(*samples, strict=True)] for samples in (real, others)]
    return leads([SHRINKAGE * (own - usual) for own, usual in zip(*means, strict=True)])


def _policy_weights(so_far: Sequence[Basra]) -> list[list[float]]:
    """How well each policy fits each seat's moves in the round's earlier deals.

    The real deal and the others are played out alike, by what was known before either, so the mean stays at zero.
    """
    weights = [[policy.prior for policy in POLICIES] for _ in range(so_far[0].rules.players)]
    for game, play in zip(so_far, so_far[-1].round.plays, strict=False):
        if _is_just_dealt(game):
            tree = DealTree(game)
            node = tree.root
        if len(node.options) > 1:
            chosen = [option.kind for option in node.options].index(tree.floors.kind_of[play.card])
            for index, policy in enumerate(POLICIES):
                weights[play.seat][index] *= SURPRISE + tree.odds(node, policy)[chosen]
        node = tree.after(node, tree.floors.option(node.floor, play.card, play.takes))
    return weights


def _other_deals(game: Basra, rng: Random) -> Iterator[Basra]:
    rules, dealt = game.rules, game.round
    undealt = in_order(card for cards in (*dealt.hands, dealt.stock) for card in cards)
    pool = [card for card in undealt if card not in dealt.buried] if dealt.deal else list(rules.fresh_deck())
    buried = tuple(card for card in dealt.buried if card in undealt)
    while True:
        rng.shuffle(pool)
        if dealt.deal:
            hands, stock = deal_hands(rules, dealt.leader, (*pool, *buried))
            yield replace(game, round=replace(dealt, hands=hands, stock=stock))
        else:
            yield replace(game, round=Round.dealt(rules, dealt.number, tuple(pool)))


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
