"""Django's mail settings, from the one variable BASRA_EMAIL_URL."""

from typing import Any
from urllib.parse import parse_qsl, unquote

from django.core.exceptions import ImproperlyConfigured

from basra_site import environment

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_EXAMPLE = "smtp+tls://user:password@mail.example:587?from=basra@example.org"


def mail_settings() -> dict[str, Any]:
    server = environment.url("BASRA_EMAIL_URL", tuple(_PORTS), _EXAMPLE)
    if not server:
        # Django's default would try localhost:25.
        return {"SENDS_MAIL": False, "EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    options = dict(parse_qsl(server.query.replace("+", "%2B"), keep_blank_values=True))
    if not server.hostname or server.path.strip("/") or options.keys() - {"from"}:
        raise ImproperlyConfigured(f"BASRA_EMAIL_URL takes a host, no path and only ?from=, like {_EXAMPLE}.")
    public = environment.public_url()
    if not public:
        raise ImproperlyConfigured(
            "BASRA_EMAIL_URL needs BASRA_PUBLIC_URL for the links in mail; set it, like https://basra.example."
        )
    sender = options.get("from", f"basra@{public.hostname}")
    if not all(sender.partition("@")) or not sender.isprintable():
        raise ImproperlyConfigured(f"The from= of BASRA_EMAIL_URL must be an address, like {_EXAMPLE}.")
    return {
        "SENDS_MAIL": True,
        "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "EMAIL_HOST": server.hostname,
        "EMAIL_PORT": server.port or _PORTS[server.scheme],
        "EMAIL_HOST_USER": unquote(server.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(server.password or ""),
        "EMAIL_USE_TLS": server.scheme == "smtp+tls",
        "EMAIL_USE_SSL": server.scheme == "smtps",
        "DEFAULT_FROM_EMAIL": sender,
    }
