from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from games.extension import rough_shape


def key_of(text: str) -> str:
    """The same for every spelling and disguise of a word, such as "Idiot", "1d10t" and "i-d-i-o-t"."""
    return rough_shape(text).replace("_", "").replace("-", "")


class RefusedWord(models.Model):
    word = models.CharField(_("word"), max_length=names.LONGEST, help_text=_("One spelling is enough."))
    key = models.TextField(unique=True, editable=False)
    inside_words = models.BooleanField(
        _("also inside longer words"),
        default=False,
        help_text=_("Leave this off for a short word, which innocent names may contain."),
    )

    class Meta:
        verbose_name = _("refused word")
        verbose_name_plural = _("refused words")

    def __str__(self) -> str:
        return self.word

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = key_of(self.word)
        super().save(*args, **kwargs)

    def clean(self) -> None:
        if self.word and len(names.fold(self.word).strip("_-")) < names.SHORTEST:
            raise ValidationError({"word": gettext("A word needs at least two letters.")})
        if RefusedWord.objects.filter(key=key_of(self.word)).exclude(pk=self.pk).exists():
            raise ValidationError({"word": gettext("This word is on the list already, perhaps in another spelling.")})
