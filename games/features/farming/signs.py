"""The signs of farming. Who played whom says which accounts to look at, and the cards decide. No address is read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from games.features.moderation.models import Proof, Sign

from .circles import MOSTLY, circles_around
from .findings import Finding, Suspicion
from .history import History, Played, matches_played
from .throwing import Cards

# The cards are read once a player has this many wins over some accounts, and has gained this much from them.
WINS, LEAST_GAIN = 8, 40
# An honest player leaves when behind. A sign is this many exits while not losing, in this share of the player's wins.
EXITS, SHARE_OF_WINS = 4, 1 / 4
# Or this many while the match was still open, by this many accounts that each make a habit of it.
OPEN_EXITS, HABITUAL_LEAVERS = 10, 3


def signs_of_farming(player_id: int, history: History, judged: Collection[int]) -> Iterator[tuple[Sign, Suspicion]]:
    """The `judged` matches say who the player's opponents are, but are no longer held against anyone."""
    unjudged = [played for played in history if played.match_id not in judged]
    chosen = _chosen(history)
    if sum(played.score > 0.5 for played in _against(unjudged, chosen)) < EXITS:
        return
    feeders = _feeders(history, chosen)
    if suspicion := _resignations(unjudged, chosen, feeders):
        yield Sign.RESIGNATIONS, suspicion
    givers = _givers(unjudged, chosen)
    # Two people who play only each other can never be ranked, so there is nothing to farm.
    if len(_meetings(history)) < 2 or not _is_worth_it(_against(unjudged, givers)):
        return
    cards, accused = Cards(player_id, history), set[int]()

    def judge(accounts: Collection[int]) -> Suspicion | None:
        matches = _against(unjudged, accounts)
        findings = cards.findings(accounts, matches) if _is_worth_it(matches) else []
        return _suspicion(accounts, matches, findings) if findings else None

    if suspicion := judge(feeders):
        accused |= feeders
        yield Sign.NEW_ACCOUNTS, suspicion
    # If the only opponents in a circle are feeders, that is the first sign and not this one.
    circles = [circle for circle in circles_around(player_id, givers) if circle & (chosen - feeders)]
    # Several small rings may add up to what none of them is alone.
    for suspects in (filter(judge, circles), circles):
        if suspicion := judge(members := set[int]().union(*suspects)):
            accused |= members
            yield Sign.RING, suspicion
            break
    if suspicion := judge({one for one in givers if one not in accused and cards.loses_badly(one)}):
        yield Sign.THROWN, suspicion


def _resignations(history: History, chosen: set[int], feeders: set[int]) -> Suspicion | None:
    wins = [played for played in history if played.gain > 0]
    beaten, level = _meetings(wins), Counter(one for played in wins for one in played.left_level)
    # One exit says nothing, unless the account has done little else.
    leavers = {one for one in chosen if level[one] >= SHARE_OF_WINS * beaten[one] and level[one] + (one in feeders) > 1}
    exits = [played for played in wins if played.left_level & leavers]
    if len(exits) < max(EXITS, SHARE_OF_WINS * len(_against(wins, leavers | feeders))):
        left = Counter(one for played in wins for one in played.left_open)
        leavers = {one for one in chosen if left[one] >= max(2, MOSTLY * beaten[one])}
        exits = [played for played in wins if played.left_open & leavers]
        if len(exits) < OPEN_EXITS or len(leavers) < HABITUAL_LEAVERS:
            return None
    exits.sort(key=lambda played: not played.left_level & leavers)
    figures = {
        "wins": len(_against(wins, leavers)),
        "exits": sum(bool(played.left_open & leavers) for played in wins),
        "level": sum(bool(played.left_level & leavers) for played in wins),
    }
    seats = [(played.match_id, min(played.left_open & leavers)) for played in exits]
    return _suspicion(leavers, _against(history, leavers), [Finding(Proof.GAVE_UP, figures, seats)])


def _meetings(history: History) -> Counter[int]:
    return Counter(opponent for played in history for opponent in played.opponents)


def _chosen(history: History) -> set[int]:
    """The opponents whom the player may have chosen: all but those whom quick match brought once."""
    invited = {opponent for played in history if not played.was_paired for opponent in played.opponents}
    return invited | {opponent for opponent, count in _meetings(history).items() if count > 1}


def _feeders(history: History, opponents: Collection[int]) -> set[int]:
    """Those who have played few rated matches in their lives except against this player."""
    meetings = _meetings(history)
    return {one for one, total in matches_played(opponents).items() if meetings[one] >= MOSTLY * total}


def _givers(history: History, opponents: Collection[int]) -> list[int]:
    """Those from whom the player has gained, the most first."""
    gains = defaultdict[int, float](float)
    for played in history:
        for opponent in played.opponents:
            gains[opponent] += played.gain
    return sorted((one for one in opponents if gains[one] > 0), key=lambda one: (-gains[one], one))


def _against(history: History, accounts: Collection[int]) -> list[Played]:
    return [played for played in history if not played.opponents.isdisjoint(accounts)]


def _is_worth_it(matches: History) -> bool:
    return sum(played.score for played in matches) >= WINS and sum(played.gain for played in matches) >= LEAST_GAIN


def _suspicion(accounts: Collection[int], matches: History, findings: list[Finding]) -> Suspicion:
    gain = sum(played.gain for played in matches)
    return Suspicion(sorted(accounts), [played.match_id for played in matches], gain, findings)
