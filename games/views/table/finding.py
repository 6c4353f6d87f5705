"""From the code in an address to its match."""

from django.http import Http404, HttpRequest

from games.services.matches import sql
from games.services.matches.loading import load
from games.services.matches.table import Table
from games.services.matches.visibility import check_may_watch


def match_id_or_404(code: str) -> int:
    if match_id := sql.match_ids([code]).get(code):
        return match_id
    raise Http404


def table_to_watch(request: HttpRequest, code: str) -> Table:
    table = load(match_id_or_404(code))
    check_may_watch(table.info, request.user.pk)
    return table
