"""What a page needs in order to share a result or a moment."""

from dataclasses import replace

from django import template
from django.utils import translation
from django.utils.safestring import SafeString

from games.views.review.players import seated_players
from games.views.review.subject import Subject
from games.views.showing.drawing import PIXELS
from games.views.showing.pages import shared_language

from .basra import shared_address

register = template.Library()


@register.simple_tag(takes_context=True)
def review_preview(context: template.RequestContext, subject: Subject) -> SafeString:
    """What a chat app shows for a review's link: in the sharer's language, or else in the first player's."""
    request = context.request
    with translation.override(shared_language(request, subject.language)):
        values: dict[str, object] = {"description": translation.gettext("A match of Basra, move by move")}
        if match := subject.match:
            ply = subject.ply_from(request.GET.get("ply", ""))
            subject = replace(subject, players=seated_players(subject.seats))
            values["preview_path"] = shared_address("review", match.code, ply)
            values["preview_size"] = PIXELS
            values["preview_picture"] = shared_address("picture", match.code, ply)
        with context.push(values, title=subject.title):
            assert context.template is not None
            return context.template.engine.get_template("site/preview.html").render(context)
