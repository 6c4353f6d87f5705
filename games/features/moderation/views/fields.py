from typing import Any

from django import forms


class TextField(forms.CharField):
    """A few lines of someone's own words."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.Textarea({"rows": 3, "dir": "auto"}), **options)

    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, but sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def bound_data(self, data: Any, initial: Any) -> Any:
        """A text that is a little too long comes back to be shortened, but megabytes do not."""
        return data[: 5 * (self.max_length or 0)] if data else data
