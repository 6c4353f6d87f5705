"""The form for a new tournament."""

from collections.abc import Mapping
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from django import forms
from django.utils.timezone import now
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from basra_site.web.dates import site_time, site_zone
from games import naming
from games.engine.errors import MalformedError
from games.extension import TableForm, read_name

from .formats.state import Format
from .models import Tournament

FORMAT_NAMES = {
    Format.KNOCKOUT.value: gettext_lazy("Knockout"),
    Format.ROUND_ROBIN.value: gettext_lazy("Round robin"),
    Format.SWISS.value: gettext_lazy("Swiss"),
}
USUAL_ROUNDS, USUAL_GRACE = 5, 180
FARTHEST_START = timedelta(days=366)


class StartForm(forms.Form):
    # In minutes. The page's script sends the one that the viewer's zone has at the typed time.
    utc_offset = forms.IntegerField(label=gettext_lazy("Time zone"), required=False, min_value=-720, max_value=840)
    starts_at = forms.CharField(label=gettext_lazy("Starts by itself at"), required=False)
    public = forms.BooleanField(required=False)

    def clean_starts_at(self) -> datetime | None:
        typed, offset = self.cleaned_data["starts_at"], self.cleaned_data.get("utc_offset")
        if not typed:
            return None
        try:
            moment = datetime.fromisoformat(typed).replace(microsecond=0)
        except ValueError:
            moment = None
        # A date alone would be read as midnight.
        if not moment or ":" not in typed:
            raise forms.ValidationError(gettext("Give a date and a time, like 2030-05-17 21:00."))
        is_site_time = not moment.tzinfo and offset is None
        if not moment.tzinfo:
            moment = moment.replace(tzinfo=site_zone() if offset is None else timezone(timedelta(minutes=offset)))
        if not timedelta(0) < moment - now() <= FARTHEST_START:
            raise forms.ValidationError(gettext("Choose a time that is still to come, within a year."))
        if is_site_time and site_time(moment.astimezone(UTC)).time() != moment.time():
            raise forms.ValidationError(gettext("The clocks go forward past that time. Choose another."))
        return moment.astimezone(UTC)


def with_own_length(sent: Mapping[str, str]) -> dict[str, str]:
    """The page offers a club's own length beside the usual ones, as `to-61`, so that choosing another replaces it."""
    fields = dict(sent.items())
    if fields.get("target", "").startswith("to-"):
        length = fields.pop("target").removeprefix("to-")
        fields["own_target"] = fields.get("own_target", "").strip() or length
    return fields


class TournamentForm(TableForm, StartForm):
    name = forms.CharField(label=gettext_lazy("The tournament's name"))
    format = forms.ChoiceField(label=gettext_lazy("Format"), choices=FORMAT_NAMES.items(), required=False)
    rounds = forms.IntegerField(label=pgettext_lazy("tournament", "Rounds"), required=False)
    grace = forms.IntegerField(
        label=gettext_lazy("Seconds to come to the table"), required=False, min_value=10, max_value=600
    )
    real_cards = forms.BooleanField(required=False)
    manual = forms.BooleanField(required=False)
    enter = forms.BooleanField(required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(with_own_length(data))
        self.typed_name = data.get("name", "")

    def clean_name(self) -> str:
        try:
            return read_name(self.typed_name)
        except MalformedError as error:
            raise forms.ValidationError(naming.error_text(error)) from None

    def clean_rounds(self) -> int:
        """Only a Swiss uses it."""
        rounds: int | None = self.cleaned_data["rounds"]
        if rounds is None or self.cleaned_data.get("format") != Format.SWISS:
            return USUAL_ROUNDS
        if not 3 <= rounds <= 9:
            raise forms.ValidationError(gettext("A Swiss has from 3 to 9 rounds."))
        return rounds

    def clean(self) -> dict[str, Any]:
        chosen = super().clean()
        if not self.errors and self.options.rules.sides != 2:
            raise forms.ValidationError(gettext("A tournament's match has two players, or two pairs."))
        if not self.errors and self.options.days:
            raise forms.ValidationError(gettext("A tournament cannot use slow tables."))
        return chosen

    def tournament(self, **columns: Any) -> Tournament:
        """Not saved yet."""
        chosen, own = self.cleaned_data, self.declared_fields.keys() - TableForm.declared_fields.keys()
        return Tournament(
            name=chosen["name"],
            format=chosen["format"] or Format.KNOCKOUT,
            rounds=chosen["rounds"],
            grace=chosen["grace"] or USUAL_GRACE,
            real_cards=chosen["real_cards"],
            manual=chosen["manual"],
            starts_at=chosen["starts_at"],
            listed=chosen["public"],
            pairs=self.options.rules.teams,
            table={name: value for name, value in self.remembered.items() if name not in own},
            **columns,
        )
