"""Whether the cards say that a player's wins over some accounts were given away.

A player's *waste* is what they lost beyond `medium`'s moves, as a share of what moves picked at random would have.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from math import hypot, sqrt
from typing import NamedTuple

from games.analysis.level.choices import Evidence
from games.extension import PlayedMatch, evidence_of, latest_matches, level_from
from games.features.moderation.models import Proof

from .circles import MOST_ACCOUNTS
from .findings import Finding
from .history import History

# The standard error of a waste near 1, over one choice.
NOISE = 1.8
# Each limit below must be passed by this many standard errors. People have bad days, so playing worse than usual needs
# more. One account needs fewer to be counted with others.
ERRORS, ERRORS_IF_WORSE, ERRORS_TO_COUNT = 2, 3, 1.5
# The weakest honest players average less: a beginner wastes about 0.6.
NOT_TRYING = 0.78
# Anyone plays somewhat worse in the matches that they lose: by this factor, and this much more.
LOSING_FACTOR, LOSING_EXTRA = 1.2, 0.05
# Nobody is compared with fewer of their own choices than about one match has.
LEAST_CHOICES = 40
# Rating points. Beating weak newcomers, who all start at 1500, lifts an honest rating too.
ABOVE_LEVEL = 250

# A person's sums in each match, by its id.
ByMatch = Mapping[int, Evidence]


class Waste(NamedTuple):
    share: float
    error: float
    choices: int
    # The points that random moves would have wasted.
    room: float

    @classmethod
    def of(cls, parts: Iterable[Evidence]) -> "Waste":
        sums = Evidence.total(parts)
        room = sums.room + sums.last_room
        share = (sums.excess + sums.last_excess) / room if room else 0
        return cls(share, NOISE * sqrt(max(share, 0.1) / max(sums.choices, 1)), sums.choices, room)


class Cards:
    """The evidence around one player, each part read when it is first needed."""

    def __init__(self, player_id: int, history: History) -> None:
        self.player_id, self.history = player_id, history
        self._latest: dict[int, list[PlayedMatch]] = {}

    def findings(self, accounts: Collection[int], matches: History) -> list[Finding]:
        won = {played.match_id for played in matches if played.score > 0.5}
        thrown = {one: self._in(one, won & self._met(one)) for one in accounts}
        own = {self.player_id: self._in(self.player_id, {played.match_id for played in matches} - won)}
        found = (
            _not_trying(thrown),
            self._worse(Proof.WORSE, thrown),
            self._worse(Proof.OWN_LOSSES, own),
            self._above_level(thrown, matches),
        )
        return [finding for finding in found if finding]

    def loses_badly(self, account: int) -> bool:
        """Whether this one account's losses to the player look worse than its other matches."""
        won = {played.match_id for played in self.history if played.score > 0.5 and account in played.opponents}
        return len(won) > 1 and bool(self._worse(Proof.WORSE, {account: self._in(account, won)}, ERRORS_TO_COUNT))

    @cached_property
    def _at_own_tables(self) -> dict[int, ByMatch]:
        found = evidence_of(match_ids=[played.match_id for played in self.history])
        return {user_id: _by_match(matches) for user_id, matches in found.items()}

    def _met(self, account: int) -> set[int]:
        return {played.match_id for played in self.history if account in played.opponents}

    def _in(self, user_id: int, match_ids: Collection[int]) -> ByMatch:
        return {pk: sums for pk, sums in self._at_own_tables.get(user_id, {}).items() if pk in match_ids}

    def _latest_of(self, user_id: int) -> list[PlayedMatch]:
        if user_id not in self._latest and (len(self._latest) < MOST_ACCOUNTS or user_id == self.player_id):
            self._latest[user_id] = latest_matches(user_id)
        return self._latest.get(user_id, [])

    def _worse(self, proof: Proof, losses: Mapping[int, ByMatch], errors: float = ERRORS_IF_WORSE) -> Finding | None:
        """Compares each person's losses with all their other matches, and then adds the people up."""
        pairs = {}
        for user_id, lost in losses.items():
            if (here := Waste.of(lost.values())).room:
                rest = _by_match(self._latest_of(user_id))
                if (usual := Waste.of(rest[pk] for pk in rest if pk not in lost)).choices >= LEAST_CHOICES:
                    pairs[user_id] = here, usual
        if not (room := sum(here.room for here, _ in pairs.values())):
            return None
        share = sum(here.share * here.room for here, _ in pairs.values()) / room
        expected = sum(usual.share * here.room for here, usual in pairs.values()) / room
        error = hypot(*(hypot(here.error, usual.error) * here.room for here, usual in pairs.values())) / room
        if share - errors * error < LOSING_FACTOR * expected + LOSING_EXTRA:
            return None
        choices = sum(here.choices for here, _ in pairs.values())
        figures = {"choices": choices, "waste": round(100 * share), "usual": round(100 * expected)}
        return Finding(proof, figures, _worst_first({user_id: losses[user_id] for user_id in pairs}))

    def _above_level(self, thrown: Mapping[int, ByMatch], matches: History) -> Finding | None:
        rating, level = self.history[-1].rating, level_from(self._latest_of(self.player_id))
        if not level or (gap := rating - level.level - ERRORS * level.error) < ABOVE_LEVEL:
            return None
        # Otherwise the gap is not these accounts' doing.
        if sum(played.gain for played in matches) < gap / 2:
            return None
        figures = {"rating": round(rating), "level": round(level.level), "error": round(level.error)}
        return Finding(Proof.ABOVE_LEVEL, figures, _worst_first(thrown))


def _by_match(matches: Iterable[PlayedMatch]) -> ByMatch:
    return {match.match_id: Evidence.total(played.evidence for played in match.rounds) for match in matches}


def _not_trying(thrown: Mapping[int, ByMatch]) -> Finding | None:
    waste = Waste.of(sums for lost in thrown.values() for sums in lost.values())
    if waste.share - ERRORS * waste.error < NOT_TRYING:
        return None
    return Finding(
        Proof.NOT_TRYING, {"choices": waste.choices, "waste": round(100 * waste.share)}, _worst_first(thrown)
    )


def _worst_first(losses: Mapping[int, ByMatch]) -> list[tuple[int, int]]:
    wasted = {(pk, one): sums.excess + sums.last_excess for one, lost in losses.items() for pk, sums in lost.items()}
    return sorted(wasted, key=lambda seat: (-wasted[seat], seat))
