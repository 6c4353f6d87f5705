"""A player's copy of what the site stores about them. Their matches' records are a separate download."""

from typing import Any, NamedTuple

from django.apps import apps
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts import preferences
from accounts.guests import account_required
from basra_site.web import limits
from basra_site.web.too_many import too_many

MOST_ROWS = 20_000


class Part(NamedTuple):
    model: str
    # The column that says whose row it is.
    owner: str
    columns: str


PARTS = {
    "account": Part(
        "accounts.User",
        "pk",
        "username email language date_joined last_login is_staff barred_from_rated shows_online challengers "
        f"last_table {' '.join(preferences.DEFAULTS)}",
    ),
    "matches": Part("games.Seat", "user", "match__code index result place points left_why ended_at"),
    "career": Part("games.Career", "user", "played wins draws losses left basras rounds streak best_streak"),
    "opponents": Part("games.Rivalry", "user", "opponent__username bot played wins draws losses"),
    "ratings": Part("games.Rating", "user", "pool value matches peak last_played_at"),
    "rating_changes": Part("games.RatingChange", "user", "pool match__code before after created_at"),
    "rating_refunds": Part("games.RatingRefund", "user", "pool match__code before after created_at"),
    "uploads": Part("games.Upload", "user", "code uploaded_at record"),
    "reports_sent": Part("moderation.Report", "reporter", "name reason text match__code created_at closed_at"),
    "sanctions": Part("moderation.Sanction", "player", "kind reason until removed_name"),
    "abandoned": Part("quitters.Quitter", "user", "strikes offence struck_at kept_out_until"),
    "lessons": Part("learn.FinishedLesson", "user", "lesson"),
    "puzzle_rating": Part("learn.Solver", "user", "rating tries solved"),
    "puzzles": Part("learn.FirstTry", "user", "puzzle solved"),
    "mistakes_gone_over": Part("learn.RevisitedMistake", "user", "match__code ply"),
    "notices": Part("notices.Notice", "user", "kind match__code created_at"),
    "push_addresses": Part("notices.Subscription", "user", "endpoint"),
    "follows": Part("social.Follow", "user", "other__username"),
    "blocks": Part("social.Block", "user", "other__username"),
    "clubs": Part("clubs.Member", "user", "club__name role"),
    "club_results": Part("clubs.Line", "user", "result__club__name result__played_at side points"),
    "tournaments_organised": Part("tournaments.Tournament", "organiser", "code name format status created_at"),
    "tournaments": Part("tournaments.Entrant", "user", "tournament__name withdrawn removed place"),
    "tournaments_as_partner": Part("tournaments.Entrant", "partner", "tournament__name withdrawn removed place"),
    "daily_boards": Part("daily.Attempt", "user", "board__day board__number practice result"),
    "daily_scores": Part("daily.Score", "user", "day value"),
    "daily_streak": Part("daily.Streak", "user", "length last_day"),
}


def _rows(part: Part, user_id: int | None) -> list[dict[str, Any]]:
    """The latest first."""
    rows = apps.get_model(part.model).objects.filter(**{part.owner: user_id}).order_by("-pk")
    return list(rows.values(*part.columns.split())[:MOST_ROWS])


@require_GET
@never_cache
@account_required
def export_account(request: HttpRequest) -> HttpResponse:
    if wait := limits.spend((limits.EXPORTS, request.user.pk)):
        return too_many(request, wait)
    name = f"basra-{request.user.get_username()}.json"
    return JsonResponse(
        {title: _rows(part, request.user.pk) for title, part in PARTS.items()},
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)},
    )
