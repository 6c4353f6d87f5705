import os

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application

from .static_files import serve_static

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "basra_site.settings")
pages = get_asgi_application()

application = ProtocolTypeRouter({"http": serve_static(pages)})
