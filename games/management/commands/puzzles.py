import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.core.management.base import CommandError, CommandParser

from basra_site.web.command import PlainCommand
from games.analysis.puzzles.finding import Found, find_puzzles
from games.engine.basra import Basra
from games.engine.errors import BasraError
from games.engine.own_rules import may_change
from games.engine.presets import DEFAULT_PRESET
from games.engine.replay import replay
from games.engine.rules import preset_named
from games.management.compiling import load_core

MOST = 100_000


class Command(PlainCommand):
    help = "Make puzzles: positions in which one move is surely at least 3 points better than any other."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--count", type=int, required=True, metavar="N", help=f"how many, up to {MOST}")
        parser.add_argument("--seed", type=int, default=0, help="the same seed gives the same puzzles (default 0)")
        parser.add_argument("--preset", default=DEFAULT_PRESET.name, help="the rules (default: %(default)s)")
        parser.add_argument("--json", action="store_true", help="print one line of JSON for each puzzle")

    def handle(self, *args: Any, count: int, seed: int, preset: str, **options: Any) -> None:
        if not 0 <= count <= MOST:
            raise CommandError(f"--count is from 0 to {MOST}")
        try:
            rules = preset_named(preset)
        except BasraError as error:
            raise CommandError(error) from None
        if not may_change(rules):
            raise CommandError(f"puzzles need a preset that scores by points, and {rules.name} does not")
        load_core()
        for number, found in enumerate(islice(find_puzzles(seed, rules), count), 1):
            self.stdout.write(json.dumps(found.as_dict()) if options["json"] else "\n".join(_report(number, found)))
            self.stdout.flush()


def _report(number: int, found: Found) -> Iterator[str]:
    game = replay(found.record).game
    assert isinstance(game, Basra)
    view = game.observe(game.turn)
    yield f"Puzzle {number}: {'the last deal, solved' if found.solution['exact'] else f'deal {view.deal + 1}'}"
    yield f"  Floor   {' '.join(view.floor) or 'empty'}"
    yield f"  Hand    {' '.join(view.hand)}"
    yield f"  Unseen  {' '.join(view.unseen())}"
    yield f"  Best    {found.solution['best']}, by {found.margin} points"
