"""What signing up or in does at the tables: a guest's seats are kept, and an invitation ends seated."""

import re
from contextlib import suppress

from django.contrib import messages
from django.utils.translation import gettext

from accounts.guests import guest_of
from accounts.hooks import Visit
from games.engine.errors import BasraError
from games.models import Match, Status
from games.services.guests import hand_over_seats
from games.services.matches import seating

# Someone who signs in may only have been watching, so they are seated only if the invitation's link says so.
# That link also has the revision of the terms that they saw.
_TABLE = re.compile(r"/m/(?P<code>\w+)/(?P<sit>\?sit(=(?P<revision>[0-9]{1,9}))?)?")


def take_seats(visit: Visit) -> None:
    request, user = visit
    if (guest := guest_of(request)) and hand_over_seats(guest, user):
        said = gettext("Your account is in another match, so the one that you were playing as a guest was resigned.")
        messages.warning(request, said)
    address = _TABLE.fullmatch(request.POST.get("next") or request.GET.get("next", ""))
    is_new = request.resolver_match is not None and request.resolver_match.url_name == "account_signup"
    if address and (is_new or address["sit"]):
        for match in Match.objects.filter(code=address["code"], status=Status.WAITING):
            # If the seat has gone meanwhile, the table's page shows that.
            with suppress(BasraError):
                seating.join(match.id, user, revision=int(address["revision"] or 0))
