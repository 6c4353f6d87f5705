from collections.abc import Iterator, Sequence
from typing import Any

from games.analysis.luck.deals import MatchLuck, clear_luck, luck_of_deals, total_luck
from games.engine.basra import Basra
from games.engine.errors import RulesError
from games.engine.replay import Replay
from games.management.compiling import load_core
from games.management.record_files import RecordsCommand, counted, side_rows


class Command(RecordsCommand):
    help = "Say how much of each side's lead came from the cards."

    def figures(self, played: Replay) -> dict[str, Any]:
        total = _luck(played)
        return {"lead": [int(lead) if lead.is_integer() else lead for lead in total.lead], "luck": total.luck}

    def report(self, label: str, played: Replay) -> Iterator[str]:
        total, game = _luck(played), played.game
        assert isinstance(game, Basra)
        if not game.finished_rounds:
            yield f"{label}: no round is finished, so there is no luck to measure."
            return
        yield f"{label}: {counted(len(game.finished_rounds), 'finished round')}"
        figures = [clear_luck(luck, total.roughness) for luck in total.luck]
        columns: dict[str, Sequence[object]] = {
            f"{'Lead':>7}": [f"{lead:+.1f}" for lead in total.lead],
            f"{'Luck':>17}": [_in_words(figure) for figure in figures],
        }
        yield from side_rows(played.record, columns, range(game.rules.sides))
        if any(figures):
            yield f"Luck is rough: give or take at least {counted(total.roughness, 'point')}."
        else:
            yield "The cards favoured nobody by more than the estimate's own error."


def _in_words(luck: int) -> str:
    return f"{'good' if luck > 0 else 'bad'}, about {luck:+}" if luck else "unclear"


def _luck(played: Replay) -> MatchLuck:
    positions = [game for game in played.positions if isinstance(game, Basra)]
    if not positions:
        raise RulesError("Daq Arba' has no choices and no points, so all of it is luck")
    load_core()
    return total_luck(positions[-1].banked_points, luck_of_deals(positions))
