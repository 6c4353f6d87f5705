"""The site's VAPID key, which is made when it is first needed."""

from base64 import urlsafe_b64encode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec

from games.features.notices.models import PushKey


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
