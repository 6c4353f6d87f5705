"""A player's own history as CSV, sent while it is being read."""

from collections.abc import Iterator

from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.urls import reverse
from django.utils.translation import get_language, override
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.guests import account_required
from accounts.models import User
from basra_site.web import limits, spreadsheets
from basra_site.web.addresses import public_address
from basra_site.web.dates import site_time
from basra_site.web.too_many import too_many
from games import naming
from games.views.common.refusals import refuse

from .filters import FilterError, Filters
from .history import history_of
from .rows import Row, rows_of

MATCHES_A_CHUNK = 200
# In every language, so that a formula or a script can rely on them.
COLUMNS = (
    *("ended_at", "result", "place", "partner", "opponents", "points", "opponents_points", "basras", "jack_basras"),
    *("rating_change", "rated", "void", "preset", "starred", "note", "review"),
)


@require_GET
@never_cache
@account_required
def history_csv(request: HttpRequest) -> HttpResponseBase:
    player = request.user
    assert isinstance(player, User)
    try:
        filters = Filters.read(request.GET, is_own=True)
    except FilterError as error:
        return refuse(request, naming.error_text(error), 400)
    if wait := limits.spend((limits.SPREADSHEETS, player.pk)):
        return too_many(request, wait)
    chunks = _chunks(request, player, filters, get_language())
    return StreamingHttpResponse(chunks, headers=spreadsheets.headers(f"basra-{player.username}.csv"))


def _chunks(request: HttpRequest, player: User, filters: Filters, language: str) -> Iterator[str]:
    """Each chunk has queries of its own, since the next may be read on another thread."""
    yield spreadsheets.BYTE_ORDER_MARK + spreadsheets.lines([COLUMNS])
    history = history_of(player, player.pk, filters)
    cursor: str | None = ""
    while cursor is not None:
        seats, cursor = history.read_on(cursor, MATCHES_A_CHUNK)
        with override(language):
            text = spreadsheets.lines(_cells(request, row) for row in rows_of(player, seats, player.pk))
        yield text


def _cells(request: HttpRequest, row: Row) -> list[object]:
    seat, match, (own, *others) = row.seat, row.seat.match, row.sides
    assert seat.ended_at is not None and row.star is not None
    return [
        site_time(seat.ended_at).replace(tzinfo=None, microsecond=0),
        row.result,
        seat.place,
        " + ".join(name.text for name, _ in own.names[1:]),
        " + ".join(name.text for side in others for name, _ in side.names),
        seat.points,
        max((side.points for side in others if side.points is not None), default=None),
        seat.basras,
        seat.jack_basras,
        row.change,
        int(match.rated),
        int(match.voided_at is not None),
        match.preset,
        int(row.star.starred),
        row.star.note,
        public_address(request, reverse("review", args=[match.code])),
    ]
