"""What the cards say against a player. The desk has the words for each kind."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from games.analysis.level.choices import Choice
from games.extension import course_of, own_choices
from games.features.moderation.models import Proof
from games.models import Analysis, Seat

MOVES_LINKED = 5


class Finding(NamedTuple):
    proof: Proof
    figures: dict[str, int]
    # Where it shows, the clearest first: a match's id, and the id of the person whose moves to look at.
    seats: Sequence[tuple[int, int]]

    def stored(self) -> dict[str, Any]:
        moves = (self._move(*seat) for seat in self.seats[:MOVES_LINKED])
        return {"proof": self.proof.value, **self.figures, "moves": [move for move in moves if move]}

    def _move(self, match_id: int, user_id: int) -> dict[str, int] | None:
        """The seat's most telling move. None if its grades are not there."""
        seat = Seat.objects.get(match=match_id, user=user_id)
        if self.proof == Proof.GAVE_UP:
            return {"match": match_id, "player": user_id, "ply": seat.left_ply or 0}
        analysis = Analysis.objects.select_related("match").defer("summary").filter(match=match_id).first()
        if not (analysis and analysis.match and analysis.choices_until == analysis.moves):
            return None
        course = course_of(analysis.match)
        choices = own_choices(analysis, course)
        points = {ply: self._points(one) for ply, one in choices.items() if course.timeline.mover(ply) == seat.index}
        ply = max(points, key=points.__getitem__, default=None)
        return {"match": match_id, "player": user_id, "ply": ply} if ply and points[ply] > 0 else None

    def _points(self, choice: Choice) -> float:
        """How much better than `medium` a copier did, or how much worse anyone else."""
        return choice.usual - choice.loss if self.proof == Proof.LIKE_THE_BOT else choice.loss - choice.usual


class Suspicion(NamedTuple):
    """A sign that the cards bear out."""

    accounts: list[int]
    matches: list[int]
    gain: float
    findings: list[Finding]

    def stored(self) -> dict[str, Any]:
        """As a case holds it."""
        findings = [finding.stored() for finding in self.findings]
        return {"accounts": self.accounts, "matches": self.matches, "gain": round(self.gain), "findings": findings}
