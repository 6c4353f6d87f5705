from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone

from basra_site.web.command import SiteCommand
from games.features.farming.search import search_now


class Command(SiteCommand):
    help = "Look for farms and copying of the bot in new rated matches, and open cases. It punishes nobody."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--all", action="store_true", help="look at every player, not only those with new matches")

    def handle(self, *args: Any, **options: Any) -> None:
        cases = search_now(timezone.now(), from_start=options["all"])
        for case in cases:
            evidence = case.evidence
            counts = f"accounts: {len(evidence['accounts'])}, matches: {len(evidence['matches'])}"
            self.stdout.write(f"{case.player.username}: {case.sign} ({counts}, gain: {evidence['gain']})")
        self.stdout.write(f"Cases opened or updated: {len(cases)}.")
