"""Notices as their players read them. The inbox, the badge, pop-ups and pushes all come through `entries_for`."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import User
from games.engine.errors import UnknownRulesError
from games.extension import NotAllowedError, check_may_watch, hidden_by_viewer
from games.models import Match, Seat

from .kinds import Kind, Thing, known_kinds
from .models import Notice
from .tables import TIME_TO_LOOK, TURN


class Entry(NamedTuple):
    notice: Notice
    kind: Kind
    thing: Thing
    who: User | None
    match: Match | None
    seats: list[Seat]

    @property
    def id(self) -> int:
        return self.notice.pk

    @property
    def link(self) -> str:
        return self.thing.link

    @property
    def text(self) -> str:
        """In the active language. It names people and never a card."""
        others = [seat.display_name for seat in self.seats if seat.user_id != self.notice.user_id and not seat.invited]
        is_urgent = self.notice.urgent
        words = gettext("Your time is running out in your match with %(others)s") if is_urgent else self.kind.words
        return str(words) % {
            "who": _isolated(self.who.display_name if self.who else gettext("Former player")),
            "name": _isolated(str(self.thing.name)),
            "others": gettext(", ").join(map(_isolated, others)),
        }


def _isolated(name: str) -> str:
    """Keeps a name in order in a sentence that runs the other way."""
    return f"\u2068{name}\u2069"


def notices_of(user_ids: Collection[int]) -> QuerySet[Notice]:
    """The latest first. `is_in_sight` marks a turn whose table is open, and has been looked at or is about to be."""
    is_open = Exists(Seat.objects.filter(match=OuterRef("match"), user=OuterRef("user"), away_since=None))
    is_new = Q(urgent=False, created_at__gt=timezone.now() - TIME_TO_LOOK)
    in_sight = Q(kind=TURN.name) & (Q(quiet=True) | is_new) & is_open
    return Notice.objects.filter(user__in=user_ids).annotate(is_in_sight=in_sight).order_by("-pk")


def entries_of(user_id: int) -> list[Entry]:
    return entries_for(list(notices_of([user_id]).filter(Q(is_in_sight=False))))


def entries_for(notices: Collection[Notice]) -> list[Entry]:
    """Leaves out any from across a block, any that waits on a closed account, and any whose thing is out of reach."""
    kinds = known_kinds()
    hidden = hidden_by_viewer({notice.user_id for notice in notices if notice.who_id})
    notices = [one for one in notices if one.kind in kinds and one.who_id not in hidden.get(one.user_id, ())]
    people = User.objects.in_bulk({notice.who_id for notice in notices if notice.who_id})
    matches = Match.objects.in_bulk({notice.match_id for notice in notices if notice.match_id})
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches).select_related("user").order_by("index") if matches else ():
        seats[seat.match_id].append(seat)
    things, entries = _things(notices, kinds), []
    for notice in notices:
        kind, who, match = kinds[notice.kind], people.get(notice.who_id or 0), matches.get(notice.match_id or 0)
        if match:
            thing = _table(match, notice.user_id, kind)
        else:
            thing = things.get((notice.user_id, notice.kind), {}).get(notice.about)
        if thing and not (kind.is_request and who and not who.is_active):
            entries.append(Entry(notice, kind, thing, who, match, seats[notice.match_id or 0]))
    return entries


def _things(notices: Collection[Notice], kinds: Mapping[str, Kind]) -> dict[tuple[int, str], Mapping[int, Thing]]:
    wanted = defaultdict(set)
    for notice in notices:
        wanted[notice.user_id, notice.kind].add(notice.about)
    return {key: find(key[0], ids) for key, ids in wanted.items() if (find := kinds[key[1]].things)}


def _table(match: Match, reader_id: int, kind: Kind) -> Thing | None:
    try:
        check_may_watch(match, reader_id)
    except (NotAllowedError, UnknownRulesError):
        return Thing("", reverse("lobby")) if kind.is_news else None
    return Thing("", match.get_absolute_url())
