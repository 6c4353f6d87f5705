"""From the points that a round is heading for to the chance of winning the match."""

from collections.abc import Sequence
from math import exp, hypot, sqrt

from games.engine.rules import Rules

from .model import Forecast, logistic
from .position import Position

# Roughly, between bots: the points of all sides in a round, and the spread of a lead apart from most cards.
ROUND_SHAPE = {
    "classic": (54, 13),
    "count": (61, 16),
    "tally": (225, 45),
    "halves": (355, 80),
    "egyptian": (57, 15),
    "yemeni": (56, 15),
    "jordanian": (59, 18),
    "lebanese": (23, 11),
    "palestinian": (32, 17),
}
# A logistic curve this much steeper than its spread is close to a normal one.
_STEEPNESS = 1.7


def win_chance(rules: Rules, totals: Sequence[float], side: int, doubt: float) -> float:
    """The side's chance, if the round ends near these totals, with a spread of `doubt` in any lead."""
    pace, spread = ROUND_SHAPE[rules.preset.name]
    doubt, to_go = max(doubt, 0.05), rules.target - max(totals)
    goes_on = logistic(_STEEPNESS * (to_go - 0.5) / (0.6 * doubt)) if rules.target else 0.0
    rounds = max(1, 0.5 + to_go * rules.sides / (1.2 * pace))
    later = hypot(doubt, sqrt(rounds) * hypot(spread, rules.preset.most_cards * sqrt(2 / rules.sides)))
    return (1 - goes_on) * _ahead(totals, side, doubt) + goes_on * _ahead(totals, side, later)


def _ahead(totals: Sequence[float], side: int, spread: float) -> float:
    ours, slope = totals[side], _STEEPNESS / spread
    return 1 / sum([exp(min(50, (total - ours) * slope)) for total in totals])


def forecast_lead(position: Position, forecast: Forecast) -> float:
    """The lead over the mean of the other sides that the round is expected to end with."""
    rivals, ours = len(position.points) - 1, position.points[position.side]
    most = forecast.most_ours - forecast.most_theirs / rivals
    return ours - (sum(position.points) - ours) / rivals + forecast.ours - forecast.theirs + position.stake * most


def forecast_totals(position: Position, forecast: Forecast) -> list[float]:
    """The points that each side is expected to end the round with."""
    totals, shares = _before_most_cards(position, forecast), _most_cards_chances(position, forecast)
    return [total + position.stake * share for total, share in zip(totals, shares, strict=True)]


def _before_most_cards(position: Position, forecast: Forecast) -> list[float]:
    totals = [points + forecast.theirs for points in position.points]
    totals[position.side] = position.points[position.side] + forecast.ours
    return totals


def _most_cards_chances(position: Position, forecast: Forecast) -> list[float]:
    # Among several rivals, each card in hand raises the odds of being the one with most.
    odds = [0 if rival == position.side else 1.4**cards for rival, cards in enumerate(position.cards)]
    shares = [forecast.most_theirs * each / sum(odds) for each in odds]
    shares[position.side] = forecast.most_ours
    return shares


def forecast_chance(position: Position, forecast: Forecast, side: int) -> float:
    """A side's chance of the match, over each way that most cards may go."""
    rules, totals = position.rules, _before_most_cards(position, forecast)
    doubt = ROUND_SHAPE[rules.preset.name][1] * sqrt(position.cards_to_play / 48)
    if not position.stake:
        return win_chance(rules, totals, side, doubt)

    shares = _most_cards_chances(position, forecast)
    tie = max(0, 1 - sum(shares))
    chance = tie * win_chance(rules, totals, side, doubt)
    for winner, share in enumerate(shares):
        with_most = [*totals]
        with_most[winner] += position.stake
        chance += share * win_chance(rules, with_most, side, doubt)
    return chance / (tie + sum(shares))


def duel_chance(position: Position, ours: int, theirs: int, card_lead: int) -> float:
    """Our chance once a duel's round has ended so: exact if that ends the match."""
    rules = position.rules
    if max(ours, theirs) < rules.target:
        return win_chance(rules, (ours, theirs), 0, 0)
    margin = ours - theirs
    if not margin and rules.preset.house:
        margin = card_lead + position.banked_cards[position.seat] - position.banked_cards[1 - position.seat]
    return 0.5 if not margin else float(margin > 0)
