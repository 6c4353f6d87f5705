"""The stream of a player's records."""

from collections.abc import Iterator
from weakref import WeakSet

from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from basra_site.web import limits
from basra_site.web.overload import RETRY_AFTER_SECONDS
from basra_site.web.too_many import network_of
from games.extension import records_of, revealed_among

from .answers import endpoint, too_many
from .giving_way import Pace
from .history import History
from .players import find_player

NDJSON = "application/x-ndjson"
MATCHES_A_CHUNK = 40
# About a millisecond's work.
RECORDS_A_TURN = 4
# A stream that is ahead of this waits for live moves.
RECORDS_A_SECOND = 600
# On each process. The first protects the server, so it is never lifted.
STREAMS, STREAMS_PER_ADDRESS = 20, 4


class Stream(Iterator[bytes]):
    """Each chunk is read afresh from a cursor, so no transaction is open while the client reads."""

    def __init__(self, history: History, address: str) -> None:
        self._history, self.address, self.is_open = history, address, True
        self._pace = Pace(RECORDS_A_SECOND)
        # Read ahead, so that a bad cursor is refused before the response begins.
        self._seats = history.read(MATCHES_A_CHUNK)

    def __next__(self) -> bytes:
        with self._pace.working():
            return self._chunk()

    def _chunk(self) -> bytes:
        seats, self._seats = self._seats or self._history.read(MATCHES_A_CHUNK), []
        if not seats:
            self.close()
            raise StopIteration
        lines = []
        for record in records_of(revealed_among([seat.match for seat in seats], None)):
            lines.append(record.as_json() + "\n")
            if len(lines) % RECORDS_A_TURN == 0:
                self._pace.after(RECORDS_A_TURN)
        return "".join(lines).encode()

    def close(self) -> None:
        self.is_open = False


# Only the API's one thread adds to this or reads it.
_streams: WeakSet[Stream] = WeakSet()


@endpoint
def records(request: HttpRequest, name: str) -> HttpResponseBase:
    stream = Stream(History(request, find_player(name)), network_of(request))
    if request.method == "HEAD":
        return HttpResponse(content_type=NDJSON)
    addresses = [one.address for one in _streams if one.is_open]
    if limits.reached(addresses.count(stream.address), STREAMS_PER_ADDRESS):
        raise too_many(f"An address may read {STREAMS_PER_ADDRESS} streams at once.", RETRY_AFTER_SECONDS)
    if len(addresses) >= STREAMS:
        raise too_many(f"The site sends {STREAMS} streams at once, and all are in use.", RETRY_AFTER_SECONDS)
    _streams.add(stream)
    # The header keeps nginx from spooling the stream to its disk.
    return StreamingHttpResponse(stream, content_type=NDJSON, headers={"X-Accel-Buffering": "no"})
