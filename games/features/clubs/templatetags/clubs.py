from django import template

from games.features.clubs import membership

register = template.Library()
register.simple_tag(membership.clubs_of)
