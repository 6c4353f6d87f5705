from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.feature import installed


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "about/about.html")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "about/privacy.html", {"features": installed})


@require_safe
def contact(request: HttpRequest) -> HttpResponse:
    context = {"link": settings.CONTACT, "address": settings.CONTACT.removeprefix("mailto:")}
    return render(request, "about/contact.html", context)
