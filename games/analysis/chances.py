"""Each side's chance of winning after each move, and the match's turning points."""

from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean

from games.bots.plans import MATCH
from games.bots.readiness import think
from games.engine.basra import Basra
from games.engine.moves import Move
from games.engine.observation import Observation

from .grades import Grade, Verdict

# One for each side, from 0 to 1, adding up to 1.
Chances = tuple[float, ...]

SMALLEST_SWING = 0.03
# A side with this chance has as good as won.
DECIDED = 0.9
# The forecast assumes expert play. A lead is less safe between weaker players, so odds are raised to this power.
_CONFIDENCE = 0.75


def chances(view: Observation, move: Move | None = None) -> tuple[Chances, Chances]:
    """As the seat to play sees them: after its best move, and after the given legal move, if there is one."""
    thought = think(view)
    played = [thought.option_of(move)] if move else []
    if view.is_open:
        thought.aim_at(MATCH)
        ours = [0.5 + thought.solve(option) for option in range(len(thought.moves))]
        best_and_played = [max(ours), *(ours[option] for option in played)]
        seen = [[1 - chance, chance] if view.seat else [chance, 1 - chance] for chance in best_and_played]
    else:
        leads = thought.impressions()
        seen = [thought.chances(option) for option in (leads.index(max(leads)), *played)]
    return _tempered(seen[0]), _tempered(seen[-1])


def _tempered(forecast: list[float]) -> Chances:
    odds = [max(0.0, chance) ** _CONFIDENCE for chance in forecast]
    return tuple(each / sum(odds) for each in odds)


def match_chances(positions: Sequence[Basra]) -> list[Chances]:
    """The chart: chances for each of a replay's positions, to three decimals.

    Each point averages the estimates of the player who just moved and the player to move. Otherwise the line
    would zigzag, because they know different cards. The last point is the result if the match was played to
    its end, or the chances at that moment if it ended because a player left.
    """
    chart: list[Chances] = []
    movers: list[Chances] = []
    for game, after in zip_longest(positions, positions[1:]):
        if game.finished:
            standings = game.standings()
            views = [tuple((each == max(standings)) / standings.count(max(standings)) for each in standings)]
        elif game.turn is None:
            views = movers
        else:
            before_move, after_move = chances(game.observe(game.turn), after.last_move if after else None)
            views, movers = [before_move, *movers], [after_move]
        chart.append(tuple(round(fmean(side), 3) for side in zip(*views, strict=True)))
    return chart


def turning_points(
    chart: Sequence[Sequence[float]], grades: Sequence[Grade | None], sides: Sequence[int], most: int = 6
) -> list[int]:
    """The costliest mistakes that lowered their side's chance while the match was still open, in order of play.

    A swing alone is not enough: the chart also moves with each deal, and with each card that a player learns of.
    `grades` has one entry a move, with None for a move that should not be blamed, such as a timeout.
    `sides` has the side that made each move. A result `ply` is `grades[ply]`, which leads on from `chart[ply]`.
    """
    costs = {}
    for ply, grade in enumerate(grades):
        if grade is None or not _may_turn_a_match(grade):
            continue
        before, after = chart[ply][sides[ply]], chart[ply + 1][sides[ply]]
        fall = round(before - after, 3)
        if before > 1 - DECIDED and after < DECIDED and fall >= SMALLEST_SWING:
            costs[ply] = fall * grade.severity
    return sorted(sorted(costs, key=lambda ply: -costs[ply])[:most])


def _may_turn_a_match(grade: Grade) -> bool:
    # In a solved ending even a small loss is certain, and one point can decide the match.
    return grade.is_fault and (grade.verdict is not Verdict.INACCURACY or not grade.error)
