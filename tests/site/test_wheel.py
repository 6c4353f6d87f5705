import re
import subprocess
import sys

import pytest

from tests.clients import Player, start_match
from tests.server import ROOT

pytestmark = pytest.mark.slow


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_wheel_installed_elsewhere_gives_pages_static_files_arabic_and_bots(tmp_path, servers):
    run(sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
    run(sys.executable, "-m", "venv", tmp_path / "env")
    scripts = tmp_path / "env" / "bin"
    run(scripts / "pip", "install", "--no-compile", "-c", ROOT / "requirements/run.txt", *tmp_path.glob("*.whl"))

    site = servers(DATABASE_URL="", PYTHONPATH="")
    site.launch(scripts / "basra", "serve", "--port", "0", cwd=tmp_path).wait()
    mona = Player(site, "mona", language="ar")
    lobby = mona.get("/").text
    assert 'dir="rtl"' in lobby and "العب" in lobby
    files = re.findall(r'"(/static/[^"#]+)', lobby)
    assert {".css", ".js"} <= {name[name.rindex(".") :] for name in files}
    assert {mona.get(path).status_code for path in [*files, "/rules/", "/admin/login/", "/healthz"]} == {200}

    site.wait_for_bots()
    _, (own,) = start_match(mona, opponents="expert")
    own.play()
    own.until(lambda table: table.ply == 2)
    assert "gave no move" not in site.log

    without_extra = servers(REDIS_URL=f"redis://127.0.0.1:{site.port}", PYTHONPATH="")
    without_extra.launch(scripts / "basra", "serve", "--port", "0", cwd=tmp_path)
    assert without_extra.process.wait(60) == 1
    assert "[cluster]" in without_extra.log
