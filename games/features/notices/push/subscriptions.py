"""Turning pushes on and off for one browser."""

import os
import re
from base64 import urlsafe_b64decode

from cryptography.hazmat.primitives.asymmetric import ec
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.http import HttpRequest

from games.engine.errors import N_, MalformedError
from games.features.notices.models import Subscription

# A player's oldest browser makes way for a new one.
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
    key = request.session[_IN_SESSION] = request.session.session_key
    Subscription.objects.filter(session_key=key).exclude(endpoint=endpoint).delete()
    columns = {"user": request.user, "session_key": key, "p256dh": p256dh, "auth": auth}
    Subscription.objects.update_or_create(endpoint=endpoint, defaults=columns)
    own = Subscription.objects.filter(user=request.user.pk or 0).order_by("-pk").values_list("pk", flat=True)
    Subscription.objects.filter(pk__in=list(own[MOST_BROWSERS:])).delete()


def unsubscribe(request: HttpRequest) -> None:
    if key := request.session.pop(_IN_SESSION, None):
        Subscription.objects.filter(session_key=key).delete()


def is_subscribed(request: HttpRequest) -> bool:
    stored, current = request.session.get(_IN_SESSION), request.session.session_key
    # Changing the password gives the session a new key.
    if stored and stored != current:
        Subscription.objects.filter(session_key=stored).update(session_key=current)
        request.session[_IN_SESSION] = current
    return bool(stored)
