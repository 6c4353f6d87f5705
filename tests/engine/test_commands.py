"""`basra replay` and `basra capture`, run as a user runs them."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.engine.positions import MATCHES, recorded
from tests.server import ROOT


@pytest.fixture
def basra(tmp_path):
    def run(*arguments, stdin="", **environment):
        done = subprocess.run(
            [sys.executable, ROOT / "manage.py", *arguments],
            cwd=tmp_path,
            env=os.environ | {"BASRA_DATA_DIR": str(tmp_path / "data"), "PYTHONIOENCODING": "utf-8"} | environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )
        assert not (tmp_path / "data").exists(), "these commands need no database"
        return done

    return run


def lines_of_json(text):
    return [json.loads(line) for line in text.splitlines()]


def test_replay_prints_a_line_for_each_file_in_order(basra, tmp_path):
    for number, match in enumerate(MATCHES):
        (tmp_path / f"{number}.json").write_text(json.dumps(match["record"]), encoding="utf-16")
    done = basra("replay", *(f"{number}.json" for number in range(len(MATCHES))), "--json")
    assert (done.returncode, done.stderr) == (0, "")
    assert lines_of_json(done.stdout) == [match["expected"] for match in MATCHES]


def test_replay_reads_on_after_a_bad_file(basra, tmp_path):
    record, expected = recorded(preset="count")
    (tmp_path / "folder").mkdir()
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(2**32)
    done = basra("replay", "--json", "absent", "folder", "huge", "-", stdin=json.dumps(record))
    *errors, result = lines_of_json(done.stdout)
    assert (done.returncode, result) == (1, expected)
    assert [line["error"][:20] for line in errors] == ["cannot read the file"] * 2 + ["the record is larger"]
    assert [line.split(":")[0] for line in done.stderr.splitlines()] == ["absent", "folder", "huge"]


def test_replay_reports_to_people_even_on_a_console_with_no_arabic(basra):
    record, expected = recorded(preset="daq-arba", players=3)
    record |= {"players": ["mona", "سامي", "hala"], "left": [{"seat": 0, "ply": 9, "why": "timeout"}]}
    shown = basra("replay", "-", stdin=json.dumps(record), PYTHONIOENCODING="ascii").stdout
    assert f"Finished after {expected['flips']} flips. The shuffle is verified." in shown
    assert "????" in shown
    assert shown.endswith("3  mona\nTimed out after 9 moves: mona\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay", "FILE"),
        ("replay -", "standard input: the record is empty"),
        ("capture AS", "--floor"),
        ("arena easy", "required: B"),
        ("regulars --matches many", "'many'"),
        ("suggest --level best", "'best'"),
        ("capture --preset chess --floor 2S AS", "there is no preset “chess”"),
        ("capture --floor '2S 1H' AS --json", "“1H” is not a card"),
    ],
)
def test_bad_input_gets_one_line(basra, arguments, cause):
    done = basra(*shlex.split(arguments))
    assert (bool(done.returncode), done.stdout, done.stderr.count("\n")) == (True, "", 1)
    assert cause in done.stderr


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_manual_shows_what_the_commands_print(basra, tmp_path):
    (tmp_path / "cafe.json").write_text(blocks("records.md", "json")[0], encoding="utf-8")
    examples = re.findall(r"^\$ basra (.*)\n([^$]*)", "".join(blocks("records.md", "console")), re.MULTILINE)
    assert len(examples) >= 4
    for command, printed in examples:
        done = basra(*shlex.split(command))
        assert done.stdout + done.stderr == printed


def test_the_manual_s_own_shuffle_verifies_a_record(tmp_path):
    (tmp_path / "record.json").write_text(json.dumps(recorded(preset="palestinian")[0]))
    script = blocks("fair-dealing.md", "python")[0]
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("3 decks verified\n", "")
