"""A match record, and how it is written. `record_reader` reads one and `replay` checks it."""

import json
import re
from dataclasses import dataclass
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
_BOT_NAME = re.compile(r"([a-z]+) \(bot\)")


def bot_name(level: str) -> str:
    return f"{level} (bot)"


def bot_level(name: str) -> str:
    """The level of the bot that has this name in a record; empty for anyone else."""
    return found[1] if (found := _BOT_NAME.fullmatch(name)) else ""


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
        if self.shuffle is not None:
            document["shuffle"] = {
                "commitment": self.shuffle.commitment,
                "secret": self.shuffle.secret.hex(),
                "seeds": list(self.shuffle.seeds),
            }
        document["rounds"] = [
            {"deck": " ".join(deck)}
            | ({"moves": list(map(str, moves))} if rules.preset.is_basra else {"flips": len(moves)})
            for deck, moves in self.rounds
        ]
        if self.left:
            document["left"] = [
                {"seat": seat, "ply": ply, "why": why} | ({"concedes": True} if concedes else {})
                for seat, ply, why, concedes in self.left
            ]
        return document

    def as_json(self, indent: int | None = None) -> str:
        return json.dumps(self.as_dict(), ensure_ascii=False, indent=indent)
