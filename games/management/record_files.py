"""The base of the commands that report on each of several match records."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from basra_site.web.command import PlainCommand
from games.engine.errors import BasraError
from games.engine.loose_json import LARGEST_RECORD
from games.engine.record import Record
from games.engine.record_reader import read_record
from games.engine.replay import Replay, replay

STANDARD_INPUT = "-"


class RecordsCommand(PlainCommand):
    """A bad file gets one line on standard error, and the files after it are still read."""

    def figures(self, played: Replay) -> dict[str, Any]:
        raise NotImplementedError

    def report(self, label: str, played: Replay) -> Iterable[str]:
        raise NotImplementedError

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE", help="a match record, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        failed, gap = False, ""
        for name in files:
            try:
                played = replay(read_record(_read(name)))
                lines = [json.dumps(self.figures(played))] if options["json"] else [*self.report(_label(name), played)]
            except (BasraError, OSError) as error:
                failed = True
                cause = f"cannot read the file: {error.strerror}" if isinstance(error, OSError) else str(error)
                if options["json"]:
                    self.stdout.write(json.dumps({"error": cause}))
                self.stderr.write(f"{_label(name)}: {cause}")
                continue
            self.stdout.write(_printable(gap + "\n".join(lines)))
            gap = "" if options["json"] else "\n"
        if failed:
            sys.exit(1)


def seat_names(record: Record) -> list[str]:
    return [written or f"seat {seat}" for seat, written in enumerate(record.players or [""] * record.rules.players)]


def side_rows(record: Record, columns: dict[str, Sequence[object]], sides: Iterable[int]) -> Iterator[str]:
    """Names come last, so that an Arabic one cannot turn the figures round."""
    names = seat_names(record)
    yield "  ".join(["", *columns, "Players" if record.rules.teams else "Player"])
    for side in sides:
        figures = (f"{values[side]:>{len(title)}}" for title, values in columns.items())
        yield "  ".join(["", *figures, " & ".join(names[seat] for seat in record.rules.seats_of(side))])


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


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
