"""What a browser asks of any site."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.templatetags.static import static
from django.utils.translation import get_language, get_language_bidi
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """Lets a phone install the site to its home screen."""
    icons = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable-512", 512, "maskable"))
    document = {
        "name": _("Basra"),
        "short_name": _("Basra"),
        "description": _("Play Basra online with friends or bots. Free, with no adverts."),
        "lang": get_language(),
        "dir": "rtl" if get_language_bidi() else "ltr",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f7efe1",
        "theme_color": "#3b2416",
        "icons": [
            {
                "src": static(f"icons/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": use,
            }
            for name, size, use in icons
        ],
    }
    return JsonResponse(document, content_type="application/manifest+json")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    return redirect(static("icons/icon-192.png"))


@never_cache
@require_safe
def reload(request: HttpRequest) -> HttpResponse:
    return HttpResponseClientRefresh()
