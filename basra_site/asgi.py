import os
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings

from .server.patches import checks
from .server.proxies import RealClient
from .server.static_files import serve_static

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "basra_site.settings")
django.setup(set_prefix=False)
checks.exit_if_changed()

# These need the models, and what has just been checked.
from games.feature import installed  # noqa: E402
from games.live import runtime  # noqa: E402

from .server import lifespan  # noqa: E402
from .server.patches import daphne  # noqa: E402
from .server.patches.handler import QueueingHandler  # noqa: E402

application: Any = RealClient(
    ProtocolTypeRouter({"http": serve_static(QueueingHandler()), "websocket": URLRouter(runtime.socket_routes())}),
    trusted=settings.TRUSTED_PROXIES,
    tls=settings.BEHIND_TLS,
)
for wrap in (wrap for feature in installed for wrap in feature.asgi_wrappers):
    application = wrap(application)
daphne.install()
lifespan.attach_to_daphne()
