"""After a restore, does again what operators did to players and matches since the backup."""

from contextlib import suppress

from django.db import IntegrityError, transaction

from accounts.models import User
from games.extension import RefusedError, lock_user
from games.models import Match

from .models import Action, Entry, Kind
from .renaming import choose_name
from .sanctions import impose, lift, set_column
from .voiding import void_all, void_one

_IMPOSING: dict[str, Kind] = {kind.value: kind for kind in Kind} | {Action.DEACTIVATED: Kind.BAN}
_LIFTING: dict[str, Kind] = {f"{kind}_ended": kind for kind in Kind} | {Action.REACTIVATED: Kind.BAN}
_KIND_OF = _IMPOSING | _LIFTING
_REDONE = {*_KIND_OF, Action.NAME_CHOSEN, Action.VOIDED, Action.VOIDED_ALL}


def redo(entries: list[Entry]) -> None:
    """A sanction that has since been lifted or changed is only recorded, so that it resigns nobody's match."""
    latest = {(one.player_id, _KIND_OF[one.action]): one.pk for one in entries if one.action in _KIND_OF}
    for entry in entries:
        if entry.action not in _REDONE or not _subject_exists(entry):
            continue
        entry.operator = User.objects.filter(pk=entry.operator_id or 0).first()
        if entry.action not in _KIND_OF:
            _redo_act(entry)
        elif latest[entry.player_id, _KIND_OF[entry.action]] == entry.pk and not _is_recorded(entry):
            _redo_sanction(entry, _KIND_OF[entry.action])
        if not _is_recorded(entry):
            entry.pk = None
            entry.save()


def _subject_exists(entry: Entry) -> bool:
    if entry.match_id:
        return Match.objects.filter(pk=entry.match_id).exists()
    return User.objects.filter(pk=entry.player_id or 0).exists()


def _is_recorded(entry: Entry) -> bool:
    same = {column: getattr(entry, column) for column in ("action", "player_id", "match_id", "created_at")}
    return Entry.objects.filter(**same).exists()


def _redo_act(entry: Entry) -> None:
    if entry.match:
        void_one(entry.operator, entry.match, entry.reason, entry.created_at)
    elif entry.player and entry.action == Action.VOIDED_ALL:
        void_all(entry.operator, entry.player, entry.reason, entry.created_at)
    elif entry.player:
        # The name may be someone else's in the backup. Then the player chooses again.
        with suppress(RefusedError, IntegrityError):
            choose_name(entry.player.pk, entry.detail, entry.created_at)


@transaction.atomic
def _redo_sanction(entry: Entry, kind: Kind) -> None:
    if not (player := lock_user(entry.player_id or 0)):
        return
    is_imposed = entry.action in _IMPOSING
    if is_imposed and entry.reason:
        impose(entry.operator, player.pk, kind, entry.reason, entry.until, entry.created_at)
    elif (
        entry.action == Action.REACTIVATED or is_imposed or not lift(entry.operator, player.pk, kind, entry.created_at)
    ):
        # The admin's list of users sets the column alone, and asks for no reason.
        player.sanctions.filter(kind=kind).delete()
        set_column(player, kind, in_force=is_imposed)
