"""What all sockets have in common."""

import time
from collections import Counter
from typing import NamedTuple

from django.conf import settings
from django.db import Error

from basra_site.server.patches.consumer import Consumer
from basra_site.web import limits, overload
from basra_site.web.hooks import Hook
from games.engine.errors import N_, BasraError, UnknownRulesError
from games.services.events import Event
from games.services.matches.changes import SessionsChanged
from games.services.refusals import NotAllowedError, TooManyError
from games.views.common.toasts import heartbeat_frame, notice_frame

from . import stale_pages
from .arrivals import arrivals
from .attendance import attendance
from .handshake import callers
from .tasks import spawn
from .viewer import Viewer, is_from_this_site

# Daphne lets us close only with 1000 or 3000 to 4999, so these mirror HTTP's codes.
SIGNED_OUT, REFUSED, TOO_MANY, UNAVAILABLE = 4401, 4403, 4429, 4503

_visitors_at: Counter[str] = Counter()


class Told(NamedTuple):
    socket: "Socket"
    event: Event


# A signed-in socket has been admitted, or has got an event. Subscribers run on the event loop, and must not wait.
socket_admitted = Hook["Socket"]()
socket_told = Hook[Told]()


class Socket(Consumer):
    viewer = Viewer(settings.LANGUAGE_CODE)
    needs_match = False
    # Whether it draws so much of its page that the two must be of one version. No such page has a form to lose.
    draws_page = False
    # How many of a player's sockets this kind leaves free for tables.
    leaves_free = 0
    # Whether its player is marked as present. If not, it is counted by its address, as a visitor's is.
    is_attended = True
    match_id: int | None = None
    is_open = False
    sent_at = 0.0
    _allowance = float(limits.MESSAGE_BURST)
    _received_at = 0.0
    _counted_at: str | None = None

    async def connect(self) -> None:
        if not is_from_this_site(self.scope):
            await self.close()
        elif arrivals.is_full():
            overload.note_shed("sockets")
            await self.accept()
            await self.close_with(UNAVAILABLE)
        else:
            with arrivals.counted():
                await self._admit()

    async def _admit(self) -> None:
        try:
            caller = await callers.ask(self.scope)
            if self.needs_match and caller.match_id is None:
                await self.close()
                return
            self.viewer, self.match_id = caller.viewer, caller.match_id
            await self.accept()
            self.is_open = True
            if self._is_one_too_many(caller.sockets):
                await self.close_over_limit(TooManyError(N_("you have too many pages of this site open; close some")))
            else:
                await self.enter()
                if self.draws_page:
                    await stale_pages.admit(self)
                if self.viewer.user_id and self.is_attended:
                    socket_admitted.send(self)
        except (NotAllowedError, UnknownRulesError) as refusal:
            await self.turn_away(refusal)
        except Error:
            await self.close_with(UNAVAILABLE)

    async def still_connecting(self) -> None:
        await self.push(heartbeat_frame(0))

    def _is_one_too_many(self, stored: int) -> bool:
        if self.is_attended and (user_id := self.viewer.user_id):
            # Sockets that open together are not stored yet.
            held = max(stored, attendance.sockets_of(user_id))
            return limits.reached(held + self.leaves_free, limits.SOCKETS_PER_USER)
        address = (self.scope.get("client") or [""])[0]
        if limits.reached(_visitors_at[address], limits.SOCKETS_PER_ADDRESS):
            return True
        _visitors_at[address] += 1
        self._counted_at = address
        return False

    async def enter(self) -> None:
        await attendance.arrive(self)

    def leave(self) -> None:
        attendance.depart(self)

    async def on_event(self, event: Event) -> None:
        """An event on the topic of the signed-in viewer."""
        if isinstance(event, SessionsChanged):
            spawn(attendance.check_sessions(event.user_id))
        socket_told.send(Told(self, event))

    async def handle(self, text: str | None) -> None:
        """Handle one message; a binary one comes as None."""

    def closed(self) -> None:
        self.is_open = False
        if (address := self._counted_at) is not None:
            _visitors_at[address] -= 1
            if not _visitors_at[address]:
                del _visitors_at[address]
        stale_pages.forget(self)
        self.leave()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not self.is_open:
            return
        now = time.monotonic()
        earned = (now - self._received_at) * limits.MESSAGES_A_SECOND
        self._allowance, self._received_at = min(limits.MESSAGE_BURST, self._allowance + earned) - 1, now
        if self._allowance < 0 and settings.RATE_LIMITS:
            await self.close_over_limit(TooManyError(N_("this page sent too many messages too quickly")))
        else:
            await self.handle(text_data)

    def refund_message(self) -> None:
        self._allowance += 1

    async def push(self, html: str, *, is_table: bool = False, public: str = "") -> None:
        """Only tables are compressed, and `public`: a start of `html` with nothing hidden from those named in it.

        The size of anything else could tell a stranger whether their words match a secret.
        """
        if self.is_open:
            self.sent_at = time.monotonic()
            await self.send_text(html, is_table, public)

    async def check_line(self, ply: int, seconds: float) -> None:
        if self.is_open:
            await self.send_and_ping(heartbeat_frame(ply), seconds)

    async def close_over_limit(self, reason: BasraError) -> None:
        await self.push(notice_frame(reason, self.viewer.language))
        await self.close_with(TOO_MANY)

    async def turn_away(self, refusal: BasraError) -> None:
        if self.is_open:
            await self.push(notice_frame(refusal, self.viewer.language))
            await self.close_with(REFUSED)

    async def sign_out(self) -> None:
        await self.push(notice_frame(BasraError(N_("you have been signed out")), self.viewer.language))
        await self.close_with(SIGNED_OUT)

    async def close_with(self, code: int) -> None:
        self.is_open = False
        await self.close(code)


class NoSuchSocket(Socket):
    """For any other address, on which Channels' router would raise."""

    async def connect(self) -> None:
        await self.close()
