"""A player's record against each opponent, as one viewer may see it."""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import F

from accounts.models import User
from games.models import Career, Rivalry, Seat
from games.services.matches.counting import career_seats
from games.services.matches.publicity import public_for_now
from games.services.ratings.careers import add_result, results_against

from .people import Name


class Rivals:
    """The most played first. The matches that are public only for now are in no stored public record, and are added."""

    def __init__(self, player: User, career: Career | None, viewer_id: int | None) -> None:
        is_public = viewer_id != player.pk
        # `in`, since SQLite would not use the index for a bare boolean.
        stored = Rivalry.objects.filter(user=player, public__in=[is_public])
        self._stored = stored.select_related("opponent").order_by("-played", "id")
        self._player = player
        self._added = _results_public_for_now(player) if is_public and career and career.withheld else {}

    def count(self) -> int:
        return self._stored.exclude(opponent__in=self._added).count() + len(self._added)

    def between(self, start: int, stop: int) -> list[tuple[Name, Rivalry]]:
        if not self._added:
            return _with_names(self._stored[start:stop])
        grown = {rivalry.opponent_id: rivalry for rivalry in self._stored.filter(opponent__in=self._added)}
        for opponent in User.objects.filter(pk__in=self._added).order_by("pk"):
            rivalry = grown.setdefault(opponent.pk, Rivalry(user=self._player, opponent=opponent, public=True))
            for result in self._added[opponent.pk]:
                add_result(rivalry, result)
        merged = [*self._stored.exclude(opponent__in=self._added)[:stop], *grown.values()]
        return _with_names(sorted(merged, key=lambda rivalry: -rivalry.played)[start:stop])


def _with_names(rivalries: Iterable[Rivalry]) -> list[tuple[Name, Rivalry]]:
    return [(Name.of(rivalry.opponent, rivalry.bot), rivalry) for rivalry in rivalries]


def _results_public_for_now(player: User) -> dict[int | None, list[str]]:
    """By opponent. The matches are rated, so none is a bot."""
    own_seats = Seat.objects.filter(career_seats(), public_for_now(), user=player)
    seats = Seat.objects.filter(match__in=own_seats.values("match")).annotate(teams=F("match__teams"))
    tables, results = defaultdict(list), defaultdict(list)
    for seat in seats.only("match", "index", "user", "bot", "left_why", "place"):
        tables[seat.match_id].append(seat)
    for table in tables.values():
        own = next(seat for seat in table if seat.user_id == player.pk)
        for opponent_id, _, result in results_against(own, table, own.teams):
            results[opponent_id].append(result)
    return results
