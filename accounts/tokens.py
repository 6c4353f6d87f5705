from datetime import UTC, datetime, timedelta
from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.utils import timezone
from django.utils.http import base36_to_int

from .restores import last_restore

# A token begins with the seconds since then.
_EPOCH = datetime(2001, 1, 1, tzinfo=UTC)


class ResetTokens(PasswordResetTokenGenerator):
    """Django's tokens, which here also expire when the account is deactivated or a backup is restored."""

    def check_token(self, user: Any, token: str | None) -> bool:
        if not (token and super().check_token(user, token)):
            return False
        # A backup cannot know that a link has been used since.
        made, restored = _EPOCH + timedelta(seconds=base36_to_int(token.partition("-")[0])), last_restore()
        return not (restored and made < restored <= timezone.now())

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # Epoch 0 adds nothing, so links made by release 1.0 still work.
        return super()._make_hash_value(user, timestamp) + (f":{user.session_epoch}" if user.session_epoch else "")
