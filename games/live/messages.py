"""Reading what a page sends on a table's socket."""

import json
from typing import NamedTuple

from accounts.models import Speech
from basra_site.web import limits
from games.engine.errors import N_, MalformedError
from games.engine.moves import Move, parse_move
from games.engine.text import tidy
from games.views.table.phrases import PHRASES


class MoveMessage(NamedTuple):
    move: Move
    ply: int


class SeedMessage(NamedTuple):
    seed: str


class PhraseMessage(NamedTuple):
    phrase: str
    # Empty if it names none that is known.
    speech: str


class ReadMessage(NamedTuple):
    """The player has tapped past this round's score."""

    round_number: int


def read_message(text: str | None) -> MoveMessage | SeedMessage | PhraseMessage | ReadMessage:
    if text is not None and len(text) > limits.MESSAGE_BYTES:
        raise MalformedError(N_("that message was too long"))
    try:
        fields = json.loads(text or "")
    except (RecursionError, ValueError):
        fields = None
    match fields:
        case {"move": str(move), "ply": ply}:
            return MoveMessage(parse_move(move), _whole_number(ply))
        case {"seed": str(seed)}:
            return SeedMessage(seed)
        case {"say": str(phrase)} if phrase in PHRASES:
            return PhraseMessage(phrase, fields["speech"] if fields.get("speech") in Speech.values else "")
        case {"read": number}:
            return ReadMessage(_whole_number(number))
    raise MalformedError(N_("that message was not understood"))


def _whole_number(value: object) -> int:
    digits = tidy(str(value)).strip().removesuffix(".0") if isinstance(value, int | float | str) else ""
    if not digits.isdecimal() or len(digits) > 9:
        raise MalformedError(N_("that message was not understood"))
    return int(digits)
