from django import template

from games.clubs import membership

register = template.Library()
register.simple_tag(membership.clubs_of)
