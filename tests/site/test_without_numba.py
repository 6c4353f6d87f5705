"""Real processes in which numba is not installed, or is there but cannot be imported."""

import json
import os
import subprocess
import sys

import pytest

from games.bots import readiness
from tests.clients import PASSWORD, Player, start_match
from tests.engine.positions import MATCHES
from tests.server import ROOT, wait_until

WAYS = {
    "absent": ("sitecustomize.py", "import sys; sys.modules.update(numba=None, llvmlite=None)"),
    "broken": ("numba.py", "raise ImportError('libllvmlite.so cannot be loaded')"),
}
needs_numba = pytest.mark.skipif(not readiness.is_installed(), reason="there is no numba to break")


@pytest.fixture(params=["absent", pytest.param("broken", marks=[pytest.mark.slow, needs_numba])])
def without_numba(request, tmp_path):
    name, code = WAYS[request.param]
    (tmp_path / "blocker").mkdir()
    (tmp_path / "blocker" / name).write_text(code)
    return {"PYTHONPATH": os.pathsep.join([str(tmp_path / "blocker"), str(ROOT)])}


@needs_numba
def test_the_site_serves_what_needs_no_search_and_says_what_is_missing(servers, without_numba):
    earlier = servers()
    earlier.command("migrate")
    stored = earlier.run(
        "table = play_on(dealt(person('mona'), bots='expert', pace=0), 1); print(f'/m/{table.info.code}/')"
    )
    site = servers(**without_numba).start()
    wait_until(lambda: "there are no hard or expert bots" in site.log)
    mona, sami = Player(site), Player(site, "sami")
    assert mona.post("/accounts/login/", login="mona", password=PASSWORD).is_redirect

    with mona.connect(stored) as table:
        tried = table.until(lambda frame: frame.your_turn).moves[0]
        table.play()
        assert "the medium bot plays for it" in table.until(lambda frame: frame.ply == 4).html
    waiting = sami.make_table(pace=0)
    for page in ("/regulars/", "/play/new/", waiting, "/daily/"):
        text = sami.get(page).text
        assert "lacks numba" in text and 'value="sayed"' not in text and 'id="play-daily"' not in text, page
    assert 'id="play-daily"' not in sami.get("/").text
    refusals = [
        mona.post(stored + "hint/"),
        mona.post("/daily/"),
        mona.get("/puzzles/mine/"),
        sami.post("/play/new/", opponents="hard"),
        sami.post(waiting + "bots/", level="expert"),
    ]
    mona.post(stored + "resign/")
    review = mona.get(stored + "review/")
    assert review.ok and "lacks numba" in review.text and "Grading the moves" not in review.text
    refusals += [
        mona.post(stored + "rematch/"),
        mona.post(stored + "review/analysis/"),
        mona.get(stored + "review/", params={"ply": 2, "try": tried}),
    ]
    for refusal in refusals:
        assert refusal.status_code == 409 and "lacks numba" in refusal.text, refusal.url

    _, (own,) = start_match(sami, opponents="medium", pace=0)
    own.play()
    assert "about-bots" not in own.until(lambda frame: frame.ply == 2).html
    _, (first, second) = start_match(mona, sami)
    first.play()
    assert second.play().ply == 2
    assert "gave no move" not in site.log and "ERROR" not in site.log


def test_commands_that_search_give_one_line_and_the_others_work(without_numba, tmp_path):
    def basra(*arguments, stdin=""):
        environment = os.environ | without_numba | {"BASRA_DATA_DIR": str(tmp_path / "data")}
        command = [sys.executable, ROOT / "manage.py", *arguments]
        return subprocess.run(command, env=environment, input=stdin, capture_output=True, text=True)

    record = MATCHES[0]["record"]
    begun = json.dumps(record | {"rounds": [record["rounds"][0] | {"moves": []}]})
    for done in (
        basra("suggest", "--level", "expert", stdin=begun),
        basra("arena", "hard", "easy"),
        basra("luck", "-", stdin=json.dumps(record)),
        basra("puzzles", "--count", "1"),
    ):
        (line,) = done.stderr.splitlines()
        assert (done.returncode, done.stdout) == (1, "") and "numba" in line
    assert basra("suggest", "--level", "medium", stdin=begun).returncode == 0
    assert basra("arena", "medium", "easy", "--matches", "1", "--target", "0").returncode == 0
    if not (tmp_path / "blocker" / "numba.py").exists():
        assert "numba is not installed" in basra("check").stderr
