import unicodedata
from functools import cache

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.names import fold
from games.extension import offer

from .places import KNOWN_PRESETS, fields_of, place_of


@cache
def _same_letters() -> dict[str, str]:
    """What `fold` makes of Latin and Arabic characters, beyond dropping marks and case, which a script can do."""
    characters = map(chr, (*range(0x30, 0x180), *range(0x600, 0x700)))
    plain = (one for one in characters if one.isalnum() and unicodedata.is_normalized("NFKD", one))
    return {one: fold(one) for one in plain if fold(one) != one.lower()}


@require_safe
@never_cache
def pad(request: HttpRequest) -> HttpResponse:
    rules, facts = place_of(request)
    context = {
        "common": {"presets": KNOWN_PRESETS, "letters": _same_letters()},
        "place": facts,
        "pad_presets": list(KNOWN_PRESETS),
        "teams": rules.teams,
    }
    return render(request, "pad/page.html", offer(fields_of(rules)) | context)


@require_safe
@never_cache
def setup(request: HttpRequest) -> HttpResponse:
    """Today's facts for a page that may be days old: its place, who is signed in, and a token to send with."""
    held = gettext("The score pad's result is saved on this phone. To send it, sign in again with the same account.")
    return JsonResponse({"place": place_of(request).facts, "token": get_token(request), "held": held})
