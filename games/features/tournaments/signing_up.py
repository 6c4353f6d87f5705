"""Someone who tapped Enter or Join before they had an account is let in once they have one."""

import re
from contextlib import suppress

from games.engine.errors import BasraError
from games.extension import Visit
from games.features.clubs import membership
from games.features.clubs.models import Club

from . import entries
from .models import Tournament

_WISH = re.compile(r"/(?P<kind>[ct])/(?P<code>\w+)/\?join")


def join_as_wished(visit: Visit) -> None:
    request, user = visit
    if user.is_guest or not (wish := _WISH.fullmatch(request.POST.get("next") or request.GET.get("next", ""))):
        return
    # If they cannot, the page that they come back to shows what is possible.
    with suppress(BasraError):
        for club in Club.objects.filter(code=wish["code"]) if wish["kind"] == "c" else ():
            membership.join(club, user)
        for tournament in Tournament.objects.filter(code=wish["code"]).exclude(club__private=True):
            if tournament.club:
                membership.join(tournament.club, user)
            entries.join(tournament.pk, user)
