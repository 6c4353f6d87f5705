from django import template

from basra_site.web import dates
from games import naming
from games.engine.rules import Rules
from games.features.clubs.models import Club
from games.features.tournaments import listing, trophies
from games.features.tournaments.forms import FORMAT_NAMES
from games.features.tournaments.models import Stage, Tournament

register = template.Library()
register.simple_tag(trophies.trophies_of)
register.simple_tag(listing.cup_for)
register.simple_tag(dates.site_zone)

ON_CLUB_PAGE = 8


@register.filter
def format_name(format: str) -> str:
    return str(FORMAT_NAMES[format])


@register.filter
def match_labels(rules: Rules) -> list[str]:
    """Without "2 players", which would be taken for the size of the field."""
    preset, sides, *others = naming.rules_labels(rules)
    return [preset, sides, *others] if rules.teams else [preset, *others]


@register.simple_tag
def tournaments_of(club: Club) -> list[Tournament]:
    held = Tournament.objects.filter(club=club).exclude(status=Stage.CANCELLED)
    return list(held.order_by(*listing.UNFINISHED_FIRST)[:ON_CLUB_PAGE])
