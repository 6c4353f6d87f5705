import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from basra_site.web.command import PlainCommand
from games.engine.calculator import points_for, read_position
from games.engine.captures import Choice, choices
from games.engine.cards import Card
from games.engine.errors import BasraError
from games.engine.moves import Move
from games.engine.own_rules import with_changes
from games.engine.presets import DEFAULT_PRESET, Preset
from games.engine.rules import preset_named
from games.management.record_files import counted


class Command(PlainCommand):
    help = "List what a card can take from a floor, the fullest capture first. A floor of two counts as just laid."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("card", metavar="CARD", help="the card played, such as 9H, 10D or X1")
        parser.add_argument("--preset", default=DEFAULT_PRESET.name, help="the rules (default: %(default)s)")
        parser.add_argument("--rule", action="append", default=[], help="one of a table's own rules, such as basra=25")
        parser.add_argument("--floor", required=True, help='the cards on the floor, such as "3H 4S 5D"')
        parser.add_argument("--json", action="store_true", help="print the choices as one line of JSON")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            changes = {key: value or "?" for key, _, value in (rule.partition("=") for rule in options["rule"])}
            preset = with_changes(preset_named(options["preset"]), changes)
            floor, card = read_position(preset, options["floor"], options["card"])
        except BasraError as error:
            raise CommandError(error) from None
        found = choices(preset, floor, card)
        if options["json"]:
            self.stdout.write(json.dumps([choice._asdict() for choice in found]))
            return
        moves = [str(Move(card, choice.takes)) for choice in found]
        width = max(map(len, moves))
        for move, choice in zip(moves, found, strict=True):
            self.stdout.write(f"{move:{width}}  {_outcome(preset, card, choice)}")


def _outcome(preset: Preset, card: Card, choice: Choice) -> str:
    if not choice.takes:
        return "takes nothing and stays on the floor"
    points = points_for(preset, card, choice)
    basra = f", with {choice.basra} for the basra" if choice.basra else ""
    return counted(points, "point") + basra
