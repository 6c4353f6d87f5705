"""From the code in an address to its match."""

from django.http import Http404, HttpRequest

from games.services.matches import sql
from games.services.matches.loading import load
from games.services.matches.table import Table
from games.services.matches.visibility import Sight, sight_of


def match_id_or_404(code: str) -> int:
    if match_id := sql.match_ids([code]).get(code):
        return match_id
    raise Http404


def table_and_sight(request: HttpRequest, code: str) -> tuple[Table, Sight]:
    """The table as it appears to this viewer."""
    table = load(match_id_or_404(code))
    sight = sight_of(table.info, request.user.pk)
    sight.check()
    return sight.of(table), sight


def table_to_watch(request: HttpRequest, code: str) -> Table:
    return table_and_sight(request, code)[0]
