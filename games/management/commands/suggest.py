"""`basra suggest`: a bot's move for each unfinished record on standard input."""

import sys
from functools import partial
from typing import Any

from django.core.management.base import CommandError, CommandParser

from basra_site.web.command import PlainCommand
from games.bots.levels import BOTS, QUICK_LEVELS, choose
from games.engine.errors import BasraError
from games.engine.game import View
from games.engine.loose_json import LARGEST_RECORD
from games.engine.record_reader import read_record
from games.engine.replay import replay
from games.management.compiling import load_core


class Command(PlainCommand):
    help = "Read unfinished records on standard input, one a line, and answer each with a bot's move."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--level", required=True, choices=BOTS)
        parser.add_argument("--seed", type=int, default=0, help="the same seed repeats a move (default 0)")

    def handle(self, *args: Any, level: str, seed: int, **options: Any) -> None:
        # A line is read no further than is needed to refuse it as too large.
        lines = iter(partial(sys.stdin.buffer.readline, LARGEST_RECORD + 2), b"")
        for number, line in enumerate(lines, 1):
            if line.strip():
                view = _view_to_play(line, number)
                if level not in QUICK_LEVELS and view.rules.preset.is_basra:
                    load_core()
                self.stdout.write(str(choose(level, view, seed)))
                self.stdout.flush()


def _view_to_play(line: bytes, number: int) -> View:
    try:
        played = replay(read_record(line))
    except BasraError as error:
        raise CommandError(f"line {number}: {error}") from None
    if played.finished:
        raise CommandError(f"line {number}: the match is finished, so there is no move to suggest")
    if played.game.turn is None:
        raise CommandError(f"line {number}: the last round is finished; add the next round's deck")
    return played.game.observe(played.game.turn)
