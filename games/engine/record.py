"""A match record, and how it is written. `record_reader` reads one and `replay` checks it."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from .cards import Cards
from .moves import Move
from .own_rules import changes_of
from .places import Leaver
from .rules import Rules
from .shuffle import Shuffle

FORMAT = "basra-record/1"
# A reader that knows only the first refuses this, instead of scoring the match by the stock preset.
FORMAT_WITH_CHANGES = "basra-record/2"

# A record is a file, so these names are the same in every language. No account can have one.
DELETED_NAME = "(deleted)"
GUEST_SUFFIX = " (guest)"
_BOT_NAME = re.compile(r"([a-z]+) \(bot\)")


def bot_name(level: str) -> str:
    return f"{level} (bot)"


def bot_level(name: str) -> str:
    """The level of the bot that has this name in a record; empty for anyone else."""
    return found[1] if (found := _BOT_NAME.fullmatch(name)) else ""


def bot_seats(names: Sequence[str] | None) -> set[int]:
    return {seat for seat, name in enumerate(names or ()) if bot_level(name)}


class Mark(StrEnum):
    """What made a move that was not its player's own choice."""

    CLOCK = "clock"
    STAND_IN = "stand-in"
    HINT = "hint"


class Outcome(NamedTuple):
    # One for each side. Daq Arba' has no points, and an aborted match has neither.
    places: tuple[int, ...] | None = None
    points: tuple[int, ...] | None = None
    aborted: bool = False

    def as_dict(self) -> dict[str, Any]:
        figures = {"places": list(self.places or ()), "points": list(self.points or ()), "aborted": self.aborted}
        return {key: value for key, value in figures.items() if value}


class RecordedRound(NamedTuple):
    deck: Cards
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Record:
    rules: Rules
    rounds: tuple[RecordedRound, ...]
    players: tuple[str, ...] | None = None
    shuffle: Shuffle | None = None
    left: tuple[Leaver, ...] = ()
    # By the ply after the move.
    marks: Mapping[int, Mark] = field(default_factory=dict)
    # In UTC.
    ended_at: datetime | None = None
    # Only what the record claims, for readers that have no engine. `Replay.outcome` is what the moves give.
    result: Outcome | None = None
    # Hints were on offer, and nothing says which moves had one.
    has_unmarked_hints: bool = False

    def as_dict(self) -> dict[str, Any]:
        rules = self.rules
        changes = changes_of(rules.preset)
        document: dict[str, Any] = {
            "format": FORMAT_WITH_CHANGES if changes else FORMAT,
            "rules": {
                "preset": rules.preset.name,
                "players": rules.players,
                "teams": rules.teams,
                "jokers": rules.jokers,
                "target": rules.target,
                **({"changes": changes} if changes else {}),
            },
        }
        if self.players is not None:
            document["players"] = list(self.players)
        if self.ended_at:
            document["ended_at"] = self.ended_at.isoformat(timespec="milliseconds").replace("+00:00", "Z")
        if self.result:
            document["result"] = self.result.as_dict()
        if self.has_unmarked_hints:
            document["unmarked_hints"] = True
        if self.shuffle is not None:
            document["shuffle"] = {
                "commitment": self.shuffle.commitment,
                "secret": self.shuffle.secret.hex(),
                "seeds": list(self.shuffle.seeds),
            }
        document["rounds"] = self._written_rounds()
        if self.left:
            document["left"] = [
                {"seat": seat, "ply": ply, "why": why} | ({"concedes": True} if concedes else {})
                for seat, ply, why, concedes in self.left
            ]
        return document

    def _written_rounds(self) -> list[dict[str, Any]]:
        written, start = [], 0
        for deck, moves in self.rounds:
            fields: dict[str, Any] = {"deck": " ".join(deck)}
            fields |= {"moves": list(map(str, moves))} if self.rules.preset.is_basra else {"flips": len(moves)}
            plies = range(start + 1, start + len(moves) + 1)
            if made_by := {str(ply - start): self.marks[ply].value for ply in plies if ply in self.marks}:
                fields["made_by"] = made_by
            written.append(fields)
            start += len(moves)
        return written

    def as_json(self, indent: int | None = None) -> str:
        return json.dumps(self.as_dict(), ensure_ascii=False, indent=indent)
