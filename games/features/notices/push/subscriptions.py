"""Turning pushes on and off for one browser."""

import os
import re
from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.http import HttpRequest

from games.engine.errors import N_, MalformedError
from games.extension import NotAllowedError, RefusedError, lock_user, signed_in_to
from games.features.notices.models import Subscription

MOST_BROWSERS = 10
LONGEST_ENDPOINT = 2000
# Holds the session's key as it was when the subscription was stored.
_IN_SESSION = "push"

# The browser supplies the address, so without this list anyone could make the server call any host.
_KNOWN_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com"
    r"|[a-z0-9-]+\.(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
)
_ENDPOINT = re.compile(r"(https?://[a-z0-9.:-]+)/[!-~]*")


def read_services(text: str) -> list[str]:
    items = [item.lower().rstrip("/") for item in text.replace(",", " ").split()]
    if not all(re.fullmatch(r"https?://[a-z0-9.-]+(:\d+)?", item) for item in items):
        raise ImproperlyConfigured(
            f"BASRA_PUSH_SERVICES is {text!r}; list addresses with no path, like https://push.example."
        )
    return items


OWN_SERVICES = read_services(os.environ.get("BASRA_PUSH_SERVICES", "").strip())


def service_of(endpoint: str) -> str:
    """The address's origin if it is a push service's, or else an empty string."""
    origin = found[1] if (found := _ENDPOINT.fullmatch(endpoint)) else ""
    return origin if _KNOWN_SERVICES.fullmatch(origin) or origin in OWN_SERVICES else ""


def _are_keys(p256dh: str, auth: str) -> bool:
    if not (re.fullmatch(r"[\w-]{87}=?", p256dh, re.ASCII) and re.fullmatch(r"[\w-]{22}(==)?", auth, re.ASCII)):
        return False
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_b64decode(p256dh + "="))
    except ValueError:
        return False
    return True


@transaction.atomic
def subscribe(request: HttpRequest, endpoint: str, p256dh: str, auth: str) -> None:
    if len(endpoint) > LONGEST_ENDPOINT or not service_of(endpoint):
        raise MalformedError(N_("this site does not know your browser's notification service"))
    if not _are_keys(p256dh, auth):
        raise MalformedError(N_("that message was not understood"))
    user_id, key = request.user.pk or 0, request.session.session_key
    if lock_user(user_id) is None:
        raise NotAllowedError(N_("you have been signed out"))
    Subscription.objects.filter(session_key=key).exclude(endpoint=endpoint).delete()
    others = Subscription.objects.filter(user=user_id).exclude(endpoint=endpoint)
    others.exclude(session_key__in=signed_in_to(list(others.values_list("session_key", flat=True)))).delete()
    if others.count() >= MOST_BROWSERS:
        raise RefusedError(N_("notifications are on in too many of your browsers; turn them off in one first"))
    columns = {"user": request.user, "session_key": key, "p256dh": p256dh, "auth": auth}
    Subscription.objects.update_or_create(endpoint=endpoint, defaults=columns)
    request.session[_IN_SESSION] = key


def unsubscribe(request: HttpRequest) -> None:
    if key := request.session.pop(_IN_SESSION, None):
        Subscription.objects.filter(session_key=key).delete()


def is_wanted(request: HttpRequest) -> bool:
    """Whether the player turned pushes on in this browser, though its service may have dropped the address since."""
    return _IN_SESSION in request.session


def address_of(request: HttpRequest) -> str:
    """Where this browser's pushes go, if anywhere."""
    if not is_wanted(request):
        return ""
    stored, current = request.session[_IN_SESSION], request.session.session_key
    # Changing the password gives the session a new key.
    if stored != current:
        Subscription.objects.filter(session_key=stored).update(session_key=current)
        request.session[_IN_SESSION] = current
    return Subscription.objects.filter(session_key=current).values_list("endpoint", flat=True).first() or ""
