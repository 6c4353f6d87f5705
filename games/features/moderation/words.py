"""Refuses a new name that holds one of the operator's refused words."""

from django.core.exceptions import ValidationError
from django.db.models import F, TextField, Value
from django.utils.translation import gettext

from accounts.names import LONGEST
from games.extension import readings

from .models.word import RefusedWord, key_of

_ARABIC_ARTICLE = key_of("ال")


def refuse_listed_words(name: str) -> None:
    name = name[:LONGEST]
    phrases = _phrases(name)
    # The database narrows the list to the words whose letters occur at all.
    letters = Value(" ".join([key_of(name), *map("".join, readings(name))]), TextField())
    for word in RefusedWord.objects.alias(letters=letters).filter(letters__contains=F("key")):
        if word.inside_words or {word.key, _ARABIC_ARTICLE + word.key} & phrases:
            raise ValidationError(
                gettext("This name has a word that is not allowed here. Choose another."), code="word"
            )


def _phrases(name: str) -> set[str]:
    """Every run of whole words, joined, so that spaces inside a refused word do not hide it."""
    return {
        "".join(words[start:stop])
        for words in readings(name)
        for start in range(len(words))
        for stop in range(start + 1, len(words) + 1)
    }
