"""A player's copy of what the site stores about them. Records are a separate download."""

from collections.abc import Iterator
from typing import Any, cast

from django.contrib.admin.views.decorators import staff_member_required
from django.core.exceptions import PermissionDenied
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.guests import account_required
from accounts.models import User
from basra_site.web import limits
from basra_site.web.too_many import too_many
from games.feature import Rows, stored_rows

ROWS_A_CHUNK = 1000


def _chunks_of(rows: Rows, user_id: int | None) -> Iterator[list[dict[str, Any]]]:
    """The latest first. Each chunk is a query of its own, since the next may be read on another thread."""
    columns = rows.columns.split()
    own = rows.model._default_manager.filter(**{rows.owner: user_id}, **rows.exported_if)
    newest = rest = own.order_by("-pk").values_list("pk", *columns)
    while chunk := list(rest[:ROWS_A_CHUNK]):
        yield [dict(zip(columns, values, strict=True)) for _, *values in chunk]
        if len(chunk) < ROWS_A_CHUNK:
            return
        rest = newest.filter(pk__lt=chunk[-1][0])


def _as_json(user_id: int | None) -> Iterator[str]:
    """One object, with a list for each kind of row and a line for each row."""
    encode = DjangoJSONEncoder(ensure_ascii=False).encode
    for number, rows in enumerate(rows for rows in stored_rows() if rows.exported_as):
        yield f"{',' if number else '{'}\n {encode(rows.exported_as)}: ["
        for later, chunk in enumerate(_chunks_of(rows, user_id)):
            yield ("," if later else "") + ",".join(f"\n  {encode(row)}" for row in chunk)
        yield "]"
    yield "\n}\n"


@require_GET
@never_cache
@account_required
def export_account(request: HttpRequest) -> HttpResponseBase:
    return _download(request, cast(User, request.user))


@require_GET
@never_cache
@staff_member_required
def export_for_player(request: HttpRequest, pk: int) -> HttpResponseBase:
    """The operator's way to answer a player who cannot sign in."""
    if not request.user.is_superuser:
        raise PermissionDenied
    return _download(request, get_object_or_404(User, pk=pk, deleted_at=None))


def _download(request: HttpRequest, player: User) -> HttpResponseBase:
    if wait := limits.spend((limits.EXPORTS, request.user.pk)):
        return too_many(request, wait)
    name = f"basra-{player.username}.json"
    return StreamingHttpResponse(
        _as_json(player.pk),
        content_type="application/json",
        headers={"Content-Disposition": content_disposition_header(as_attachment=True, filename=name)},
    )
