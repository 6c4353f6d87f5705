"""The three signs of farming. They rest only on who played whom and how it ended, never on addresses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from typing import Any

from games.features.moderation.models import Sign

from .circles import MOSTLY, circles_around
from .history import Played, matches_played

# The best player of a family also gains from accounts that play nobody else, but Basra has too much luck for them to
# win every time. So a record is one-sided only with this many wins, and this many more for each loss.
WINS = 10
WINS_A_LOSS = 5
LEAST_GAIN = 75
# Early exits count from an opponent who makes them in this share of their meetings with the player.
HABIT = 2 / 3
EARLY_EXITS = 4

History = Sequence[Played]
Evidence = dict[str, Any]


def new_accounts(player_id: int, history: History) -> Evidence | None:
    feeders = _feeders(history, _regulars(history))
    return _evidence(history, feeders) if _is_farmed(history, feeders) else None


def resignations(player_id: int, history: History) -> Evidence | None:
    exits = [played for played in history if played.left_early and played.gain > 0]
    if len(exits) < EARLY_EXITS:
        return None
    meetings, left = _meetings(history), Counter(one for played in exits for one in played.left_early)
    habitual = {one for one, count in left.items() if count >= HABIT * meetings[one]}
    # One exit says nothing, unless the account has done little else.
    leavers = {one for one in habitual if left[one] > 1} | _feeders(history, habitual & _regulars(history))
    exits = [played for played in exits if played.left_early & leavers]
    return _evidence(exits, leavers) if len(exits) >= EARLY_EXITS else None


def ring(player_id: int, history: History) -> Evidence | None:
    gains = defaultdict[int, float](float)
    for played in history:
        for opponent in played.opponents:
            gains[opponent] += played.gain
    givers = sorted((one for one in _regulars(history) if gains[one] > 0), key=lambda one: (-gains[one], one))
    # Most players stop here, before any opponent's history is read.
    wins = sum(played.score for played in _against(history, givers))
    if wins < WINS or sum(gains[one] for one in givers) < LEAST_GAIN:
        return None
    # If the only opponents in a circle are feeders, that is the first sign and not this one.
    others = gains.keys() - _feeders(history, givers)
    circles = [circle for circle in circles_around(player_id, givers) if circle & others]
    members = {one for circle in circles if _is_one_sided(_against(history, circle)) for one in circle}
    # Several small rings may add up to what none of them is alone.
    for suspects in (members, {one for circle in circles for one in circle}):
        if _is_farmed(history, suspects):
            return _evidence(history, suspects)
    return None


SIGNS: dict[Sign, Callable[[int, History], Evidence | None]] = {
    Sign.NEW_ACCOUNTS: new_accounts,
    Sign.RESIGNATIONS: resignations,
    Sign.RING: ring,
}


def is_enough(sign: Sign, matches: History) -> bool:
    """Whether this part of a sign's evidence would be a sign without the rest."""
    return len(matches) >= EARLY_EXITS if sign == Sign.RESIGNATIONS else _is_one_sided(matches)


def _meetings(history: History) -> Counter[int]:
    return Counter(opponent for played in history for opponent in played.opponents)


def _regulars(history: History) -> set[int]:
    """The opponents whom the player may have chosen: all but those whom quick match brought once."""
    chosen = {opponent for played in history if not played.was_paired for opponent in played.opponents}
    return chosen | {opponent for opponent, count in _meetings(history).items() if count > 1}


def _feeders(history: History, opponents: Collection[int]) -> set[int]:
    """Those who have played few rated matches in their lives except against this player."""
    meetings = _meetings(history)
    return {one for one, total in matches_played(opponents).items() if meetings[one] >= MOSTLY * total}


def _against(history: History, accounts: Collection[int]) -> list[Played]:
    return [played for played in history if not played.opponents.isdisjoint(accounts)]


def _is_one_sided(matches: History) -> bool:
    wins = sum(played.score for played in matches)
    return wins >= WINS + WINS_A_LOSS * (len(matches) - wins)


def _is_farmed(history: History, accounts: Collection[int]) -> bool:
    """Whether a one-sided record against these accounts brought most of the player's gain."""
    matches = _against(history, accounts)
    gain, total = sum(played.gain for played in matches), sum(played.gain for played in history)
    # Two people who play only each other can never be ranked, so there is nothing to farm.
    return len(_meetings(history)) > 1 and _is_one_sided(matches) and gain >= max(LEAST_GAIN, total / 2)


def _evidence(history: History, accounts: Collection[int]) -> Evidence:
    matches = _against(history, accounts)
    return {
        "accounts": sorted(accounts),
        "matches": [played.match_id for played in matches],
        "gain": round(sum(played.gain for played in matches)),
    }
