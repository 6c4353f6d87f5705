"""The form for a new tournament, and a pasted list of names."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from games import naming
from games.engine.errors import N_, MalformedError
from games.extension import TableForm, read_name

from .formats.state import Format
from .models import Tournament

FORMAT_NAMES = {
    Format.KNOCKOUT.value: gettext_lazy("Knockout"),
    Format.ROUND_ROBIN.value: gettext_lazy("Round robin"),
    Format.SWISS.value: gettext_lazy("Swiss"),
}
USUAL_ROUNDS, USUAL_GRACE = 5, 180
MOST_LINES = 600
_LIST_MARK = re.compile(r"^\s*(\d{1,3}\s*[.)\-–:\t]|[-*•·]\s)\s*(?=\S)")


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


def read_names(pasted: str) -> list[str]:
    """A name a line, or one line with commas. A list's numbers and bullets are dropped."""
    lines = [line for line in pasted.splitlines() if any(letter.isalnum() for letter in line)]
    if len(lines) == 1:
        lines = [part for part in re.split("[,،;؛]", lines[0]) if part.strip()]
    if not lines:
        raise MalformedError(N_("write a name on each line"))
    if len(lines) > MOST_LINES:
        raise MalformedError(N_("that list has more than %(most)s names"), most=MOST_LINES)
    marks = "\ufeff\u200e\u200f"
    return [read_name(_LIST_MARK.sub("", line.strip(marks)).strip(" \t,،;؛")) for line in lines]


def as_pair(line: str) -> str:
    names = [name.strip() for name in re.split(r"[+&]| و | and ", line)]
    if len(names) != 2 or not all(names):
        raise MalformedError(N_("“%(line)s” is not a pair; write two names with + between them"), line=line)
    return read_name(" + ".join(names))
