"""After a restore, does again what operators did to players and matches since the backup."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import User, refuse_twin
from accounts.names import validate_operator_name
from games.extension import lock_user, void_match
from games.models import Match

from .models import Action, Entry, Kind
from .renaming import give_name
from .sanctions import impose, lift, set_column
from .voiding import void_one, voidable_of

_IMPOSING: dict[str, Kind] = {kind.value: kind for kind in Kind} | {Action.DEACTIVATED: Kind.BAN}
_LIFTING: dict[str, Kind] = {f"{kind}_ended": kind for kind in Kind} | {Action.REACTIVATED: Kind.BAN}
_KIND_OF = _IMPOSING | _LIFTING
# Deletions and passwords outlast a restore by themselves, so those two need only their lines.
_KEPT = {*_KIND_OF, Action.NAME_CHOSEN, Action.VOIDED, Action.VOIDED_ALL, Action.DELETED, Action.RESET_LINK}


def redo(entries: list[Entry]) -> None:
    """A sanction that has since been lifted or changed is only recorded, so that it resigns nobody's match.

    But every change of name is made, in order, since each starts from the last and may free a name for someone else.
    """
    latest = {(one.player_id, _KIND_OF[one.action]): one.pk for one in entries if one.action in _KIND_OF}
    # Those whose new name could not be given. Giving a name back would give them the one before it.
    behind: set[int | None] = set()
    for entry in entries:
        if entry.action not in _KEPT or not _subject_exists(entry):
            continue
        if entry.action == Action.RENAME_ENDED and entry.player_id in behind:
            continue
        entry.operator = User.objects.filter(pk=entry.operator_id or 0).first()
        if entry.match:
            # One that is still being played in the backup is not void, and gets no line.
            void_one(entry.operator, entry.match, entry.reason, entry.created_at)
        elif entry.action == Action.NAME_CHOSEN:
            (behind.discard if _redo_name(entry) else behind.add)(entry.player_id)
        elif (kind := _KIND_OF.get(entry.action)) and (
            kind == Kind.RENAME or latest[entry.player_id, kind] == entry.pk
        ):
            _redo_sanction(entry, kind)
        else:
            _record(entry)
            if entry.action == Action.VOIDED_ALL and entry.player:
                # An older version may have run since, and its matches are not the operator's decision.
                for match in voidable_of(entry.player).filter(ended_at__lte=entry.created_at):
                    void_match(match.pk, entry.created_at)


def _subject_exists(entry: Entry) -> bool:
    if entry.match_id:
        return Match.objects.filter(pk=entry.match_id).exists()
    return User.objects.filter(pk=entry.player_id or 0).exists()


def _is_recorded(entry: Entry) -> bool:
    same = {column: getattr(entry, column) for column in ("action", "player_id", "match_id", "created_at")}
    return Entry.objects.filter(**same).exists()


def _record(entry: Entry) -> None:
    if not _is_recorded(entry):
        entry.pk = None
        entry.save()


@transaction.atomic
def _redo_name(entry: Entry) -> bool:
    """False if the backup has the player as a guest or the name as someone else's, or if a deletion has erased it."""
    if not _is_recorded(entry) and (player := lock_user(entry.player_id or 0)):
        if player.is_guest:
            return False
        try:
            validate_operator_name(entry.detail)
            refuse_twin(entry.detail, owner=player)
        except ValidationError:
            return False
        give_name(player, entry.detail)
    _record(entry)
    return True


@transaction.atomic
def _redo_sanction(entry: Entry, kind: Kind) -> None:
    if not _is_recorded(entry) and (player := lock_user(entry.player_id or 0)):
        is_imposed, now = entry.action in _IMPOSING, entry.created_at
        if is_imposed and entry.reason:
            impose(entry.operator, player.pk, kind, entry.reason, entry.until, now)
        elif entry.action == Action.REACTIVATED or is_imposed or not lift(entry.operator, player.pk, kind, now):
            # The admin's list of users sets the column alone, and asks for no reason.
            player.sanctions.filter(kind=kind).delete()
            set_column(player, kind, in_force=is_imposed)
    _record(entry)
