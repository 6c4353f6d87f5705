import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.conf import settings
from django.core.asgi import get_asgi_application

from . import daphne_mends
from .proxies import RealClient
from .static_files import serve_static

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "basra_site.settings")
pages = get_asgi_application()

# Only now are the models loaded.
from games.live import runtime  # noqa: E402

application = RealClient(
    ProtocolTypeRouter({"http": serve_static(pages), "websocket": URLRouter(runtime.socket_routes)}),
    trusted=settings.TRUSTED_PROXIES,
    tls=settings.BEHIND_TLS,
)
daphne_mends.install()
runtime.attach_to_daphne()
