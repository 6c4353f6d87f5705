"""Writing seeks. The lobby and the seeker's own pages are told here of every change to one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts.models import User
from basra_site.web.rows import insert, run
from games.models import Seek, Seeking
from games.services import events
from games.services.matches.changes import announce_lobby

_REPLACE = (
    "(user_id) DO UPDATE SET preset = excluded.preset, teams = excluded.teams, rated = excluded.rated,"
    " rating = excluded.rating, started_at = excluded.started_at, seen_at = excluded.seen_at, match_id = NULL,"
    " how = excluded.how, lean = excluded.lean"
)


@dataclass(frozen=True, slots=True)
class SearchChanged(events.Event):
    pass


def tell_pages(user_ids: Iterable[int]) -> None:
    for user_id in user_ids:
        events.publish(events.user_topic(user_id), SearchChanged())


@receiver(post_delete, sender=Seek)
def _tell_of_the_end(instance: Seek, **_: Any) -> None:
    if instance.how == Seeking.BEHIND:
        tell_pages([instance.user_id])


@receiver([post_save, post_delete], sender=Seek)
def _redraw_lobby(**_: Any) -> None:
    """The signals cover a model's `save`, and any deletion through the ORM, a cascade included."""
    announce_lobby((), listed=True)


def store(seek: Seek, user: User) -> None:
    """In place of its player's last one. A seek that is only seen again changes no list."""
    rated = user.may_be_rated
    if seek.pk is None or seek.rated != rated:
        _redraw_lobby()
    seek.pk, seek.rated = None, rated
    insert(seek, on_conflict=_REPLACE)


def note_table(user_id: int, match_id: int) -> None:
    Seek.objects.filter(user=user_id).update(match=match_id)
    _redraw_lobby()


def drop_paired(user_ids: Sequence[int]) -> None:
    run("DELETE FROM games_seek WHERE user_id IN (%s)", user_ids)
    _redraw_lobby()


def follow_name(user_id: int) -> None:
    if Seek.objects.filter(user=user_id).exists():
        _redraw_lobby()
