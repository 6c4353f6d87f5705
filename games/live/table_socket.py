"""`/ws/m/<id>/`: pushes the viewer's table after every change, and takes their seed, moves and phrases."""

import asyncio
import logging

from django.db import Error
from django.utils import timezone

from accounts.models import User
from basra_site.web import limits
from games.engine.errors import N_, BasraError
from games.models import Presence, Vacated
from games.services.events import Event, table_topic
from games.services.lobby.searches import may_search_behind
from games.services.lobby.seeks import SearchChanged
from games.services.matches.blocks import blockers_of
from games.services.matches.held_phrases import held_until
from games.services.matches.loading import load_current
from games.services.matches.play import NOT_SEATED, is_stored, play_own_move
from games.services.matches.score_taps import tap_past_score
from games.services.matches.table import Sitter, Table
from games.services.matches.timeouts import played_for
from games.services.matches.visibility import Sight, sights_of
from games.services.matches.waiting import add_seed
from games.services.refusals import NotAllowedError, RefusedError, TooManyError
from games.views.common.toasts import notice_frame
from games.views.table.frames import table_frame
from games.views.table.since import since_frame
from games.views.table.speech import speech_for

from .base_socket import Socket
from .batches import Batcher
from .database import Lane, in_database
from .gate import gate
from .hub import hub
from .messages import MoveMessage, PhraseMessage, ReadMessage, SeedMessage, read_message
from .rooms import Phrase, Room, rooms
from .searches import searches

logger = logging.getLogger(__name__)

_sights = Batcher(sights_of)


class SignedOutError(Exception):
    pass


class RepeatedMoveError(Exception):
    """The page sent its move again, because the answer to the first was lost."""


