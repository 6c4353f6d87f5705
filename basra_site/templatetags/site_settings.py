from typing import Any

from django import template
from django.conf import settings

from basra_site.web.dates import site_zone

register = template.Library()


@register.inclusion_tag("admin/settings.html")
def settings_panel() -> dict[str, Any]:
    return {
        "contact": settings.CONTACT.removeprefix("mailto:"),
        "preset": settings.SITE_PRESET,
        "zone": site_zone(),
        "sends_mail": settings.SENDS_MAIL,
    }
