"""The site's VAPID key, which is made when it is first needed, and the tokens that it signs."""

from base64 import urlsafe_b64encode
from datetime import datetime, timedelta

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings

from games.features.notices.models import PushKey, PushToken

# Services take a token that ends within a day.
TOKEN_USED_FOR, TOKEN_LIFE = timedelta(hours=6), timedelta(hours=12)
NO_CONTACT = "mailto:basra@example.org"


def _new_pem() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    plain = serialization.NoEncryption()
    return key.private_bytes(serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, plain).decode()


def private_pem() -> str:
    return PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem})[0].pem


def public_key() -> str:
    """In the form that `pushManager.subscribe` takes."""
    key = serialization.load_pem_private_key(private_pem().encode(), None).public_key()
    point = key.public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def sender() -> str:
    """Whom a push service can contact. It must be an e-mail address or a page with HTTPS."""
    known = (settings.CONTACT, settings.PUBLIC_URL)
    return next((address for address in known if address.startswith(("mailto:", "https://"))), NO_CONTACT)


def authorization_for(service: str, now: datetime) -> str:
    # One from the future was made before the server's clock was set back.
    lately = (now - TOKEN_USED_FOR, now + TOKEN_USED_FOR)
    fresh = PushToken.objects.filter(service=service, sender=sender(), made_at__range=lately)
    if token := fresh.first():
        return token.authorization
    # It is slow to import, and many sites never push.
    from py_vapid import Vapid

    signer = Vapid.from_pem(private_pem().encode())
    # Its own check of `sub` refuses a page's path and a port, which the standard allows.
    signer.conf["no-strict"] = True
    signed = signer.sign({"aud": service, "sub": sender(), "exp": int((now + TOKEN_LIFE).timestamp())})
    columns = {"sender": sender(), "authorization": signed["Authorization"], "made_at": now}
    PushToken.objects.filter(service=service).exclude(pk__in=fresh).delete()
    # Another process may have signed one at the same moment, and then both use the first.
    return PushToken.objects.get_or_create(service=service, defaults=columns)[0].authorization
