"""The filters that take one tap. Any other filter that is set becomes a chip too, which a tap takes off."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple
from urllib.parse import urlencode

from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext

from accounts.names import fold
from basra_site.web.dates import site_date
from games import naming

from .filters import Filters
from .people import Name

# Long enough to hold all that anyone calls last week.
RECENT_DAYS = 14
MANY_BASRAS = 3


class Chip(NamedTuple):
    field: str
    label: str
    is_on: bool
    # The filters after a tap on it.
    query: str
    portrait: str = ""


def result_names() -> dict[str, str]:
    return {
        "win": gettext("Wins"),
        "draw": gettext("Draws"),
        "loss": gettext("Losses"),
        "aborted": pgettext("result", "Aborted"),
    }


def quick_chips(filters: Filters, is_own: bool) -> list[Chip]:
    present = filters.as_query()
    offered = Filters(since=_recently(), min_basras=MANY_BASRAS, starred=is_own or None)
    # What is set takes the place of what is offered for that filter.
    shown = offered._replace(**{field: getattr(filters, field) for field in present})
    values = shown.as_query()
    fields = sorted(values.keys() - {"opponent"}, key=lambda field: (field in offered.as_query(), field))
    return [_chip(present, field, values[field], _label(shown, field), field in present) for field in fields]


def opponent_chips(filters: Filters, rivals: Sequence[Name]) -> list[Chip]:
    """The one that is on comes first, where a phone shows it."""
    present, chosen = filters.as_query(), fold(filters.opponent)
    chips = [
        _chip(present, "opponent", name.text, name.text, fold(name.text) == chosen)._replace(portrait=name.portrait)
        for name in rivals
        if name.has_profile or name.is_bot
    ]
    if filters.opponent and not any(chip.is_on for chip in chips):
        chips.append(_chip(present, "opponent", "", gettext("Against %(name)s") % {"name": filters.opponent}, True))
    return sorted(chips, key=lambda chip: not chip.is_on)


def _chip(present: dict[str, str], field: str, value: str, label: str, is_on: bool) -> Chip:
    others = {name: text for name, text in present.items() if name != field}
    return Chip(field, label, is_on, urlencode(others if is_on else others | {field: value}))


def _recently() -> date:
    return site_date() - timedelta(days=RECENT_DAYS)


def _label(filters: Filters, field: str) -> str:
    value = getattr(filters, field)
    match field:
        case "result":
            return result_names()[value]
        case "preset":
            return str(naming.PRESET_NAMES[value])
        case "partner":
            return gettext("With %(name)s") % {"name": value}
        case "since" if value == _recently():
            return gettext("Last 2 weeks")
        case "since":
            return gettext("From %(day)s") % {"day": date_format(value, "j M Y")}
        case "until":
            return gettext("Up to %(day)s") % {"day": date_format(value, "j M Y")}
        case "min_basras":
            return gettext("%(n)s+ basras") % {"n": value}
        case "rated":
            return gettext("Rated") if value else gettext("Unrated")
        case "starred":
            return gettext("Starred") if value else gettext("Not starred")
    return gettext("Note: %(words)s") % {"words": value}
