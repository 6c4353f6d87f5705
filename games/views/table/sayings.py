"""When a regular speaks, and which of its lines it picks.

A saying follows from the table's code and the moves that everyone has seen. So it gives no card away, needs no storing,
and is the same on every process.
"""

import hashlib
from typing import NamedTuple

from games.engine.cards import JACK, RANK
from games.engine.observation import Observation
from games.engine.rounds import Play
from games.models import Result, Status
from games.services.matches.table import Sitter, TableInfo

from .scene import Scene
from .voices import VOICES, Lines

# Of a hundred chances to speak, how many are taken.
AT_A_BASRA, AT_A_SWEEP = 70, 35
LEAST_SWEPT = 3
# After a saying, this many moves pass in silence.
PAUSE = 5


class Saying(NamedTuple):
    sitter: Sitter
    words: str
    # The move that it follows, or 0 for the greeting. The page shows each once.
    ply: int


def regulars_at(info: TableInfo) -> list[Sitter]:
    return [sitter for sitter in info.sitters if sitter.bot in VOICES]


def saying_in_play(scene: Scene) -> Saying | None:
    info, view = scene.info, scene.view
    assert view is not None
    # The greeting stays for a turn each, since a regular may lead before the page has loaded.
    if view.ply < info.rules.players:
        return _greeting(scene)
    if not isinstance(view, Observation) or not view.plays or not _remark(info, view.plays[-1], view.ply):
        return None
    said, quiet_until = None, info.rules.players
    for ply, play in enumerate(view.plays, view.ply - len(view.plays) + 1):
        said = _remark(info, play, ply) if ply >= quiet_until else None
        if said:
            quiet_until = ply + PAUSE + 1
    return said


def last_word(scene: Scene) -> Saying | None:
    """From a regular who played against the viewer: one who won, if there is one."""
    info = scene.info
    opponents = [one for one in regulars_at(info) if not scene.is_partner(one)]
    if info.status != Status.FINISHED or info.voided or not scene.origin.has_winner:
        return None
    if winners := [one for one in opponents if one.result == Result.WIN]:
        return _pick(info, 0, [(one, VOICES[one.bot].wins) for one in winners])
    return _pick(info, 0, [(one, VOICES[one.bot].loses) for one in opponents if one.result == Result.LOSS])


def _greeting(scene: Scene) -> Saying | None:
    regulars = regulars_at(scene.info)
    opponents = [one for one in regulars if not scene.is_partner(one)]
    return _pick(scene.info, 0, [(one, _hello(scene, one)) for one in opponents or regulars])


def _hello(scene: Scene, regular: Sitter) -> Lines:
    voice, score = VOICES[regular.bot], scene.score_against(regular)
    if score is None or score.wins == score.losses:
        return voice.hello
    return voice.behind if score.wins > score.losses else voice.ahead


def _remark(info: TableInfo, play: Play, ply: int) -> Saying | None:
    is_sweep = RANK[play.card] == JACK and len(play.takes) >= LEAST_SWEPT
    if not (play.basra or is_sweep) or _roll(info, ply, "whether") % 100 >= (AT_A_BASRA if play.basra else AT_A_SWEEP):
        return None
    side_of, offers = info.rules.side_of, []
    for one in regulars_at(info):
        voice = VOICES[one.bot]
        if one.index == play.seat:
            offers.append((one, voice.basra if play.basra else voice.sweep))
        elif play.basra and side_of(one.index) == side_of(play.seat):
            offers.append((one, voice.partner))
        elif play.basra and one.index == (play.seat - 1) % info.rules.players:
            offers.append((one, voice.suffers))
    return _pick(info, ply, offers)


def _pick(info: TableInfo, ply: int, offers: list[tuple[Sitter, Lines]]) -> Saying | None:
    if not offers:
        return None
    sitter, lines = offers[_roll(info, ply, "who") % len(offers)]
    return Saying(sitter, str(lines[_roll(info, ply, "what") % len(lines)]), ply)


def _roll(info: TableInfo, ply: int, question: str) -> int:
    """Never from the shuffle or a bot's seed, which are secret."""
    return int.from_bytes(hashlib.blake2s(f"{info.code} {ply} {question}".encode(), digest_size=4).digest())
