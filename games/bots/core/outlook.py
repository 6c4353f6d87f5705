"""From a forecast or a round's result to the lead, and to the chance of winning the match."""

from math import inf, sqrt

from .arithmetic import exp, logistic, power
from .compiling import Record, compiled, layout
from .features import put_move
from .networks import run
from .rounds import card_lead, side_of
from .tables import MOST_SEATS

# A logistic curve this much steeper than its spread is close to a normal one.
_STEEPNESS = 1.7

OUTLOOK = layout(
    # A value is the lead in points times the first of these, plus the chance of the match less a half times the second.
    lead_worth="f8",
    match_worth="f8",
    # For each side: its points at the end of the round apart from most cards, and its chance of that prize.
    totals=("f8", MOST_SEATS),
    most_cards=("f8", MOST_SEATS),
)


@compiled
def _highest(table: Record, totals: Record, leaving_out: int) -> float:
    highest = -inf
    for side in range(table.sides):
        if side != leaving_out:
            highest = max(highest, totals[side])
    return highest


@compiled
def _ahead(table: Record, totals: Record, side: int, spread: float) -> float:
    odds, slope = 1.0, _STEEPNESS / spread
    for other in range(table.sides):
        if other != side:
            odds += exp((totals[other] - totals[side]) * slope)
    return 1 / odds


@compiled
def _win_chance(table: Record, totals: Record, side: int, doubt: float) -> float:
    """The side's chance, if the round ends near these totals, with a spread of `doubt` in any lead."""
    to_go = table.target - _highest(table, totals, -1)
    rounds = max(1.0, 0.5 + to_go * table.sides / (1.2 * table.pace))
    a_round = table.spread * table.spread + table.most_cards * table.most_cards * 2 / table.sides
    later = _ahead(table, totals, side, sqrt(doubt * doubt + rounds * a_round))
    if to_go > 4 * doubt:
        return later
    goes_on = logistic(_STEEPNESS * (to_go - 0.5) / (0.6 * doubt)) if table.target else 0.0
    return (1 - goes_on) * _ahead(table, totals, side, doubt) + goes_on * later


@compiled
def forecast(
    table: Record, position: Record, guesses: Record, network: Record, option: Record, outlook: Record
) -> None:
    """Fill in the outlook after this move. Call `begin_forecast` first."""
    put_move(table, position, guesses, network, option)
    run(network)
    outputs, ours, odds = network.outputs, side_of(table, position.seat), 0.0
    for side in range(table.sides):
        to_come = table.unit * (outputs[1] + (0.5 if side == ours else -0.5) * outputs[0])
        outlook.totals[side] = position.points[side] + option.points * (side == ours) + to_come
        # Among several rivals, each card won raises the odds of being the one with most.
        outlook.most_cards[side] = (side != ours) * (power(1.4, position.cards[side]) if table.sides > 2 else 1.0)
        odds += outlook.most_cards[side]
    theirs = logistic(outputs[3] + 0.0) / odds
    for side in range(table.sides):
        outlook.most_cards[side] *= theirs
    outlook.most_cards[ours] = logistic(outputs[2] + 0.0)


@compiled
def write_result(table: Record, position: Record, outlook: Record) -> None:
    """Fill in the outlook of a round that is over."""
    for side in range(table.sides):
        outlook.totals[side] = position.points[side]
        outlook.most_cards[side] = card_lead(table, position.cards, side) > 0


@compiled
def expected_lead(table: Record, outlook: Record, side: int) -> float:
    """Over the mean of the other sides."""
    lead = 0.0
    for each in range(table.sides):
        total = outlook.totals[each] + table.stake * outlook.most_cards[each]
        lead += total if each == side else -total / (table.sides - 1)
    return lead


@compiled
def forecast_chance(table: Record, position: Record, outlook: Record, side: int) -> float:
    """A side's chance of the match, over each way that most cards may go."""
    totals, doubt = outlook.totals, table.spread * sqrt(position.to_play / 48)
    chance = decided = 0.0
    for winner in range(table.sides if table.stake else 0):
        total = totals[winner]
        totals[winner] += table.stake
        chance += outlook.most_cards[winner] * _win_chance(table, totals, side, doubt)
        totals[winner] = total
        decided += outlook.most_cards[winner]
    if decided >= 1:
        return chance / decided
    return chance + (1 - decided) * _win_chance(table, totals, side, doubt)


@compiled
def forecast_value(table: Record, position: Record, outlook: Record) -> float:
    """To the seat to play."""
    side = side_of(table, position.seat)
    value = outlook.lead_worth * expected_lead(table, outlook, side)
    if outlook.match_worth:
        value += outlook.match_worth * (forecast_chance(table, position, outlook, side) - 0.5)
    return value


@compiled
def final_chance(table: Record, totals: Record, side: int, cards_ahead: int) -> float:
    """Once a round has ended with these totals: exact if that ends the match."""
    if _highest(table, totals, -1) < table.target:
        return _win_chance(table, totals, side, 0.0)
    margin = totals[side] - _highest(table, totals, side)
    if not margin and table.house:
        margin = cards_ahead
    return 1.0 * (margin > 0) if margin else 0.5


@compiled
def final_value(table: Record, position: Record, outlook: Record, side: int) -> float:
    """To this side, of a round that is over."""
    write_result(table, position, outlook)
    lead = expected_lead(table, outlook, side)
    for each in range(table.sides):
        outlook.totals[each] += table.stake * outlook.most_cards[each]
    cards = card_lead(table, position.cards, side) + card_lead(table, table.banked_cards, side)
    return outlook.lead_worth * lead + outlook.match_worth * (final_chance(table, outlook.totals, side, cards) - 0.5)