class TableSocket(Socket):
    needs_match = draws_page = True
    room: Room | None = None
    _was_removed = False
    # For a spectator: how the table appears to them, or None while that is being asked, and who sat there at the time.
    _sight: Sight | None = None
    _asked_about: tuple[int, ...] | None = None
    _times_held = 0
    # The version and the sight of the last frame that they were sent.
    _shown: tuple[int, Sight] | None = None

    async def enter(self) -> None:
        assert self.match_id is not None
        room = self.room = rooms.enter(self.match_id)
        await hub.subscribe(table_topic(self.match_id), room)
        await super().enter()
        await room.reload()
        await gate.add(self)
        room.sockets.add(self)
        if self._is_seated:
            await self.show(self.table, {})
            await self._show_missed_moves()
            if may_search_behind(self.table.info, self.viewer.user_id):
                searches.add(self)
        else:
            self.hold_frames()
            await self.check_access()

    async def _show_missed_moves(self) -> None:
        table, viewer = self.table, self.viewer
        if table.info.days and (missed := await in_database(since_frame, table, viewer.user_id, viewer.language)):
            await self.push(missed)

    def leave(self) -> None:
        super().leave()
        gate.remove(self)
        searches.remove(self)
        if self.room:
            rooms.leave(self.room, self)

    async def on_event(self, event: Event) -> None:
        await super().on_event(event)
        if isinstance(event, SearchChanged):
            searches.refresh(self)

    @property
    def table(self) -> Table:
        assert self.room is not None and self.room.table is not None
        return self.room.table

    @property
    def _is_seated(self) -> bool:
        return self.viewer.user_id in self.table.info.user_ids

    @property
    def sees_play(self) -> bool:
        return self._is_seated or (self._sight is not None and not self._sight.looks_closed)

    def hold_frames(self) -> None:
        self._sight, self._asked_about = None, self.table.info.user_ids
        self._times_held += 1

    async def check_access(self) -> None:
        # A table that has been shown as closed does not come back to life as a result.
        stays_closed = self._shown and self._shown[1].looks_closed and self.table.info.has_ended
        if self._is_seated or stays_closed:
            return
        times_held = self._times_held
        sight = await _sights.ask((self.table.info, self.viewer.user_id))
        # Otherwise the facts have changed since this asked, and a later check answers.
        if times_held == self._times_held and not self._is_seated:
            sight.check()
            self._sight = sight
            await self.show(self.table, {})

    async def show(self, table: Table, frames: dict[object, str]) -> None:
        viewer = self.viewer
        if not (sitter := table.info.sitter_for(viewer.user_id)):
            await self._show_spectator(table, frames)
            return
        self._sight = self._asked_about = self._shown = None
        self._was_removed = False
        point_of_view = (viewer.language, sitter.index)
        if point_of_view not in frames:
            frames[point_of_view] = table_frame(table, viewer.user_id, viewer.language)
        await self.push(frames[point_of_view], is_table=True)

    async def _show_spectator(self, table: Table, frames: dict[object, str]) -> None:
        if self._asked_about != table.info.user_ids:
            gate.doubt(self)
        viewer, sight = self.viewer, self._sight
        if sight is None or self._shown == (shown := (0 if sight.looks_closed else table.version, sight)):
            return
        self._shown, table = shown, sight.of(table)
        past_here = (table.info.vacated.get(viewer.user_id or 0), viewer.user_id == table.info.host_id)
        point_of_view = (viewer.language, viewer.user_id is None, sight, past_here)
        if point_of_view not in frames:
            frames[point_of_view] = table_frame(table, viewer.user_id, viewer.language, sight.why_no_seat)
        await self.push(frames[point_of_view], is_table=True)
        was_removed = self._is_removed_from(table)
        is_news, self._was_removed = was_removed and not self._was_removed, was_removed
        if is_news:
            await self.push(self._removal_notice())

    def _is_removed_from(self, table: Table) -> bool:
        user_id = self.viewer.user_id or 0
        return user_id not in table.info.user_ids and table.info.vacated.get(user_id) == Vacated.REMOVED

    def _removal_notice(self) -> str:
        return notice_frame(RefusedError(N_("the host removed you from this table")), self.viewer.language, stays=True)

    async def handle(self, text: str | None) -> None:
        is_aside = False
        try:
            message = read_message(text)
            is_aside = not isinstance(message, MoveMessage)
            if self.viewer.user_id is None:
                raise NotAllowedError(NOT_SEATED)
            if isinstance(message, PhraseMessage):
                await self._say(message)
            else:
                await in_database(self._apply, message, self.table, lane=self._lane_for(message))
        except SignedOutError:
            await self.sign_out()
        except RepeatedMoveError:
            await hub.drained()
            await self.show(self.table, {})
        except BasraError as refusal:
            await self._refuse(refusal, is_aside)
        except Error:
            logger.exception("A message to match %s could not be saved.", self.match_id)
            unsaved = RefusedError(N_("the server could not save that, so nothing changed; try again"))
            await self._refuse(unsaved, is_aside)

    def _lane_for(self, message: MoveMessage | SeedMessage | ReadMessage) -> Lane:
        if not isinstance(message, MoveMessage):
            return Lane.ORDINARY
        return Lane.ENDINGS if self.table.has_one_card_left else Lane.PLAY

    def _apply(self, message: MoveMessage | SeedMessage | ReadMessage, known: Table) -> None:
        """On the database's thread. The new table reaches this socket as it reaches every other."""
        if not self.viewer.is_still_signed_in():
            raise SignedOutError
        if isinstance(message, SeedMessage):
            add_seed(known.id, self.viewer.user_id, message.seed, known)
            return
        if isinstance(message, ReadMessage):
            tap_past_score(known.id, self.viewer.user_id, message.round_number, timezone.now(), known)
            return
        try:
            play_own_move(known.id, self.viewer.user_id, message.move, message.ply, known)
        except RefusedError:
            if is_stored(known.id, self.viewer.user_id, message.move, message.ply):
                raise RepeatedMoveError from None
            if refusal := played_for(known.id, self.viewer.user_id, message.ply):
                raise refusal from None
            raise
        # Legal moves are already paced by the turns.
        self.refund_message()

    async def _say(self, message: PhraseMessage) -> None:
        sitter = self.table.info.sitter_for(self.viewer.user_id)
        if sitter is None:
            raise NotAllowedError(NOT_SEATED)
        if not await in_database(self.viewer.is_still_signed_in):
            raise SignedOutError
        if not await asyncio.to_thread(limits.allow, limits.PHRASES, sitter.user_id):
            raise TooManyError(N_("you have sent many phrases; wait a few seconds"))
        hub.post(table_topic(self.table.id), await in_database(self._phrase, message, sitter, self.table))

    def _phrase(self, message: PhraseMessage, sitter: Sitter, known: Table) -> Phrase:
        # Another process may already have shown the speaker a newer hand.
        table = load_current({known.id: known})[known.id]
        chosen = message.speech or User.objects.values_list("speech", flat=True).get(pk=self.viewer.user_id or 0)
        speech = str(chosen or speech_for(table.info.rules.preset.name))
        return Phrase(sitter.index, message.phrase, self._blockers_here(), speech, held_until(table, sitter.index))

    def _blockers_here(self) -> tuple[int, ...]:
        present = Presence.objects.filter(match=self.match_id).values_list("user", flat=True)
        return tuple(blockers_of(self.viewer.user_id or 0, {*present, *self.table.info.user_ids}))

    async def _refuse(self, refusal: BasraError, is_aside: bool) -> None:
        """Answer with the current table and the reason, in one frame."""
        await hub.drained()
        user_id, language = self.viewer.user_id, self.viewer.language
        is_removed = self._is_removed_from(self.table)
        notice = self._removal_notice() if is_removed else notice_frame(refusal, language, is_aside=is_aside)
        sight = Sight() if self._is_seated else self._sight
        frame = table_frame(sight.of(self.table), user_id, language, sight.why_no_seat) if sight else ""
        await self.push(frame + notice, is_table=bool(frame))
