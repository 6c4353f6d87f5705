"""Django's mail settings, from the one variable BASRA_EMAIL_URL."""

from typing import Any
from urllib.parse import parse_qsl

import environ
from django.core.exceptions import ImproperlyConfigured

from . import environment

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
    # To django-environ, smtps means STARTTLS. Here it means TLS from the start.
    scheme = server.scheme.replace("smtps", "smtp+ssl")
    connection = environ.Env.email_url_config(server._replace(scheme=scheme, query="").geturl())
    return {
        "EMAIL_USE_TLS": False,
        "EMAIL_USE_SSL": False,
        **connection,
        "EMAIL_PORT": server.port or _PORTS[server.scheme],
        "DEFAULT_FROM_EMAIL": sender,
        "SENDS_MAIL": True,
    }
