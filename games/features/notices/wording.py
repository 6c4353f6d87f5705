"""A notice in words. It names people and never a card."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext, gettext_lazy

from games.models import Match, Seat

from .models import Kind, Notice

_SENTENCES = {
    Kind.CHALLENGE: gettext_lazy("%(host)s invites you to a match"),
    Kind.REMATCH: gettext_lazy("%(host)s wants a rematch"),
    Kind.TABLE: gettext_lazy("Waiting at your table: %(others)s"),
    Kind.TURN: gettext_lazy("Your turn in your match with %(others)s"),
    Kind.TOURNAMENT: gettext_lazy("Your tournament match with %(others)s is ready"),
    Kind.DECLINED: gettext_lazy("Your invitation was declined"),
    Kind.RESULT: gettext_lazy("Your match with %(others)s has ended"),
}
_URGENT = gettext_lazy("Your time is running out in your match with %(others)s")


class Entry(NamedTuple):
    notice: Notice
    match: Match
    seats: list[Seat]

    @property
    def id(self) -> int:
        return self.notice.pk

    @property
    def kind(self) -> str:
        return self.notice.kind

    @property
    def at(self) -> datetime:
        return self.notice.created_at

    @property
    def link(self) -> str:
        return reverse("table", args=[self.match.code])

    @property
    def text(self) -> str:
        """In the active language. The isolates keep a name in order in a sentence that runs the other way."""
        others = [seat for seat in self.seats if seat.user_id != self.notice.user_id and not seat.invited]
        names = {seat.index: f"\u2068{seat.display_name}\u2069" for seat in others}
        host = next((names[seat.index] for seat in others if seat.user_id == self.match.host_id), "")
        sentence = _URGENT if self.notice.urgent else _SENTENCES[Kind(self.kind)]
        return str(sentence) % {"host": host, "others": gettext(", ").join(names.values())}


def entries_for(notices: Collection[Notice]) -> list[Entry]:
    matches = Match.objects.in_bulk({notice.match_id for notice in notices})
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches).select_related("user").order_by("index") if matches else ():
        seats[seat.match_id].append(seat)
    return [Entry(notice, matches[notice.match_id], seats[notice.match_id]) for notice in notices]
