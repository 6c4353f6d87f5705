import json
import subprocess
import sys
from pathlib import Path

import pytest

from games.bots.levels import choose
from games.engine.record_reader import read_record
from games.engine.replay import replay

ROOT = Path(__file__).parents[2]
SUGGEST = [sys.executable, str(ROOT / "manage.py"), "suggest", "--level", "expert", "--seed", "3"]
RECORDS = [json.loads(line)["record"] for line in (ROOT / "tests/data/matches.jsonl").open(encoding="utf-8")]
MATCH = next(record for record in RECORDS if len(record["rounds"]) > 1)


def stopped_after(moves):
    first = MATCH["rounds"][0]
    return json.dumps(MATCH | {"rounds": [first | {"moves": first["moves"][:moves]}]})


def test_each_record_is_answered_before_the_next_is_sent():
    with subprocess.Popen(SUGGEST, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        for line in (stopped_after(0), stopped_after(17), stopped_after(0)):
            print(line, file=bot.stdin, flush=True)
            game = replay(read_record(line)).game
            assert bot.stdout.readline() == f"{choose('expert', game.observe(game.turn), seed=3)}\n"
    assert bot.returncode == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{oops", "not valid JSON"),
        (json.dumps(MATCH), "the match is finished"),
        (stopped_after(99), "add the next round's deck"),
    ],
    ids=["malformed", "finished", "between rounds"],
)
def test_a_record_with_no_move_to_make_ends_it_with_one_line(line, cause):
    lines = f"{stopped_after(0)}\n\n{line}\n{stopped_after(0)}\n"

    done = subprocess.run(SUGGEST, input=lines, capture_output=True, text=True, check=False)

    assert done.returncode == 1
    assert len(done.stdout.splitlines()) == 1
    (complaint,) = done.stderr.splitlines()
    assert "line 3" in complaint
    assert cause in complaint
