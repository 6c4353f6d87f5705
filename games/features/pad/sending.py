"""Takes a result from a pad's outbox, which may send it long after the tap, and again if it misses the answer."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from accounts.models import User
from basra_site.web import stale
from games import naming
from games.engine.errors import N_, BasraError, MalformedError
from games.extension import read_points, status_of
from games.features.clubs.models import Club
from games.features.clubs.views.playing import take_result
from games.features.tournaments import deciding
from games.features.tournaments.access import check_runs, pairing_or_404

from .places import account_of, seen_of


def _refused(reason: str, status: int, **more: str) -> HttpResponse:
    words = gettext("The score pad's result was not taken, and is still on the pad.")
    return JsonResponse({"words": f"{words} {reason}", **more}, status=status)


def _to_club(user: User, fields: QueryDict) -> dict[str, str]:
    club = get_object_or_404(Club, code=fields.get("club", ""))
    return {"words": take_result(club, user, fields), "link": club.get_absolute_url()}


def _to_pairing(user: User, fields: QueryDict) -> dict[str, str]:
    pairing = pairing_or_404(fields.get("tournament", ""), fields["pairing"])
    tournament = pairing.tournament
    check_runs(tournament, user.pk)
    if len(points := fields.getlist("points")) != 2:
        raise MalformedError(N_("that message was not understood"))
    decision = deciding.Decision.by_points(*map(read_points, points))
    deciding.decide(tournament.pk, user, pairing.pk, fields.get("sides"), decision, fields.get(stale.FIELD))
    pairing.halves, pairing.points = decision.halves, decision.points
    return {
        "words": gettext("The result is in the tournament."),
        "link": f"{tournament.get_absolute_url()}#pairing-{pairing.pk}",
        "seen": seen_of(pairing),
    }


@require_POST
def send(request: HttpRequest) -> HttpResponse:
    """`account` is whose result it is. With `leaves`, the page goes on to `link`, which shows the words."""
    fields, user = request.POST, request.user
    if not isinstance(user, User) or user.is_guest or fields.get("account") != account_of(request):
        # With no words, the outbox keeps it and asks again who is signed in.
        return JsonResponse({}, status=403)
    try:
        answer = (_to_pairing if "pairing" in fields else _to_club)(user, fields)
    except BasraError as refusal:
        return _refused(naming.error_text(refusal), status_of(refusal))
    except Http404:
        return _refused(gettext("Its club or pairing is no longer there."), 404)
    except stale.StaleFormError:
        reason = gettext("Another result has been entered for this pairing. Send yours again to replace it.")
        return _refused(reason, 409, seen=seen_of(pairing_or_404(fields.get("tournament", ""), fields["pairing"])))
    if "leaves" in fields:
        messages.success(request, answer["words"])
    return JsonResponse(answer)
