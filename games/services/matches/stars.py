"""Starring one's own matches, and writing notes on them."""

from django.db import transaction

from accounts.locking import lock_user
from accounts.spelling import search_key
from basra_site.web import stale
from games.engine.errors import N_, BasraError
from games.models import Match, Seat, Star
from games.services.refusals import NotAllowedError, RefusedError

LONGEST_NOTE = 500


def star_of(match: Match, user_id: int) -> Star:
    """Unsaved if the player has left none. Refuses unless the match is in their history."""
    seat = Seat.objects.filter(match=match, user=user_id).only("ended_at").first()
    if seat is None:
        raise NotAllowedError(N_("you can star only a match that you played"))
    if seat.ended_at is None:
        raise RefusedError(N_("a match can be starred once it has ended"))
    return Star.objects.filter(match=match, user=user_id).first() or Star(match=match, user_id=user_id)


@transaction.atomic
def set_star(match: Match, user_id: int, starred: bool, note: str | None = None, seen: str | None = None) -> Star:
    """With no `note`, the present one stays. `seen` is the stamp of the star and the note that the form showed."""
    if lock_user(user_id) is None:
        raise NotAllowedError(N_("you can star only a match that you played"))
    star = star_of(match, user_id)
    note = star.note if note is None else _cleaned(note)
    if (starred, note) == (star.starred, star.note):
        return star
    if stale.is_stale(seen, star.starred, star.note):
        raise RefusedError(
            N_("you changed this star or note on another page, so nothing was saved; open the page again")
        )
    star.starred, star.note, star.note_key = starred, note, search_key(note)
    if starred or note:
        star.save()
    else:
        star.delete()
    return star


def _cleaned(note: str) -> str:
    note = note.replace("\r\n", "\n").strip()
    if len(note) > LONGEST_NOTE:
        raise BasraError(
            N_("a note can have %(most)s characters, and this one has %(length)s"), most=LONGEST_NOTE, length=len(note)
        )
    if "\0" in note:
        raise BasraError(N_("a note cannot hold a null character"))
    return note
