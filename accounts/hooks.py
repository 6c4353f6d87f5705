"""Where a feature may take part in what happens to accounts. `deletion.py` has the hook for a deleted one."""

from collections.abc import Collection
from typing import NamedTuple

from basra_site.web.hooks import Hook

from .models import User


class Edit(NamedTuple):
    operator: User
    user: User
    # The fields that changed. "password" stands for a reset link.
    fields: Collection[str]


# A new name for an account or a guest. A subscriber refuses it by raising ValidationError.
name_wanted = Hook[str]()
# An inactive account gave the right password. A subscriber may raise ValidationError with a fuller explanation.
inactive_sign_in = Hook[User]()
# An operator changed an account in the admin's list of users.
account_edited = Hook[Edit]()
