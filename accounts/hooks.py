"""Where a feature may take part in what happens to accounts. `deletion.py` has the hook for a deleted one."""

from collections.abc import Collection
from typing import Any, NamedTuple

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import Signal, receiver
from django.http import HttpRequest

from basra_site.web.hooks import Hook

from .models import User


class Edit(NamedTuple):
    operator: User
    user: User
    # The fields that changed. "password" stands for a reset link.
    fields: Collection[str]


class Visit(NamedTuple):
    request: HttpRequest
    user: User


# A new name for an account or a guest. A subscriber refuses it by raising ValidationError.
name_wanted = Hook[str]()
# An inactive account gave the right password. A subscriber may raise ValidationError with a fuller explanation.
inactive_sign_in = Hook[User]()
# An operator changed an account in the admin's list of users.
account_edited = Hook[Edit]()
# A signed-in player has turned brisk motion on or off. It is sent outside any transaction.
motion_changed = Hook[User]()
# A new guest signs in too.
signed_up, signed_in, signed_out = Hook[Visit](), Hook[Visit](), Hook[Visit]()

_HOOKS = {user_signed_up: signed_up, user_logged_in: signed_in, user_logged_out: signed_out}


@receiver(list(_HOOKS))
def _forward(signal: Signal, request: HttpRequest, user: User | None, **_: Any) -> None:
    if user:
        _HOOKS[signal].send(Visit(request, user))
