"""Everything the engine refuses, in words that the site can translate."""

from collections.abc import Callable


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it."""
    return message


class BasraError(ValueError):
    """A refusal whose template and values are kept apart, so each viewer reads it in their own language."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def describe(self, translate: Callable[[str], str] = str, quote: Callable[[str], str] = str) -> str:
        values = {
            name: value.describe(translate, quote) if isinstance(value, BasraError) else quote(str(value))
            for name, value in self.values.items()
        }
        return translate(self.template) % values

    def __str__(self) -> str:
        return self.describe()


class MalformedError(BasraError):
    """The text is not a card or a move."""


class IllegalMoveError(BasraError):
    """The move is well formed, but the position does not allow it."""


class AmbiguousMoveError(BasraError):
    """The card has several captures and the move names none."""


class RulesError(BasraError):
    """The options do not make a game."""


class RecordError(BasraError):
    """The record cannot be read, or does not describe a real match."""


class UnknownRulesError(BasraError):
    """A stored match has rules that this version of the code does not know."""
