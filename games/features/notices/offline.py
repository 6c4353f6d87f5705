"""The service worker, and the page that it shows while the browser is offline."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from basra_site.web.bundles import drawings, scripts
from games.extension import offline_pages

FONTS = ("fonts/cairo-arabic.woff2", "fonts/cairo-latin.woff2")


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """At the root, since a worker controls only the addresses under its own."""
    bundles = () if settings.DEBUG else (scripts.NAME, drawings.NAME)
    context = {
        "statics": settings.STATIC_URL,
        "files": json.dumps([static(name) for name in (*bundles, *FONTS)]),
        "pages": json.dumps([reverse(route) for route in offline_pages()]),
        "languages": json.dumps([code for code, _ in settings.LANGUAGES]),
    }
    return HttpResponse(render_to_string("notices/service-worker.js", context), content_type="text/javascript")


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Drawn without the request, since the browser keeps it for whoever uses it next."""
    return HttpResponse(render_to_string("notices/offline.html"))
