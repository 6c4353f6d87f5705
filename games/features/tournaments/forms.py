"""The form for a new tournament."""

from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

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


class TournamentForm(TableForm):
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
        super().__init__(data)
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
            pairs=self.options.rules.teams,
            table={name: value for name, value in self.remembered.items() if name not in own},
            **columns,
        )
