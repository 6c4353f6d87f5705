import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from basra_site.web.command import PlainCommand
from games.engine.basra import Basra
from games.engine.errors import BasraError
from games.engine.loose_json import LARGEST_RECORD
from games.engine.record_reader import read_record
from games.engine.replay import Replay, replay
from games.engine.rules import Rules

STANDARD_INPUT = "-"


class Command(PlainCommand):
    help = "Check every move and the shuffle of each match record, and give its result."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a match record, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        failed, gap = False, ""
        for name in files:
            try:
                played = replay(read_record(_read(name)))
            except (BasraError, OSError) as error:
                failed = True
                cause = f"cannot read the file: {error.strerror}" if isinstance(error, OSError) else str(error)
                if options["json"]:
                    self.stdout.write(json.dumps({"error": cause}))
                self.stderr.write(f"{_label(name)}: {cause}")
                continue
            if options["json"]:
                self.stdout.write(json.dumps(played.result()))
            else:
                self.stdout.write(_printable(gap + "\n".join(_report(name, played))))
                gap = "\n"
        if failed:
            sys.exit(1)


def _read(name: str) -> bytes:
    """One byte past the limit is enough to refuse a file of any size."""
    if name == STANDARD_INPUT:
        return sys.stdin.buffer.read(LARGEST_RECORD + 1)
    with Path(name).open("rb") as file:
        return file.read(LARGEST_RECORD + 1)


def _label(name: str) -> str:
    return "standard input" if name == STANDARD_INPUT else "".join(c if c.isprintable() else "?" for c in name)


def _printable(text: str) -> str:
    """A console whose code page has no Arabic shows question marks for a name, and not a traceback."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)


def _report(name: str, played: Replay) -> Iterator[str]:
    record, game, result = played.record, played.game, played.result()
    length = _counted(game.ply, "flip")
    if isinstance(game, Basra):
        length = f"{_counted(game.ply, 'move')} in {_counted(game.rounds_dealt, 'round')}"
    yield f"{_label(name)}: {_described(record.rules)}"
    shuffle = "The shuffle is verified." if record.shuffle else "It has no shuffle to check."
    yield f"{'Finished' if played.finished else 'Unfinished'} after {length}. {shuffle}"

    names = [written or f"seat {seat}" for seat, written in enumerate(record.players or [""] * record.rules.players)]
    columns = {"Place": played.places or ["-"] * record.rules.sides}
    columns |= {key.title(): result[key] for key in ("points", "cards", "basras") if key in result}
    # Names come last, so that an Arabic one cannot turn the figures round.
    yield "  ".join(["", *columns, "Players" if record.rules.teams else "Player"])
    for side in sorted(range(record.rules.sides), key=columns["Place"].__getitem__):
        figures = (f"{values[side]:>{len(title)}}" for title, values in columns.items())
        yield "  ".join(["", *figures, " & ".join(names[seat] for seat in record.rules.seats_of(side))])
    for seat, ply, why in record.left:
        yield f"{'Resigned' if why == 'resigned' else 'Timed out'} after {_counted(ply, 'move')}: {names[seat]}"


def _described(rules: Rules) -> str:
    parts = [rules.preset.name, "two teams" if rules.teams else f"{rules.players} players"]
    if rules.jokers:
        parts.append(f"{rules.jokers} jokers")
    if rules.preset.is_basra:
        parts.append(f"to {rules.target}" if rules.target else "one round")
    return ", ".join(parts)


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
