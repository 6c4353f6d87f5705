"""`basra arena`: two bots on mirrored decks."""

import json
from typing import Any

from django.core.management.base import CommandError, CommandParser

from basra_site.web.command import PlainCommand
from games.bots.arena import Arena, Timed
from games.engine.presets import DEFAULT_PRESET
from games.management.bots import PLAYERS, ready_players, rules_asked_for
from games.management.record_files import described


class Command(PlainCommand):
    help = "Play two bots on mirrored decks, and report with 95% confidence intervals."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("A", help=", ".join(PLAYERS))
        parser.add_argument("B", help="the same; with three or four sides, B plays all but one")
        parser.add_argument("--preset", default=DEFAULT_PRESET.name)
        parser.add_argument(
            "--matches", type=int, default=100, help="rounded up to two or more whole mirrors (default 100)"
        )
        parser.add_argument("--players", type=int, help="2, 3 or 4 (default 2, or 4 with --teams)")
        parser.add_argument("--teams", action="store_true")
        parser.add_argument("--jokers", type=int)
        parser.add_argument("--target", type=int, help="0 for one round (default: the preset's)")
        parser.add_argument("--seed", type=int, default=0, help="chooses the decks (default 0)")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["matches"] < 1:
            raise CommandError("--matches must be at least 1")
        first, second = options["A"], options["B"]
        rules, players = rules_asked_for(options), ready_players(first, second)
        arena = Arena(rules, Timed(players[first]), Timed(players[second]), options["seed"])
        # One mirror has no spread to make an interval from.
        while arena.matches < options["matches"] or len(arena.mirrors) < 2:
            arena.play_mirror()
        self.stdout.write((_as_json if options["json"] else _as_text)(arena, first, second))


def _as_json(arena: Arena, first: str, second: str) -> str:
    return json.dumps(
        {
            "bots": [first, second],
            "matches": arena.matches,
            "rounds": arena.rounds,
            "win_rate": arena.win_rate()._asdict(),
            "points_a_round": arena.lead_a_round()._asdict(),
            "cpu_ms_a_move": [arena.first.milliseconds_a_move, arena.second.milliseconds_a_move],
        }
    )


def _as_text(arena: Arena, first: str, second: str) -> str:
    wins, lead = arena.win_rate(), arena.lead_a_round()
    return (
        f"{first} against {second}: {described(arena.rules)}\n"
        f"Played          {arena.matches} matches on mirrored decks, {arena.rounds} rounds\n"
        f"Matches won     {wins.mean:.1%}  (95% confidence interval {wins.low:.1%} to {wins.high:.1%})\n"
        f"Points a round  {lead.mean:+.1f}  (95% confidence interval {lead.low:+.1f} to {lead.high:+.1f}, "
        f"standard error {lead.error:.2f})\n"
        f"CPU a move      {first} {arena.first.milliseconds_a_move:.2f} ms, "
        f"{second} {arena.second.milliseconds_a_move:.2f} ms"
    )
