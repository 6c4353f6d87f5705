"""The one module through which a feature reaches the core's services, views and sockets.

Beside it, a feature may import the rules and the bots (`games.engine`, `bots`, `analysis`, `elo`, `naming`),
`games.models`, `accounts.models`, `accounts.names` and `basra_site.web`. tests/features/example is a whole feature.
"""

# Declaring a feature
from games.feature import Feature, Job, Rows, Stored, offline_pages

# Audits
from games.services.audit.each import Each, one_by_one
from games.services.audit.marks import UNSETTLED, Marks, marks_of, only, through

# Hooks, and what each is sent with
from accounts.deletion import account_deleted
from accounts.hooks import Edit, Visit, account_edited, inactive_sign_in, name_wanted, signed_in, signed_out, signed_up
from games.live.base_socket import Told, socket_admitted, socket_told
from games.services.account_changes import account_closed, account_reopened
from games.services.clocks.deadlines import Timeout, timed_out
from games.services.clocks.outages import outage_ended, server_starting
from games.services.clocks.set_back import clock_set_back, move_back
from games.services.clocks.time_zone import ZoneChange, zone_changed
from games.services.guests import HandOver, seat_handed_over
from games.services.lobby.offers import Asking, offer_changed
from games.services.lobby.quick_match import NewSeek, SeekStoppedError, seek_starting
from games.services.matches.access import access_changed
from games.services.matches.changes import Saved, tables_saved
from games.services.matches.ending import MatchEnd, match_ended
from games.services.matches.leaving import Resignation, resigned
from games.services.matches.waiting import Vacating, seats_vacating
from games.services.ratings.voiding import Voided, matches_voided
from games.services.review.evidence import GradedMatch, match_graded

# Questions
from games.services.account_changes import closed_for_now
from games.services.matches.blocks import blocks_between, blocks_of
from games.views.common.slots import page_context, page_requested
from games.views.players.circles import Circle, circles_of

# Kinds of match
from games.services.lobby.offers import open_offers
from games.services.lobby.quick_match import QUICK_MATCH, TIME_TO_ARRIVE, stop_seeking
from games.services.lobby.rematch import Rematch
from games.services.lobby.seekers import PATIENCE
from games.services.matches.origins import TABLE, AnyMatch, Origin, Place, Wording, origin_of, vacant_seat

# Reading, opening, changing and ending a match
from games.services.matches.access import follow_access
from games.services.matches.blocks import blocks_among, hidden_by_viewer, hidden_from
from games.services.matches.bot_levels import check_may_search, regulars_on_offer, why_no_search
from games.services.matches.counting import counted_seats, not_void
from games.services.matches.ending import end_match
from games.services.matches.leaving import leave
from games.services.matches.live_match import engagements
from games.services.matches.loading import load, locked
from games.services.matches.opening import Options, check_may_open, open_match
from games.services.matches.play import player_at
from games.services.matches.seating import check_host, join, keep_seat
from games.services.matches.sweeps import sweep
from games.services.matches.table import Sitter, Table, TableInfo
from games.services.matches.visibility import check_may_watch, may_reveal, revealed_among
from games.services.matches.waiting import extend_waits
from games.services.ratings.voiding import void_match, void_matches_of

# Analyses and levels
from games.services.level.reading import PlayedMatch, evidence_of, latest_matches, level_from, level_of_player
from games.services.review.evidence import own_choices
from games.services.review.outlines import course_of
from games.services.review.queue import LONGEST_TRY_SECONDS
from games.services.review.results import file_if_missing, is_filed
from games.services.review.summary import SeatSummary, Summary

# Boards, histories and records
from games.services.matches.records import records_of
from games.views.players.boards import AllTime, Spot
from games.views.players.filters import FilterError, Filters
from games.views.players.history import history_of
from games.views.players.rows import Row, rows_of

# Accounts
from accounts.avatars import portrait
from games.portraits import portrait as portrait_of
from accounts.forms import name_field
from accounts.guests import account_required, guest_of
from accounts.lengths import LengthFirstForm
from accounts.locking import lock_user, lock_users
from accounts.preferences import forget, remember
from accounts.redirects import stays_on_site
from accounts.reserved_names import readings
from accounts.sessions import deactivated_user_of, signed_in_to
from accounts.spelling import rough_shape

# Refusing a request
from games.services.refusals import NotAllowedError, RefusedError, TooFastError, TooManyError, check_rate
from games.views.common.refusals import refuse, status_of

# Views: who may ask, and reading what they sent
from games.views.common.actions import Handler, for_accounts, for_players
from games.views.common.guests import open_to_visitors
from games.views.common.typed import read_id, read_name, read_points
from games.views.common.your_game import your_game
from games.views.lobby.new_table import show_errors, show_form
from games.views.lobby.table_form import TableForm, offer, options_from
from games.views.players.circles import narrowing
from games.views.players.paging import Page, page_number, read_page
from games.views.players.people import player_named, player_or_404
from games.views.table.finding import table_to_watch

# Views: drawing
from games.admin import ReadOnly
from games.views.common.charts import Plot, column, round_top
from games.views.common.qr import qr_response
from games.views.common.rendering import macros, render_frame
from games.views.common.toasts import heartbeat_frame, toast
from games.views.lobby.listings import Listing, draw_listings, listings_without, newest_listings, own_listings
from games.views.review.remarks import reason_told
from games.views.review.words import pips, written
from games.views.table.playing import draw_playing
from games.views.table.scene import Scene
from games.views.table.scores import score_sheet_of

# Sockets, events and background work
from games.live.base_socket import Socket
from games.live.batches import Batcher
from games.live.database import Lane, in_database, in_own_thread, is_move_under_way
from games.live.gate import gate
from games.live.hub import hub
from games.live.rooms import HEARTBEAT_SECONDS
from games.live.tasks import spawn
from games.services.events import Event, publish, user_topic
from games.services.workers.pool import workers
