"""The base of the commands that report on each of several match records."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from basra_site.web.command import PlainCommand
from games.engine.errors import BasraError
from games.engine.loose_json import LARGEST_RECORD, decoded
from games.engine.own_rules import changes_of
from games.engine.record import Record
from games.engine.record_reader import read_record
from games.engine.replay import Replay, replay
from games.engine.rules import Rules

STANDARD_INPUT = "-"
# Of a file with a record on each line: some 30,000 matches.
LARGEST_FILE = 100 * LARGEST_RECORD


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
                cause = _cause(error)
                if options["json"]:
                    self.stdout.write(json.dumps({"error": cause}))
                self.stderr.write(f"{_label(name)}: {cause}")
                continue
            self.stdout.write(printable(gap + "\n".join(lines)))
            gap = "" if options["json"] else "\n"
        if failed:
            sys.exit(1)


def records_in(name: str) -> Iterator[Record]:
    """A file's record, or those on its lines, each of them checked. The first fault ends the command."""
    place = _label(name)
    try:
        if len(source := _read(name, LARGEST_FILE)) > LARGEST_FILE:
            raise CommandError(f"{place}: the file is larger than 100 MB; split it")
        text = decoded(source)
        lines = {number: line for number, raw in enumerate(text.split("\n"), 1) if (line := raw.strip())}
        first, second, *_ = *lines.values(), "", ""
        if not (first.startswith("{") and first.endswith("}") and second.startswith("{")):
            lines = {0: text}
        for number, line in lines.items():
            place = f"{_label(name)}, line {number}" if number else place
            yield replay(read_record(line)).record
    except (BasraError, OSError) as error:
        raise CommandError(f"{place}: {_cause(error)}") from None


def seat_names(record: Record) -> list[str]:
    return [written or f"seat {seat}" for seat, written in enumerate(record.players or [""] * record.rules.players)]


def side_rows(record: Record, columns: dict[str, Sequence[object]], sides: Iterable[int]) -> Iterator[str]:
    """Names come last, so that an Arabic one cannot turn the figures round."""
    names = seat_names(record)
    yield "  ".join(["", *columns, "Players" if record.rules.teams else "Player"])
    for side in sides:
        figures = (f"{values[side]:>{len(title)}}" for title, values in columns.items())
        yield "  ".join(["", *figures, " & ".join(names[seat] for seat in record.rules.seats_of(side))])


def described(rules: Rules) -> str:
    parts = [rules.preset.name, "two teams" if rules.teams else f"{rules.players} players"]
    parts += [f"{key} {str(value).lower()}" for key, value in changes_of(rules.preset).items()]
    if rules.jokers:
        parts.append(f"{rules.jokers} jokers")
    if rules.preset.is_basra:
        parts.append(f"to {rules.target}" if rules.target else "one round")
    return ", ".join(parts)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _cause(error: Exception) -> str:
    return f"cannot read the file: {error.strerror}" if isinstance(error, OSError) else str(error)


def _read(name: str, largest: int = LARGEST_RECORD) -> bytes:
    """One byte past the limit is enough to refuse a file of any size."""
    if name == STANDARD_INPUT:
        return sys.stdin.buffer.read(largest + 1)
    with Path(name).open("rb") as file:
        return file.read(largest + 1)


def _label(name: str) -> str:
    return "standard input" if name == STANDARD_INPUT else "".join(c if c.isprintable() else "?" for c in name)


def printable(text: str) -> str:
    """A console whose code page has no Arabic shows question marks for a name, and not a traceback."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)
