"""A player's own game: the rules, and alone or partners. It is what they chose, or else a guess at their country."""

import json
from collections.abc import Container
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject
from django.utils.translation.trans_real import parse_accept_lang_header

from accounts.hooks import Visit
from accounts.models import User
from accounts.preferences import forget, remember
from games.engine import own_rules
from games.engine.presets import PRESETS
from games.engine.rules import Rules

CHOICES = [name for name, preset in PRESETS.items() if preset.is_basra]
BY_REGION = {"eg": "egyptian", "ye": "yemeni", "jo": "jordanian", "lb": "lebanese", "ps": "palestinian"}
BY_ZONE = {
    "Africa/Cairo": "egyptian",
    "Egypt": "egyptian",
    "Asia/Aden": "yemeni",
    "Asia/Amman": "jordanian",
    "Asia/Beirut": "lebanese",
    "Asia/Gaza": "palestinian",
    "Asia/Hebron": "palestinian",
}
# A visitor's choice, such as "egyptian" or "egyptian.teams". static/js/site/your-game.js writes it too.
CHOICE_COOKIE = "basra_game"
# The preset of the browser's time zone, which only that script can read.
GUESS_COOKIE = "basra_guess"
# Quick match once kept its own choice of rules, which stands until the player makes another.
QUEUE_COOKIE = "basra_queue"
_RULE_FIELDS = {"preset", "players", "teams", "jokers", "target", "own_target", *own_rules.KEYS}


class Game(NamedTuple):
    preset: str
    teams: bool
    # Nothing is known of the player yet, so `preset` is the site's.
    is_default: bool = False

    @property
    def rules(self) -> Rules:
        return Rules.of(self.preset, 4 if self.teams else 2, self.teams)

    @property
    def fields(self) -> dict[str, str]:
        """As a table's form takes it."""
        return {"preset": self.preset} | ({"players": "4", "teams": "on"} if self.teams else {})


def your_game(request: HttpRequest) -> Game:
    # An error page may be drawn before the middleware has set request.user.
    user = getattr(request, "user", None)
    # A guest who is being made has not been given the visitor's choice yet.
    if not isinstance(user, User) or (user.is_guest and not user.last_login):
        return _of_visitor(request)
    queue = request.COOKIES.get(QUEUE_COOKIE, "") if user.has_profile else ""
    return _or_guessed(request, user.preset or queue, user.teams)


def _of_visitor(request: HttpRequest) -> Game:
    preset, _, teams = request.COOKIES.get(CHOICE_COOKIE, "").partition(".")
    return _or_guessed(request, preset, teams == "teams")


def _or_guessed(request: HttpRequest, chosen: str, teams: bool) -> Game:
    if chosen in CHOICES:
        return Game(chosen, teams)
    if region := region_among(request, BY_REGION):
        return Game(BY_REGION[region], teams)
    if (guess := request.COOKIES.get(GUESS_COOKIE, "")) in BY_ZONE.values():
        return Game(guess, teams)
    return Game(settings.SITE_PRESET, teams, is_default=True)


def region_among(request: HttpRequest, known: Container[str]) -> str:
    """The first known region in the browser's languages, such as "eg" in "ar-EG"."""
    languages = parse_accept_lang_header(request.headers.get("Accept-Language", ""))
    parts = (part for language, weight in languages if weight for part in language.split("-")[1:])
    return next((part for part in parts if part in known), "")


def keep(request: HttpRequest, response: HttpResponse, game: Game) -> None:
    if isinstance(user := request.user, User):
        # The new-table form now opens on this game, with the last table's other options.
        others = {name: value for name, value in user.last_table.items() if name not in _RULE_FIELDS}
        User.objects.filter(pk=user.pk, deleted_at=None).update(preset=game.preset, teams=game.teams, last_table=others)
    else:
        remember(response, CHOICE_COOKIE, f"{game.preset}.teams" if game.teams else game.preset)


def carry_to_account(visit: Visit) -> None:
    """A new guest or account starts with the visitor's game. A guest who signs up keeps theirs."""
    request, user = visit
    if not user.preset and not (game := _of_visitor(request)).is_default:
        user.preset, user.teams = game.preset, game.teams
        user.save(update_fields=["preset", "teams"])


def carry_to_guest(visit: Visit) -> None:
    if visit.user.is_guest:
        carry_to_account(visit)


def forget_visitor(visit: Visit) -> None:
    forget(visit.request, CHOICE_COOKIE)


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "your_game": SimpleLazyObject(lambda: your_game(request)),
        "game_presets": CHOICES,
        "guessed_presets": sorted(set(BY_ZONE.values())),
        "presets_by_zone": json.dumps(BY_ZONE),
    }
