"""Cards, icons, names, times and addresses, for any template."""

from collections.abc import Iterable
from datetime import UTC, date, datetime
from functools import cache
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext

from basra_site.web.addresses import public_address
from basra_site.web.bundles import drawings
from basra_site.web.dates import end_of, month_of, next_month, site_date, start_of
from games import naming, portraits
from games.engine.cards import SUIT, Card
from games.engine.own_rules import changes_of
from games.engine.presets import PRESETS, Preset
from games.engine.rules import Rules

register = template.Library()
register.filter(naming.bot_name)
register.filter(naming.differences)
register.filter(naming.rules_labels)
register.filter(portraits.portrait)


@cache
def _face(card: Card, language: str) -> SafeString:
    return format_html(
        '<svg class="face suit-{}" viewBox="0 0 100 140" role="img" aria-label="{}"><use href="{}"/></svg>',
        SUIT[card],
        naming.card_name(card),
        drawings.address_of(drawings.CARDS, f"c{card}"),
    )


@register.filter
def face(card: Card) -> SafeString:
    """A card's picture, named for screen readers. It is as wide as the CSS variable --card."""
    return _face(card, get_language())


@register.filter
def faces(cards: Iterable[Card] | str) -> SafeString:
    """Several pictures, from a list of cards or a string such as "3H 4S"."""
    language = get_language()
    return SafeString("".join([_face(card, language) for card in (cards.split() if isinstance(cards, str) else cards)]))


@register.simple_tag
@cache
def card_back() -> SafeString:
    return format_html(
        '<svg class="face back" viewBox="0 0 100 140" aria-hidden="true"><use href="{}"/></svg>',
        drawings.address_of(drawings.CARDS, "back"),
    )


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon icon-{}" aria-hidden="true"><use href="{}"/></svg>',
        name,
        drawings.address_of(drawings.ICONS, name),
    )


@register.filter
def preset_name(preset: str) -> str:
    return str(naming.PRESET_NAMES[preset])


@register.filter
def preset_summary(preset: str) -> str:
    return str(naming.PRESET_SUMMARIES[preset])


@register.filter
def regular_name(regular: str) -> str:
    """Only beside something that says that this is a bot."""
    return str(naming.REGULAR_NAMES[regular])


@register.filter
def pool_name(pool: str) -> str:
    return str(naming.POOL_NAMES[pool])


@register.filter
def unlike(rules: Rules, own: str) -> str:
    """How these rules differ from the preset of this name, in a line."""
    words = list(naming.differences_from(rules.preset, PRESETS[own]).values())
    if rules.jokers and rules.preset.is_basra:
        words.append(ngettext("%(n)s joker", "%(n)s jokers", rules.jokers) % {"n": rules.jokers})
    return " · ".join(words)


@register.filter
def rules_address(preset: Preset) -> str:
    """The rules page at this preset, or its calculator under a table's own rules."""
    if changes := changes_of(preset):
        return f"{reverse('rules')}?{urlencode({'preset': preset.name, **changes})}#calculator"
    return f"{reverse('rules')}#{preset.name}"


@register.filter
def days_a_turn(days: int) -> str:
    return ngettext("%(n)s day a turn", "%(n)s days a turn", days) % {"n": days}


@register.filter
def signed(change: float) -> SafeString:
    """A rating change such as +12 or −7, which reads the same way round in Arabic."""
    whole = round(change)
    sign, mood = ("+", "gain") if whole > 0 else ("−", "loss") if whole < 0 else ("±", "even")
    return format_html('<bdi dir="ltr" class="{}">{}{}</bdi>', mood, sign, abs(whole))


_DAY_FORMATS = {"month": "F Y", "date": "j M Y"}
_TIME_FORMATS = {"time": r"j M Y, H:i \U\T\C", "start": r"D j M, H:i \U\T\C", "hour": r"H:i \U\T\C"}


@register.filter
def moment(when: datetime, shows: str = "time") -> SafeString:
    """The one way to show a time, start, hour, date or month. The page's script puts it in the viewer's zone."""
    if shows in _DAY_FORMATS:
        text = date_format(site_date(when), _DAY_FORMATS[shows])
    else:
        text = date_format(when.astimezone(UTC), _TIME_FORMATS[shows])
    return format_html('<time datetime="{}" data-shows="{}">{}</time>', when.isoformat(timespec="seconds"), shows, text)


@register.simple_tag
def until_end_of(period: str, day: date | None = None, then: str = "") -> SafeString:
    """Has the page load again, or go to `then`, when this "day" or "month" ends. It is the present one unless given."""
    now = timezone.now()
    ends_at = end_of(day or site_date(now)) if period == "day" else start_of(next_month(day or month_of(now)))
    mark = '<i hidden data-turns-at="{}" data-turns-in="{}" data-then="{}"></i>'
    return format_html(mark, ends_at.isoformat(), int((ends_at - now).total_seconds()) + 1, then)


@register.simple_tag(takes_context=True)
def sign_in_address(context: template.RequestContext) -> str:
    """Signing in leads back to the page that the visitor is on, or to where an account page was leading."""
    request, address = context.request, reverse("account_login")
    if request.path.startswith("/accounts/"):
        back = request.GET.get("next", "")
    else:
        back = request.get_full_path() if request.method == "GET" else ""
    return f"{address}?{urlencode({'next': back}, safe='/')}" if back not in ("", "/") else address


@register.simple_tag(takes_context=True)
def whole_address(context: template.RequestContext, path: str) -> str:
    return public_address(context.request, path)


@register.simple_tag
def page_version() -> str:
    return str(settings.STATIC_VERSION)


@register.simple_tag
def shared_address(route: str, code: str, ply: int | None = None) -> str:
    """Of a result, or of the move that led to a position.

    `shared` is the language of the picture, and never of a page. It comes first, for robots.txt to match.
    """
    return f"{reverse(route, args=[code])}?{urlencode({'shared': get_language(), **({'ply': ply} if ply else {})})}"
