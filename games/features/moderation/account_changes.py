"""Keeps sanctions, reports and the record true when an account changes outside the desk."""

from django.utils import timezone

from accounts.models import User
from games.extension import Edit, Visit, guest_of

from .models import Action, Case, Entry, Kind

_SANCTION_BEHIND = {"is_active": Kind.BAN, "barred_from_rated": Kind.BAR, "username": Kind.RENAME}


def erase_closed_cases(user: User) -> None:
    """Open reports and cases stay in the queue, without names or text, since a cheat's matches may need voiding."""
    Case.objects.filter(player=user).exclude(closed_at=None).delete()


def guest_chose_a_name(visit: Visit) -> None:
    if guest_of(visit.request):
        visit.user.sanctions.filter(kind=Kind.RENAME).delete()


def record_edit(edit: Edit) -> None:
    """A column that is set in the list of users is no longer the sanction's to explain or to set back."""
    user = edit.user
    user.sanctions.filter(kind__in=[kind for field, kind in _SANCTION_BEHIND.items() if field in edit.fields]).delete()
    actions = {
        "is_active": Action.REACTIVATED if user.is_active else Action.DEACTIVATED,
        "barred_from_rated": Action.BAR if user.barred_from_rated else Action.BAR_ENDED,
        "username": Action.NAME_CHOSEN,
        "password": Action.RESET_LINK,
        "deleted_at": Action.DELETED,
    }
    # A restore needs the name, to give it again.
    details = dict.fromkeys(actions, "") | {"username": user.username}
    Entry.objects.bulk_create(
        Entry(
            operator=edit.operator,
            action=actions.get(field, Action.EDITED),
            player=user,
            detail=details.get(field, field),
            created_at=timezone.now(),
        )
        for field in edit.fields
    )
