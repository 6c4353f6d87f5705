"""Many positions in one answer, which the page fetches ahead so that a step needs no request."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template import Engine, RequestContext
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from basra_site.web import limits
from basra_site.web.too_many import player_or_network, too_many
from games.services.matches.visibility import may_reveal
from games.services.review import queue, results

from .position import position_context
from .refusals import json_refusal
from .subject import Subject, find_match, of_match, of_upload

# static/js/review/steps.js asks for no more.
MOST_STEPS = 96
# This many cost about as much as one step that is asked for alone.
STEPS_A_PART = 8

_PLIES = re.compile(rf"[0-9]{{1,6}}(,[0-9]{{1,6}}){{0,{MOST_STEPS - 1}}}")


@require_safe
@never_cache
def match_steps(request: HttpRequest, code: str) -> HttpResponse:
    match = find_match(code)
    if not may_reveal(match, request.user.pk):
        return json_refusal(_("This match is not open to you."), 403)
    if match.started_at is None:
        return json_refusal(_("Nothing to review"), 404)
    return _steps(request, of_match(match, request.user.pk))


@require_safe
@never_cache
def upload_steps(request: HttpRequest, code: str) -> HttpResponse:
    return _steps(request, of_upload(code))


def _steps(request: HttpRequest, subject: Subject) -> HttpResponse:
    subject, text = subject.seen_as_asked(request.GET), request.GET.get("plies", "")
    if not _PLIES.fullmatch(text):
        reason = _("Give the numbers of up to %(most)s moves, with commas between them.") % {"most": MOST_STEPS}
        return json_refusal(reason, 400)
    plies = sorted(set(map(subject.ply_from, text.split(","))))
    rounds = set(map(subject.timeline.round_of_move, plies))
    # Replaying a round costs about a part too.
    parts = len(plies) // STEPS_A_PART + len(rounds)
    if wait := limits.spend((limits.COSTLY_PARTS, player_or_network(request)), times=parts):
        return too_many(request, wait)
    stored = queue.find(subject.source)
    graded = results.in_rounds(stored, subject.course, rounds) if stored and stored.is_done else None
    template, context, steps = Engine.get_default().get_template("review/commentary.html"), RequestContext(request), {}
    # Bound once, so that the context processors do not run again for each position.
    with context.bind_template(template):
        for ply in plies:
            with context.push(position_context(subject, ply, graded)):
                steps[ply] = [context["board"], template.render(context)]
    return JsonResponse(steps, json_dumps_params={"ensure_ascii": False})
