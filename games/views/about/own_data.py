"""A player's copy of what the site stores about them. Records are a separate download."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.guests import account_required
from basra_site.web import limits
from basra_site.web.too_many import too_many
from games.feature import Rows, stored_rows

MOST_ROWS = 20_000


def _of(rows: Rows, user_id: int | None) -> QuerySet[Any]:
    return rows.model._default_manager.filter(**{rows.owner: user_id})


def _exported(rows: Rows, user_id: int | None) -> list[dict[str, Any]]:
    """The latest first."""
    return list(_of(rows, user_id).order_by("-pk").values(*rows.columns.split())[:MOST_ROWS])


@require_GET
@never_cache
@account_required
def export_account(request: HttpRequest) -> HttpResponse:
    if wait := limits.spend((limits.EXPORTS, request.user.pk)):
        return too_many(request, wait)
    name = f"basra-{request.user.get_username()}.json"
    return JsonResponse(
        {rows.exported_as: _exported(rows, request.user.pk) for rows in stored_rows() if rows.exported_as},
        json_dumps_params={"ensure_ascii": False, "indent": 1},
        headers={"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)},
    )
