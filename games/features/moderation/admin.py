"""The list of refused words. The rest of the desk has pages of its own, in `desk/`."""

from typing import Any, cast

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User

from .models import Action, Entry, RefusedWord


def _record(request: HttpRequest, action: Action, word: str) -> None:
    Entry.objects.create(operator=cast(User, request.user), action=action, detail=word, created_at=timezone.now())


@admin.register(RefusedWord)
class RefusedWordAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["word", "in_use", "inside_words"]
    ordering = ["word"]

    @admin.display(description=_("Names in use"))
    def in_use(self, word: RefusedWord) -> str:
        return format_html('<a href="{}">{}</a>', reverse("desk:search", query={"q": word.word}), gettext("Find them"))

    def save_model(self, request: HttpRequest, obj: RefusedWord, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change and "word" in form.changed_data:
            _record(request, Action.WORD_ALLOWED, form.initial["word"])
        if form.has_changed():
            _record(request, Action.WORD_REFUSED, obj.word)

    def delete_model(self, request: HttpRequest, obj: RefusedWord) -> None:
        _record(request, Action.WORD_ALLOWED, obj.word)
        super().delete_model(request, obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[RefusedWord]) -> None:
        for word in queryset:
            self.delete_model(request, word)
