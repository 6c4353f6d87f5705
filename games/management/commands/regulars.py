"""`basra regulars`: the café's regulars, and the measuring of their ratings."""

import json
from itertools import chain, product
from typing import Any

from django.core.management.base import CommandError, CommandParser

from basra_site.web.command import PlainCommand
from basra_site.web.progress import track
from games.bots.ladder import ANCHOR, Measured, fit_ratings, play_pairings
from games.bots.regulars import REGULARS
from games.engine.presets import DEFAULT_PRESET
from games.engine.text import excerpt
from games.management.bots import ready_players, rules_asked_for

# The ratings were set against these.
USUAL_OPPONENTS = ("easy", "medium", "hard")


class Command(PlainCommand):
    help = "List the regulars, the weakest first. With --measure, also find the rating that each plays at."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("ids", nargs="*", metavar="ID", help="only these regulars")
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--measure", action="store_true", help="takes some minutes")
        parser.add_argument("--against", nargs="+", default=USUAL_OPPONENTS, metavar="BOT")
        parser.add_argument("--matches", type=int, default=200, help="against each opponent (default 200)")
        parser.add_argument("--preset", default=DEFAULT_PRESET.name)
        parser.add_argument("--teams", action="store_true", help="each bot is its own partner")
        parser.add_argument("--seed", type=int, default=0, help="chooses the decks (default 0)")

    def handle(self, *args: Any, **options: Any) -> None:
        for wanted in options["ids"]:
            if wanted not in REGULARS:
                raise CommandError(f"there is no regular “{excerpt(wanted)}”; they are {', '.join(REGULARS)}")
        ids = [each for each in REGULARS if each in (options["ids"] or REGULARS)]
        measured = _measure(ids, options) if options["measure"] else {}
        for regular in map(REGULARS.__getitem__, ids):
            row: dict[str, object] = {"id": regular.id, "name": regular.name, "rating": regular.rating}
            line = f"{regular.id:<10}{regular.name:<15}{regular.rating}"
            if found := measured.get(regular.id):
                row |= {"measured": round(found.rating), "error": round(found.error)}
                line += f"  plays at {found.rating:.0f} ± {found.error:.0f}"
            self.stdout.write(json.dumps(row) if options["json"] else line)


def _measure(ids: list[str], options: dict[str, Any]) -> dict[str, Measured]:
    if options["matches"] < 1:
        raise CommandError("--matches must be at least 1")
    rules, opponents = rules_asked_for(options), list(dict.fromkeys(options["against"]))
    players = ready_players(ANCHOR, *opponents, *ids)
    pairs = [pair for pair in product(ids, opponents) if pair[0] != pair[1]]
    # The scale rests on these, so they are played more often.
    links = [(other, ANCHOR) for other in opponents if other != ANCHOR]
    played = chain(
        play_pairings(rules, players, links, 3 * options["matches"], options["seed"]),
        play_pairings(rules, players, pairs, options["matches"], options["seed"]),
    )
    return fit_ratings(list(track(played, "Playing", len(links) + len(pairs), "pairings")))
