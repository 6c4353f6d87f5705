"""The options of a new table: reading them, and offering only those that fit together."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy

from games import naming
from games.bots.levels import BOTS
from games.bots.regulars import REGULARS
from games.engine import own_rules
from games.engine.errors import RulesError
from games.engine.presets import DEFAULT_PRESET, PRESETS, Preset, Scoring
from games.engine.rules import USUAL_TARGETS, Rules
from games.engine.text import tidy
from games.services.matches.opening import USUAL_PACE, Options
from games.services.regulars.matches import line_up
from games.views.common.bots import choice_of_regulars

PEOPLE = "people"
LONGEST_TARGET = 500
PACES = (15, 30, 60, 120, 0)
SHORTEST_PACE, LONGEST_PACE = 5, 120
DAYS = (1, 3)
# Whom the form shows for an address, or a last table, that names a level.
_IN_PLACE_OF = {"easy": "mishmish", "medium": "salma", "hard": "fathy", "expert": "sayed"}


_OWN_RULE_LABELS = {
    "hand": gettext_lazy("Cards in a hand"),
    "komi": gettext_lazy("Komi (7♦)"),
    "basra": gettext_lazy("Points for a basra"),
    "jack_basra": gettext_lazy("Points for jack on jack"),
    "two": gettext_lazy("The two that scores"),
    "most_cards": gettext_lazy("Points for most cards"),
    "carried": gettext_lazy("A tie for most cards"),
}


class OwnRuleField(forms.Field):
    def __init__(self, key: str) -> None:
        super().__init__(label=_OWN_RULE_LABELS[key], required=False)
        self.key = key

    def to_python(self, value: str | None) -> own_rules.Value | None:
        try:
            return own_rules.read_value(self.key, value) if value and value.strip() else None
        except RulesError as error:
            raise forms.ValidationError(naming.error_text(error)) from None


class TableForm(forms.Form):
    """Every field may be left out."""

    preset = forms.ChoiceField(label=gettext_lazy("Rules"), choices=naming.PRESET_NAMES.items(), required=False)
    players = forms.IntegerField(label=gettext_lazy("Players"), required=False)
    teams = forms.BooleanField(required=False)
    jokers = forms.IntegerField(label=gettext_lazy("Jokers"), required=False)
    target = forms.IntegerField(label=gettext_lazy("Length"), required=False)
    own_target = forms.IntegerField(
        label=gettext_lazy("Play to"), required=False, min_value=1, max_value=LONGEST_TARGET
    )
    pace = forms.IntegerField(label=gettext_lazy("Seconds per turn"), required=False)
    days = forms.IntegerField(label=gettext_lazy("Days per turn"), required=False)
    opponents = forms.ChoiceField(
        label=gettext_lazy("Opponents"), choices=[(name, name) for name in (PEOPLE, *BOTS)], required=False
    )
    partner = forms.ChoiceField(
        label=gettext_lazy("Your partner"), choices=[(name, name) for name in BOTS], required=False
    )
    # The site's own forms send it, so that no regular has two seats.
    mixed = forms.BooleanField(required=False)
    rated = forms.BooleanField(required=False)
    private = forms.BooleanField(required=False)

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__({name: tidy(str(data.get(name))) for name in data})
        for key in own_rules.KEYS:
            self.fields[key] = OwnRuleField(key)

    def clean_target(self) -> int | None:
        target: int | None = self.cleaned_data["target"]
        if target is not None and target not in USUAL_TARGETS:
            raise forms.ValidationError(gettext("A match is one round (0), or is played to 101, 121 or 151."))
        return target

    def clean_pace(self) -> int:
        pace: int | None = self.cleaned_data["pace"]
        if pace and not SHORTEST_PACE <= pace <= LONGEST_PACE:
            raise forms.ValidationError(gettext("A turn has from 5 to 120 seconds, or 0 for no clock."))
        return USUAL_PACE if pace is None else pace

    def clean_days(self) -> int:
        days: int = self.cleaned_data["days"] or 0
        if days and days not in DAYS:
            raise forms.ValidationError(gettext("A slow table has 1 or 3 days a turn."))
        return days

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if not self.errors:
            preset = PRESETS[chosen["preset"] or DEFAULT_PRESET.name]
            players = chosen["players"] if chosen["players"] is not None else 4 if chosen["teams"] else 2
            target = (chosen["own_target"] or chosen["target"]) if preset.is_basra else 0
            # The page still sends the own rules that it has hidden.
            hidden = "own_rules_shown" in self.data and not own_rules.may_change(preset)
            changes = {} if hidden else own_rules.changes_in(chosen)
            if target is None and chosen["days"]:
                target = 0
            try:
                rules = Rules.of(preset.name, players, chosen["teams"], chosen["jokers"], target, changes)
            except RulesError as error:
                raise forms.ValidationError(naming.error_text(error)) from None
            self.options = Options(rules, chosen["pace"], chosen["rated"], not chosen["private"], chosen["days"])
            opponent = chosen["opponents"] if chosen["opponents"] in BOTS else ""
            self.bots = line_up(rules, opponent, chosen["partner"], mixed=chosen["mixed"])
        return chosen

    @property
    def remembered(self) -> dict[str, str]:
        """The fields, in a form that can be stored and then offered or read again."""
        chosen = {name: value for name, value in self.cleaned_data.items() if value is not None}
        kept = {name: value for name, value in chosen.items() if name in own_rules.KEYS or value is not False}
        if not chosen["private"]:
            kept["listed"] = "on"
        return {"own_rules_shown": "on"} | {name: str(value) for name, value in kept.items()}


def _own_choices(wanted: Mapping[str, str], preset: Preset) -> dict[str, str]:
    """What the player picked, as against what a preset filled in. The form carries these through any change of rules.

    A value is the player's own if it differs from what the form last showed, or else from the shown preset's usual one.
    """
    preset = PRESETS.get(wanted.get("shown_preset", ""), preset)
    target = 0 if wanted.get("days") in [str(days) for days in DAYS] else preset.usual_target
    usual = {"players": preset.seatings[0], "target": target, "jokers": preset.usual_jokers}
    chosen = {}
    for field, first in usual.items():
        sent, shown = wanted.get(field), wanted.get(f"shown_{field}", str(first))
        chosen[field] = (sent if sent and sent != shown else wanted.get(f"chosen_{field}", ""))[:3]
    return chosen


def offer(wanted: Mapping[str, str], keeps_a_seat: object = False) -> dict[str, Any]:
    """The nearest options that fit together, and what else may be chosen beside them.

    A table that `keeps_a_seat` is for a second person too.
    """
    preset = PRESETS.get(wanted.get("preset", ""), DEFAULT_PRESET)

    chosen = _own_choices(wanted, preset)

    def pick(field: str, allowed: Sequence[int], usual: int) -> int:
        value = chosen[field] if field in chosen else wanted.get(field)
        return next((number for number in allowed if str(number) == tidy(value or "").strip()), usual)

    players = pick("players", preset.seatings, preset.seatings[0])
    pace = pick("pace", [0, *range(SHORTEST_PACE, LONGEST_PACE + 1)], USUAL_PACE)
    days = pick("days", DAYS, 0)
    own = {name: wanted.get(name, "")[:20] for name in (*own_rules.KEYS, "own_target")}
    own_target = next((n for n in range(1, LONGEST_TARGET + 1) if str(n) == tidy(own["own_target"]).strip()), 0)
    with suppress(RulesError):
        preset = own_rules.with_changes(preset, own_rules.changes_in(own))
    bots = choice_of_regulars()
    opponents = _IN_PLACE_OF.get(named := wanted.get("opponents", ""), named)
    if REGULARS.get(opponents) not in bots["regulars"]:
        opponents = PEOPLE
    # Four players are partners, until the switch has been shown and turned off.
    teams = "teams" in wanted or (players == 4 and wanted.get("shown_players", "4") != "4")
    suits_regulars = (
        preset.scoring is Scoring.POINTS and (players == 2 or (players == 4 and teams)) and not keeps_a_seat
    )
    is_stock = preset.is_basra and not preset.changes and own_target in USUAL_TARGETS
    may_rate = is_stock and not days and (pace > 0 if opponents == PEOPLE else suits_regulars)
    return {
        "chosen": chosen,
        "own": own,
        "own_target": own_target,
        "basra_points": [str(points) for points in range(1, 51)],
        "presets": PRESETS,
        "preset": preset,
        "players": players,
        "may_team": preset.is_basra and players == 4,
        "teams": teams,
        "jokers": pick("jokers", preset.joker_counts, preset.usual_jokers),
        "targets": USUAL_TARGETS,
        "target": pick("target", USUAL_TARGETS, 0 if days else preset.usual_target),
        "paces": PACES if pace in PACES else (pace, *PACES),
        "pace": pace,
        "day_counts": DAYS,
        "days": days,
        **bots,
        "opponents": opponents,
        "partner": wanted.get("partner", ""),
        "may_rate": may_rate,
        "is_house": may_rate and "rated" in wanted and opponents != PEOPLE,
        "rated": "rated" in wanted,
        # A slow table waits days for particular people, so choosing one takes it out of the lobby at first.
        "private": "private" in wanted or (days > 0 and wanted.get("shown_days") == "0"),
    }


def fields_of(options: Options) -> dict[str, str]:
    """The fields that would give these options."""
    rules = options.rules
    values = {
        "preset": rules.preset.name,
        "players": rules.players,
        "jokers": rules.jokers,
        "target" if rules.target in USUAL_TARGETS else "own_target": rules.target,
        "pace": USUAL_PACE if options.days else options.pace,
        "days": options.days,
        **own_rules.changes_of(rules.preset),
    }
    switches = {"teams": rules.teams, "rated": options.rated, "listed": options.listed}
    return {name: str(value) for name, value in values.items()} | {name: "on" for name in switches if switches[name]}


def options_from(remembered: Mapping[str, str]) -> Options:
    """From the fields that a valid form gave as `remembered`."""
    form = TableForm(remembered)
    form.full_clean()
    return form.options
