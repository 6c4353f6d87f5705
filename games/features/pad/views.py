from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.engine import own_rules
from games.engine.presets import PRESETS
from games.engine.rules import Rules
from games.extension import offer, options_from, your_game
from games.features.clubs.membership import check_member, insiders
from games.features.clubs.models import Club
from games.features.tournaments.access import check_runs, pairing_or_404

_PRESETS = {
    name: own_rules.parts_of(preset) | {"target": preset.usual_target, "house": preset.house}
    for name, preset in PRESETS.items()
    if own_rules.may_change(preset)
}


def _fields_of(rules: Rules) -> dict[str, str]:
    changes = {key: str(value) for key, value in own_rules.changes_of(rules.preset).items()}
    return {"preset": rules.preset.name, "own_target": "", **changes}


def _for_club(request: HttpRequest, code: str) -> tuple[Rules, dict[str, Any]]:
    club = get_object_or_404(Club, code=code)
    check_member(club, request.user.pk)
    return options_from(club.usual_table).rules, {
        "place": club,
        "key": club.code,
        "send_to": reverse("club_type_in", args=[code]),
        "known_names": insiders(club).values_list("user__username", flat=True),
    }


def _for_pairing(request: HttpRequest, code: str, number: str) -> tuple[Rules, dict[str, Any]]:
    pairing = pairing_or_404(code, number)
    check_runs(pairing.tournament, request.user.pk)
    return options_from(pairing.tournament.table).rules, {
        "place": pairing.tournament,
        "key": f"{code}:{pairing.pk}:{pairing.token}",
        "send_to": pairing.get_absolute_url(),
        "pairing": pairing,
        "names": [str(side) for side in pairing.sides],
    }


@require_safe
def pad(request: HttpRequest) -> HttpResponse:
    query = request.GET
    if "pairing" in query:
        rules, context = _for_pairing(request, query.get("tournament", ""), query["pairing"])
    elif "club" in query:
        rules, context = _for_club(request, query["club"])
    else:
        rules, context = your_game(request).rules, {}
    setup = {
        "presets": _PRESETS,
        "key": context.get("key", ""),
        "names": context.get("names"),
        "target": rules.target if context else None,
    }
    context |= offer(_fields_of(rules)) | {"setup": setup, "pad_presets": list(_PRESETS), "teams": rules.teams}
    return render(request, "pad/page.html", context)
