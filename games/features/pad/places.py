"""What a pad needs to know of the club or the pairing that it is for. The browser keeps it for use offline."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from basra_site.web import stale
from games.engine import own_rules
from games.engine.presets import PRESETS
from games.engine.rules import Rules
from games.extension import options_from, your_game
from games.features.clubs.membership import check_member, insiders
from games.features.clubs.models import Club
from games.features.tournaments.access import check_runs, pairing_or_404
from games.features.tournaments.formats.state import Format
from games.features.tournaments.models import Pairing

KNOWN_PRESETS = {
    name: own_rules.parts_of(preset) | {"target": preset.usual_target, "house": preset.house}
    for name, preset in PRESETS.items()
    if own_rules.may_change(preset)
}


class Place(NamedTuple):
    rules: Rules
    facts: dict[str, Any]


def account_of(request: HttpRequest) -> str:
    """As a page's `data-account` has it."""
    return str(request.user.pk) if getattr(request.user, "has_profile", False) else ""


def seen_of(pairing: Pairing) -> str:
    return stale.stamp(pairing.halves, pairing.points)


def fields_of(rules: Rules) -> dict[str, str]:
    changes = {key: str(value) for key, value in own_rules.changes_of(rules.preset).items()}
    return {"preset": rules.preset.name, "own_target": "", **changes}


def _start_form(rules: Rules) -> dict[str, str]:
    fields = dict.fromkeys(own_rules.KEYS, "") | fields_of(rules)
    return fields | {
        "preset": rules.preset.name if rules.preset.name in KNOWN_PRESETS else "",
        "carried": fields["carried"].lower(),
        "sides": "teams" if rules.teams else "2",
    }


def _of_club(request: HttpRequest, code: str) -> Place:
    club = get_object_or_404(Club, code=code)
    check_member(club, request.user.pk)
    facts = {
        "address": f"club={club.code}",
        "key": club.code,
        "title": club.name,
        "link": club.get_absolute_url(),
        "members": list(insiders(club).values_list("user__username", flat=True)),
    }
    return Place(options_from(club.usual_table).rules, facts)


def _of_pairing(request: HttpRequest, code: str, number: str) -> Place:
    pairing = pairing_or_404(code, number)
    tournament = pairing.tournament
    check_runs(tournament, request.user.pk)
    facts = {
        "address": f"tournament={code}&pairing={pairing.pk}",
        "key": f"{code}:{pairing.pk}:{pairing.token}",
        "title": tournament.name,
        "link": tournament.get_absolute_url(),
        "names": [str(side) for side in pairing.sides],
        "needsWinner": tournament.format == Format.KNOCKOUT,
        "sides": pairing.token,
        "seen": seen_of(pairing),
    }
    return Place(options_from(tournament.table).rules, facts)


def place_of(request: HttpRequest) -> Place:
    query = request.GET
    if "pairing" in query:
        rules, facts = _of_pairing(request, query.get("tournament", ""), query["pairing"])
    elif "club" in query:
        rules, facts = _of_club(request, query["club"])
    else:
        rules, facts = your_game(request).rules, {}
    terms = {"usual": _start_form(rules), "target": rules.target if facts else None}
    return Place(rules, {"address": "", "key": "", "account": account_of(request)} | terms | facts)
