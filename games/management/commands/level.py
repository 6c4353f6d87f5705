"""`basra level`: one player's level, from records."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.spelling import fold
from basra_site.web.command import PlainCommand
from games.analysis.recorded_level import Sitting, level_from
from games.bots.regulars import REGULARS
from games.engine.record import GUEST_SUFFIX, Record, bot_level
from games.engine.text import excerpt
from games.management.compiling import load_core
from games.management.record_files import counted, printable, records_in, seat_names

MOST_NAMES_LISTED = 10


class Command(PlainCommand):
    help = "Give the rating that a player's choices suggest, over all of these records."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "files", nargs="+", metavar="FILE", help="a record, or one on each line; - for standard input"
        )
        parser.add_argument("--player", required=True, metavar="NAME", help="as the records name them")
        parser.add_argument("--json", action="store_true", help="print one line of JSON")

    def handle(self, *args: Any, files: list[str], player: str, **options: Any) -> None:
        records = [record for file in dict.fromkeys(files) for record in records_in(file)]
        name = _name_meant(player, records)
        own = [Sitting(record, seat) for record in records for seat in _seats(name, record)]
        if not (own := [each for each in own if each.record.rules.preset.is_basra]):
            raise CommandError(f"{name} plays only Daq Arba' here, which has no choices")
        if all(each.record.has_unmarked_hints for each in own):
            raise CommandError(f"these matches had hints on offer and do not mark them, so none counts for {name}")
        load_core()
        if not (found := level_from(own)):
            raise CommandError(
                f"{name} made no choice that counts; forced and marked moves and aborted matches are left out"
            )
        level, error = round(found.level), round(found.error)
        if options["json"]:
            self.stdout.write(json.dumps({"level": level, "error": error, "rounds": found.rounds}))
        else:
            # The name comes last, so that an Arabic one cannot turn the figures round.
            rounds = counted(found.rounds, "round")
            self.stdout.write(printable(f"Level {level}, give or take {error}, from {rounds}: {name}"))


def _name_meant(typed: str, records: Sequence[Record]) -> str:
    names = [name for name, _ in Counter(name for record in records for name in seat_names(record)).most_common()]
    if typed in names:
        return typed
    key = fold(typed)
    meant = [name for name in names if fold(name) == key] or [name for name in names if key in _short_forms(name)]
    if len(set(map(fold, meant))) == 1:
        return meant[0]
    if meant:
        raise CommandError(f"“{excerpt(typed)}” could be any of {_listed(meant)}; give one in full")
    raise CommandError(f"nobody here is called “{excerpt(typed)}”; the players are {_listed(names)}")


def _short_forms(name: str) -> set[str]:
    """A guest without the suffix; a bot by its id, or as its table names it."""
    if not (bot := bot_level(name)):
        return {fold(name.removesuffix(GUEST_SUFFIX))}
    shown = REGULARS[bot].name if bot in REGULARS else bot
    return set(map(fold, (bot, shown, f"{shown} bot", f"{shown} (bot)")))


def _seats(name: str, record: Record) -> list[int]:
    """Bots of one kind share a name. Two spellings at one table are two people."""
    names = seat_names(record)
    exact = [seat for seat, other in enumerate(names) if other == name]
    return exact or [seat for seat, other in enumerate(names) if fold(other) == fold(name)]


def _listed(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMES_LISTED
    return ", ".join(names[:MOST_NAMES_LISTED]) + (f" and {more} more" if more > 0 else "")
