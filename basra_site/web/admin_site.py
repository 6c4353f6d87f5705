"""The admin, in which every model's form is refused if its row has changed since the form was drawn."""

from typing import Any

from django.contrib import admin
from django.core.exceptions import ValidationError
from django.db import connection
from django.http import HttpRequest
from django.utils.html import format_html

from . import stale


def _stored(form: Any) -> dict[str, Any]:
    values = {name: form.initial.get(name) for name in form.fields}
    return {name: sorted(map(str, value)) if isinstance(value, list) else value for name, value in values.items()}


class RefusesStaleForms(admin.ModelAdmin):  # type: ignore[type-arg]
    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        found = super().get_object(request, object_id, from_field)
        if found and request.method == "POST" and connection.in_atomic_block:
            # The admin writes every column, so none may change between this reading and that.
            list(self.model._base_manager.select_for_update(no_key=True).filter(pk=found.pk).values("pk"))
            return super().get_object(request, object_id, from_field)
        return found

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any) -> Any:
        class Form(super().get_form(request, obj, change, **options)):  # type: ignore[misc]
            stored = property(_stored)

            def clean(self) -> Any:
                if obj and stale.is_stale(self.data.get(stale.FIELD), self.stored):
                    link = format_html('<a href="{}">{}</a>', request.get_full_path(), stale.EXPLANATION)
                    raise ValidationError(link, code="stale")
                return super().clean()

        return Form


class AdminSite(admin.AdminSite):
    def register(self, model_or_iterable: Any, admin_class: Any = None, **options: Any) -> None:
        own = admin_class or admin.ModelAdmin
        super().register(model_or_iterable, type(own.__name__, (RefusesStaleForms, own), {}), **options)
