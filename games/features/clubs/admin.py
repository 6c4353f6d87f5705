from django.contrib import admin
from django.http import HttpRequest

from .models import Club


@admin.register(Club)
class NameAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """An operator can change an offensive name."""

    fields = list_display = ("name",)
    search_fields = ("name", "code")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
