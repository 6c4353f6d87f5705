"""The notices of a start time."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from games.features.notices import store
from games.features.notices.kinds import Kind

from .access import organisers_of
from .models import Stage, Tournament
from .notices import pages
from .store import Change

NOTICE = timedelta(minutes=10)

SOON = Kind("tournament_soon", _("%(name)s starts in a few minutes"), things=pages, push_life=NOTICE)
MOVED = Kind("tournament_moved", _("The start time of %(name)s has changed"), is_news=True, things=pages)
TOO_FEW = Kind(
    "tournament_too_few",
    _("%(name)s had too few entrants to start on time. Its organiser can start it later."),
    is_news=True,
    things=pages,
)
MISSED = Kind(
    "tournament_missed",
    _("The site was down when %(name)s was due to start. Its organiser can start it later."),
    is_news=True,
    things=pages,
)
_NEWS = (MOVED, TOO_FEW, MISSED)
KINDS = (SOON, *_NEWS)


def _entrants(tournament: Tournament) -> set[int]:
    return {user_id for one in tournament.entrants.filter(complete=True, withdrawn=False) for user_id in one.user_ids}


def _everyone(tournament: Tournament) -> set[int]:
    return _entrants(tournament).union(organisers_of(tournament))


def _follow(tournament: Tournament, user_ids: Iterable[int], quiet: bool) -> None:
    store.follow(SOON, tournament.pk, [SOON.to(pk, about=tournament.pk, quiet=quiet) for pk in sorted(user_ids)])


def remind(tournament: Tournament) -> None:
    _follow(tournament, _everyone(tournament), quiet=False)


def follow(change: Change) -> None:
    """The reminder stays until the start. Whoever enters meanwhile has just seen the time, and needs no pop-up."""
    tournament = change.tournament
    if change.stage_before == Stage.OPEN:
        is_soon = tournament.status == Stage.OPEN and tournament.reminded
        _follow(tournament, _everyone(tournament) if is_soon else (), quiet=True)


def _tell(kind: Kind, tournament: Tournament, user_ids: set[int]) -> None:
    store.tell([kind.to(user_id, about=tournament.pk) for user_id in sorted(user_ids)], outdating=_NEWS)


def tell_entrants(kind: Kind, tournament: Tournament) -> None:
    _tell(kind, tournament, _entrants(tournament))


def tell_everyone(kind: Kind, tournament: Tournament) -> None:
    _tell(kind, tournament, _everyone(tournament))
