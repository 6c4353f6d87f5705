from collections.abc import Iterator, Sequence
from typing import Any

from games.engine.basra import Basra
from games.engine.replay import Replay
from games.management.record_files import RecordsCommand, counted, described, seat_names, side_rows


class Command(RecordsCommand):
    help = "Check every move and the shuffle of each match record, and give its result."

    def figures(self, played: Replay) -> dict[str, Any]:
        return played.result()

    def report(self, label: str, played: Replay) -> Iterator[str]:
        record, game, result = played.record, played.game, played.result()
        length = counted(game.ply, "flip")
        if isinstance(game, Basra):
            length = f"{counted(game.ply, 'move')} in {counted(game.rounds_dealt, 'round')}"
        yield f"{label}: {described(record.rules)}"
        shuffle = "The shuffle is verified." if record.shuffle else "It has no shuffle to check."
        yield f"{'Finished' if played.finished else 'Unfinished'} after {length}. {shuffle}"
        if played.contradicts_result:
            yield "The “result” written in it is not what its moves give, and is ignored."

        sides, places = range(record.rules.sides), played.places
        columns: dict[str, Sequence[object]] = {"Place": places or ["-"] * len(sides)}
        columns |= {key.title(): result[key] for key in ("points", "cards", "basras") if key in result}
        yield from side_rows(record, columns, sorted(sides, key=places.__getitem__) if places else sides)
        for seat, ply, why, _ in record.left:
            how = "Resigned" if why == "resigned" else "Timed out"
            yield f"{how} after {counted(ply, 'move')}: {seat_names(record)[seat]}"
