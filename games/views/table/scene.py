from datetime import datetime
from typing import NamedTuple

from games.engine.game import View
from games.services.matches import hints
from games.services.matches.origins import Origin, origin_of
from games.services.matches.scores import Score, Scores
from games.services.matches.table import Sitter, TableInfo


class Scene(NamedTuple):
    """All that a table's templates may draw on."""

    info: TableInfo
    # None before the deal.
    view: View | None
    # None for a spectator.
    own: Sitter | None
    signed_in: bool
    language: str
    last_author: str
    # What is left on the clock of the person on turn.
    clock_ms: int | None
    # At a slow table, when that runs out. Before the deal, when the table stops waiting.
    deadline: datetime | None = None
    # Why the viewer lost their seat before the deal, as a `Vacated`.
    vacated: str = ""
    # Unlike `is_host`, it outlasts the seats of a table that has closed.
    has_hosted: bool = False

    def is_away(self, sitter: Sitter) -> bool:
        """The viewer never is, though their page is drawn before its socket has connected."""
        return sitter.away_since is not None and not sitter.played_by and sitter is not self.own

    def is_missed(self, sitter: Sitter) -> bool:
        """Being away is worth showing only where it holds the others up."""
        return self.is_away(sitter) and not self.info.days

    def is_partner(self, sitter: Sitter) -> bool:
        side_of = self.info.rules.side_of
        return self.own is not None and sitter is not self.own and side_of(sitter.index) == side_of(self.own.index)

    @property
    def scores(self) -> Scores:
        """The viewer's, against the regulars. A spectator is shown nobody's."""
        return self.info.scores.get(self.own.user_id or 0, {}) if self.own else {}

    def score_against(self, sitter: Sitter) -> Score | None:
        return None if self.is_partner(sitter) else self.scores.get(sitter.bot)

    @property
    def origin(self) -> Origin:
        return origin_of(self.info)

    @property
    def is_host(self) -> bool:
        return self.own is not None and self.own.user_id == self.info.host_id

    @property
    def may_play(self) -> bool:
        if self.own is None or (self.view and self.own.index in self.view.out):
            return False
        return not self.own.left_why or self.own.may_return

    @property
    def may_ask_for_hints(self) -> bool:
        return self.may_play and hints.are_on_offer(self.info, len(self.info.user_ids))
