"""The result screen."""

from django.utils.safestring import SafeString

from games.bots.regulars import Regular
from games.engine.cards import Card
from games.engine.observation import Observation
from games.engine.places import sides_gone_early
from games.models import EndReason, Pool, Result, Status, Vacated
from games.services.matches import house
from games.services.matches.table import TableInfo
from games.services.regulars.choosing import next_to_beat
from games.views.common.rendering import render_frame
from games.views.common.ties import ties_at_table

from .last_move import draw_last_move
from .onward import onward_path
from .people import absentees_of, name_of, names_of, sides_of
from .sayings import last_word
from .scene import Scene
from .scores import score_sheet_of


def draw_ended(scene: Scene) -> SafeString:
    info, view = scene.info, scene.view
    is_left_out = scene.own and scene.own.user_id in info.rematch_without
    offerer = None if is_left_out else info.sitter_for(info.rematch_host_id)
    finished = info.status == Status.FINISHED
    round_score, left = "", [sitter.index for sitter in info.sitters if sitter.left_why]
    if isinstance(view, Observation) and view.turn is None:
        round_score = score_sheet_of(info, view, view.round_number)
    leavers = [sitter for sitter in info.sitters if sitter.left_why and finished]
    was_played_out = info.end_reason == EndReason.PLAYED
    missed_too_much = [one for one in leavers if view and one.left_ply == view.ply and was_played_out]
    return render_frame(
        "table/ended",
        scene=scene,
        info=info,
        own=scene.own,
        result=scene.own.result if scene.own else "",
        ply=view.ply if view else 0,
        dealt=view is not None,
        origin=scene.origin,
        wording=scene.origin.wording(info),
        onward=onward_path(scene),
        last_move=SafeString(draw_last_move(scene)),
        offerer=name_of(info, offerer) if offerer and offerer is not scene.own else "",
        standings=_standings(scene) if finished else [],
        winners=names_of(info, [sitter for sitter in info.sitters if sitter.result in (Result.WIN, Result.DRAW)]),
        leavers=names_of(info, [sitter for sitter in leavers if sitter not in missed_too_much]),
        declined=absentees_of(info, Vacated.DECLINED) if scene.has_hosted else [],
        lapsed=absentees_of(info, Vacated.LAPSED) if scene.has_hosted else [],
        missed_too_much=names_of(info, missed_too_much),
        bots_finished=was_played_out and len(leavers) - len(missed_too_much) == len(info.user_ids) > 0,
        weight=next((str(weight) for weight in _weights(info) if weight not in (None, 1)), ""),
        early_rule=_early_rule(info),
        saying=last_word(scene),
        ties=ties_at_table(view, left) if finished and not info.voided else "",
        round_score=round_score,
        next_one=_next_regular(scene) if finished else None,
    )


def _weights(info: TableInfo) -> set[float | None]:
    return {sitter.change.weight for sitter in info.sitters if sitter.change}


def _early_rule(info: TableInfo) -> str:
    """Which rule on leaving early this match's ratings followed, if any did."""
    if not info.rated or info.pool == Pool.HOUSE:
        return ""
    if None in _weights(info):
        return "" if all(sitter.change for sitter in info.sitters) else "four_moves"
    left_at = {sitter.index: sitter.left_ply or 0 for sitter in info.sitters if sitter.left_why}
    return "first_hands" if sides_gone_early(info.rules, left_at) else ""


def _next_regular(scene: Scene) -> Regular | None:
    """Nobody, if the rematch is against that same regular."""
    own = scene.own
    if own is None or not scene.info.is_with_regulars or scene.origin.event_route:
        return None
    regular = next_to_beat(scene.scores, may_be_rated=own.may_be_rated, strength=scene.info.own_strength)
    opponents = [sitter.bot for sitter in scene.info.sitters if not scene.is_partner(sitter)]
    return regular if regular and regular.id not in opponents and house.suits(scene.info.rules) else None


def _standings(scene: Scene) -> list[dict[str, object]]:
    view = scene.view
    points: list[int | None] = [None] * scene.info.rules.sides
    if isinstance(view, Observation):
        points = [banked + score.points for banked, score in zip(view.banked_points, view.scores, strict=True)]
    sides = sorted(enumerate(sides_of(scene.info)), key=lambda side: side[1][0].place or 0)
    return [
        {
            "place": sitters[0].place,
            "points": points[side],
            "basras": _basras(view, side) if isinstance(view, Observation) else [],
            "is_own": scene.own in sitters,
            "series_wins": sitters[0].series_wins + (sitters[0].result == Result.WIN and not scene.info.voided),
            "people": [{"sitter": sitter, "name": name_of(scene.info, sitter)} for sitter in sitters],
        }
        for side, sitters in sides
    ]


def _basras(view: Observation, side: int) -> list[Card]:
    """The card that made each, through the whole match."""
    rounds = [*(done.sides for done in view.finished_rounds), view.scores]
    return [card for scores in rounds for card in scores[side].basras]
