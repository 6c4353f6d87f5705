"""Making an operator: by name, or with a link that works once."""

import logging
import secrets
from datetime import datetime, timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from .locking import lock_user
from .models import OperatorLink, User

logger = logging.getLogger(__name__)

LINK_LASTS = timedelta(days=1)
# Holds the digest of the link that this browser has opened.
SESSION_KEY = "operator_link"


def any_active() -> bool:
    return User.objects.filter(is_active=True, is_staff=True, is_superuser=True).exists()


def promote(user: User) -> None:
    user.is_staff = user.is_superuser = True
    user.save(update_fields=["is_staff", "is_superuser"])


def digest_of(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def new_link(now: datetime) -> str:
    """The path of a new link, which replaces any other."""
    key = secrets.token_hex(16)
    link = OperatorLink(digest=digest_of(key), expires_at=now + LINK_LASTS)
    OperatorLink.objects.bulk_create(
        [link], update_conflicts=True, update_fields=["digest", "expires_at"], unique_fields=["id"]
    )
    return reverse("operator_link", args=[key])


def _link(digest: str, now: datetime) -> QuerySet[OperatorLink]:
    return OperatorLink.objects.filter(digest=digest, expires_at__gt=now)


def works(digest: str, now: datetime) -> bool:
    return bool(digest) and _link(digest, now).exists()


@transaction.atomic
def use_link(digest: str, user: User, now: datetime) -> None:
    """Of two who use it together, only one deletes its row."""
    fresh = lock_user(user.pk)
    if fresh and fresh.is_active and fresh.has_profile and _link(digest, now).delete()[0]:
        promote(fresh)
        logger.warning("Account %s has used the operator's link.", fresh.pk)
