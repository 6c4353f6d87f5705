import os

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

from .static_files import serve_static

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "basra_site.settings")
pages = get_asgi_application()

# Only now are the models loaded.
from games.live import runtime  # noqa: E402

application = ProtocolTypeRouter({"http": serve_static(pages), "websocket": URLRouter(runtime.socket_routes)})
runtime.attach_to_daphne()
