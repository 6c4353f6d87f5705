from collections.abc import Iterator
from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.models import User
from basra_site.web.command import SiteCommand
from basra_site.web.dates import counting_in
from games.feature import installed
from games.models import Match, Rating
from games.services.audit.careers import audit_career
from games.services.audit.matches import audit_match
from games.services.audit.ratings import audit_rating, missing_ratings
from games.services.audit.rebuilding import rebuild_sums
from games.services.clocks.time_zone import stored_zone


class Command(SiteCommand):
    help = "Replay every stored match, check shuffles, results and all that is summed from them, and name any faults."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--rebuild", action="store_true", help="first work the stored sums out again from the matches"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        match_ids = list(Match.objects.order_by("id").values_list("id", flat=True))
        rating_ids = list(Rating.objects.order_by("id").values_list("id", flat=True))
        found = 0
        # A new BASRA_TIME_ZONE reaches the stored sums only when the server next starts.
        with counting_in(stored_zone()):
            if options["rebuild"]:
                rebuild_sums()
                for rebuild in (rebuild for feature in installed for rebuild in feature.rebuilds):
                    rebuild()
            for finding in _findings(match_ids, rating_ids):
                self.stdout.write(finding)
                found += 1
        checked = f"{_count(len(match_ids), 'match', 'matches')} and {_count(len(rating_ids), 'rating', 'ratings')}"
        if found:
            raise CommandError(f"{_count(found, 'disagreement', 'disagreements')} in {checked}")
        self.stdout.write(f"Checked {checked}: all agree.")


def _findings(match_ids: list[int], rating_ids: list[int]) -> Iterator[str]:
    for match, findings in map(audit_match, match_ids):
        yield from (f"Match {match.code}: {finding}." for finding in findings)
    for rating, findings in map(audit_rating, rating_ids):
        yield from (f"The {rating.pool} rating of {rating.user.username}: {finding}." for finding in findings)
    for name, pool in missing_ratings():
        yield f"The {pool} rating of {name}: it has changes but is not stored."
    for user_id, name in list(User.objects.order_by("id").values_list("id", "username")):
        yield from (f"The career of {name}: {finding}." for finding in audit_career(user_id))
    for audit in (audit for feature in installed for audit in feature.audits):
        yield from audit()


def _count(number: int, one: str, many: str) -> str:
    return f"{number} {one if number == 1 else many}"
