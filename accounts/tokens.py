from typing import Any

from django.contrib.auth.tokens import PasswordResetTokenGenerator


class ResetTokens(PasswordResetTokenGenerator):
    """Django's tokens, which here also expire when the account is deactivated."""

    def _make_hash_value(self, user: Any, timestamp: int) -> str:
        # Epoch 0 adds nothing, so links made by release 1.0 still work.
        return super()._make_hash_value(user, timestamp) + (f":{user.session_epoch}" if user.session_epoch else "")
