from typing import Any

from django import template
from django.conf import settings
from django.utils import timezone

from basra_site.server.backups.health import health

register = template.Library()


@register.inclusion_tag("admin/backups.html")
def backups_panel() -> dict[str, Any]:
    return {**health(timezone.now())._asdict(), "remote": settings.BACKUP_REMOTE}
