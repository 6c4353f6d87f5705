"""Keeps sanctions, reports and the record true when an account changes outside the desk."""

from typing import Any

from allauth.account.signals import user_signed_up
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts.deletion import account_deleted
from accounts.guests import guest_of
from accounts.hooks import Edit, account_edited
from accounts.models import User
from basra_site.web.hooks import Locks

from .models import Action, Case, Entry, Kind, Message, Report, Sanction

_SANCTION_BEHIND = {"is_active": Kind.BAN, "barred_from_rated": Kind.BAR, "username": Kind.RENAME}


@account_deleted.subscribe(Locks.OTHER)
def _erase(user: User) -> None:
    """Open reports and cases stay in the queue, without names or text, since a cheat's matches may need voiding."""
    Message.objects.filter(user=user).delete()
    Sanction.objects.filter(player=user).delete()
    Case.objects.filter(player=user).exclude(closed_at=None).delete()
    Report.objects.filter(player=user).update(name="", text="")
    Report.objects.filter(reporter=user).update(reporter=None, text="")
    Entry.objects.filter(player=user).update(detail="", reason="")


@receiver(user_signed_up)
def _guest_chose_a_name(request: HttpRequest, user: User, **_: Any) -> None:
    if guest_of(request):
        user.sanctions.filter(kind=Kind.RENAME).delete()


@account_edited.subscribe(Locks.OTHER)
def _record_edit(edit: Edit) -> None:
    """A column that is set in the list of users is no longer the sanction's to explain or to set back."""
    user = edit.user
    user.sanctions.filter(kind__in=[kind for field, kind in _SANCTION_BEHIND.items() if field in edit.fields]).delete()
    actions = {
        "is_active": Action.REACTIVATED if user.is_active else Action.DEACTIVATED,
        "barred_from_rated": Action.BAR if user.barred_from_rated else Action.BAR_ENDED,
        "password": Action.RESET_LINK,
    }
    Entry.objects.bulk_create(
        Entry(
            operator=edit.operator,
            action=actions.get(field, Action.EDITED),
            player=user,
            detail="" if field in actions else field,
            created_at=timezone.now(),
        )
        for field in edit.fields
    )
