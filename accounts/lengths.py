"""Refuses an overlong name, password or address before anything reads it."""

from typing import Any

from django import forms
from django.forms.utils import ErrorDict

from . import names
from .spelling import LONGEST_TYPED

# Release 1.0 had no limit, so this is far above any password in use.
LONGEST_PASSWORD = 4096


def _longest(field: forms.CharField) -> int:
    if isinstance(field.widget, forms.PasswordInput):
        return LONGEST_PASSWORD
    # A name that is only a little too long goes on to the usual check, which leaves it in the form to be shortened.
    return max(field.max_length or 0, LONGEST_TYPED)


class LengthFirstForm(forms.BaseForm):
    """Django would run every validator on the whole value, and then send it back in the page."""

    def full_clean(self) -> None:
        too_long = {
            name: field.max_length or LONGEST_PASSWORD
            for name, field in self.fields.items()
            if isinstance(field, forms.CharField) and len(self.data.get(name) or "") > _longest(field)
        }
        if not too_long:
            return super().full_clean()
        data: Any = self.data
        self.data = data = data.copy()
        self._errors, self.cleaned_data = ErrorDict(), {}
        for name, most in too_long.items():
            data[name] = ""
            self.add_error(name, names.too_long(most))
        return None
