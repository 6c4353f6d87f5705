"""The sign of a player who takes their moves from the site's strongest bot."""

from collections.abc import Collection
from typing import NamedTuple

from games.analysis.level.choices import Evidence
from games.extension import evidence_of
from games.features.moderation.models import Proof

from .findings import Finding, Suspicion
from .history import History

# Runs of this many of the latest matches are looked at, so that honest matches beforehand hide nothing.
MOST_MATCHES = 30


class Limit(NamedTuple):
    """A run of at least this many choices is a sign if it loses under these shares of what `medium` would have lost."""

    choices: int
    before_last_deals: float
    in_all: float

    def is_passed_by(self, sums: Evidence) -> bool:
        is_close = sums.shared + sums.excess < self.before_last_deals * sums.usual
        return sums.choices >= self.choices and is_close and _lost(sums) < self.in_all * _usual(sums)


# For duels, and for larger tables, whose last deal cannot be solved. They lie between what `expert` loses and what the
# strongest simulated honest players do.
LIMITS = {True: Limit(350, 0.065, 0.065), False: Limit(220, 0.09, 0.15)}


def copying(player_id: int, history: History, judged: Collection[int]) -> Suspicion | None:
    gains = {played.match_id: played.gain for played in history[-MOST_MATCHES:] if played.match_id not in judged}
    graded = evidence_of([player_id], gains).get(player_id, [])
    for is_duel, limit in LIMITS.items():
        run, sums, found = dict[int, Evidence](), Evidence(), None
        for match in reversed([match for match in graded if match.rounds[0].is_duel == is_duel]):
            run[match.match_id] = Evidence.total(played.evidence for played in match.rounds)
            sums = Evidence.total([sums, run[match.match_id]])
            if limit.is_passed_by(sums):
                found = sorted(run), sums
        if found:
            matches, sums = found
            figures = {"choices": sums.choices, "lost": round(_lost(sums)), "usual": round(_usual(sums))}
            clearest = sorted(matches, key=lambda match_id: _lost(run[match_id]) - _usual(run[match_id]))
            finding = Finding(Proof.LIKE_THE_BOT, figures, [(match_id, player_id) for match_id in clearest])
            return Suspicion([], matches, sum(gains[match_id] for match_id in matches), [finding])
    return None


def _lost(sums: Evidence) -> float:
    return sums.shared + sums.excess + sums.last_shared + sums.last_excess


def _usual(sums: Evidence) -> float:
    return sums.usual + sums.last_usual
