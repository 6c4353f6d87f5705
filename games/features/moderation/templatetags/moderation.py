from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string

from accounts.models import User
from basra_site.web.middleware import wants_fragment
from games.features.moderation.banned import ban_on_browser
from games.features.moderation.desk.queue import waiting_for
from games.features.moderation.models import Kind, Message, News, Sanction
from games.features.moderation.telling import note_shown, take_messages

register = template.Library()


def _will_be_read(request: HttpRequest) -> bool:
    """Not a missing icon, a part of a page, or a page that the browser fetches in case it is wanted."""
    is_page = request.method == "GET" and request.resolver_match is not None and not wants_fragment(request)
    return is_page and "Sec-Purpose" not in request.headers


@register.simple_tag(takes_context=True)
def messages_from_operator(context: template.Context) -> str:
    """Each is shown once. A ban, or a name that must be changed, is shown on every page."""
    request = context.get("request")
    if not isinstance(request, HttpRequest) or not _will_be_read(request):
        return ""
    user = request.user
    if isinstance(user, User):
        lasting = user.sanctions.filter(kind=Kind.RENAME).first() if user.removed_name_key else None
        taken = take_messages(user.pk) if user.has_messages else []
    else:
        lasting, taken = ban_on_browser(request), []
        if lasting:
            note_shown(lasting)
    if lasting:
        taken = [Message(news=News.SANCTION, sanction=lasting), *(one for one in taken if one.sanction != lasting)]
    if not taken:
        return ""
    return render_to_string("moderation/messages.html", {"taken": taken, "user": user, "path": request.path})


@register.filter
def sanctions_to_recall(user: User) -> list[Sanction]:
    return list(user.sanctions.filter(kind__in=[Kind.WARNING, Kind.BAR]).order_by("pk"))


@register.filter
def players_waiting(operator: User) -> int:
    return len(waiting_for(operator))
