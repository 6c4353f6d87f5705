"""How a match went, in a form that a worker can be sent. It imports no Django."""

from typing import NamedTuple

from games.engine.places import Leaver, is_played_out, places_after
from games.engine.record import bot_seats
from games.engine.shuffle import Shuffle

from .timeline import Timeline

# For each `Author`, and for a hinted move. They are stored, so a letter must keep its meaning.
LETTERS = {"person": "p", "timeout": "t", "bot": "b", "owed": "o", "hint": "h"}
_AUTHORS = {letter: author for author, letter in LETTERS.items()}


class Course(NamedTuple):
    """The match may have been played here, or uploaded."""

    timeline: Timeline
    # A letter for each move.
    authors: str
    bots: frozenset[int]
    shuffle: Shuffle | None
    left: tuple[Leaver, ...]
    # Only an upload has names of its own.
    names: tuple[str, ...] | None = None
    was_aborted: bool = False
    has_unmarked_hints: bool = False

    def author(self, ply: int) -> str:
        """Who made the move that led to this position, as `made_by` gives it."""
        return _AUTHORS[self.authors[ply - 1]]

    def is_own_move(self, ply: int) -> bool:
        """Whether the seat's own player chose that move with no hint, and not the clock or a bot standing in."""
        own = "bot" if self.timeline.mover(ply) in self.bots else "person"
        return self.author(ply) == own and not self.is_played_out(ply)

    def is_played_out(self, ply: int) -> bool:
        """Whether every person had left, so that the move was a quick one, whatever the level of the seat's bot."""
        return bool(self.left) and is_played_out(self.timeline.rules, self.left, self.bots | bot_seats(self.names), ply)

    @property
    def leavers(self) -> set[int]:
        return {leaver.seat for leaver in self.left}

    @property
    def places(self) -> tuple[int, ...] | None:
        """One for each side; None if play stopped short of the match's end."""
        timeline = self.timeline
        if not self.was_aborted and (timeline.finished or any(one.ends_match(timeline.rules) for one in self.left)):
            return places_after(timeline.rules, timeline.standings, self.left)
        return None
