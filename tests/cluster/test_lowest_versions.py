"""The site runs on the lowest versions that pyproject.toml allows, or on the Python in BASRA_TEST_PYTHON."""

import os
import subprocess
import sys

import pytest

from tests.clients import PASSWORD, Player, start_match
from tests.cluster.tables import move
from tests.server import ROOT

pytestmark = pytest.mark.lowest


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    if given := os.environ.get("BASRA_TEST_PYTHON"):
        return given
    folder = tmp_path_factory.mktemp("lowest")
    python = folder / "bin" / "python"
    install = ["pip", "install", "--python", python, "--resolution", "lowest-direct"]
    for command in (
        ["venv", "--python", sys.executable, folder],
        [*install, "-r", "pyproject.toml", "--extra", "cluster"],
    ):
        subprocess.run([sys.executable, "-m", "uv", *command], cwd=ROOT, check=True, timeout=600)
    return python


@pytest.mark.parametrize("make_site", ["servers", "node"], ids=["sqlite", "postgres-and-redis"])
def test_people_sign_up_play_and_open_the_main_pages(python, make_site, request):
    site = request.getfixturevalue(make_site)(BASRA_RATE_LIMITS="on")
    site.launch(python, "manage.py", "serve", "--port", "0").wait()
    mona, ahmad = Player(site, "mona"), Player(site, "أحمد", language="ar")
    path, sockets = start_match(mona, ahmad)
    move(sockets)
    move(sockets)
    assert ahmad.post(path + "resign/").is_redirect
    # On a Python that is newer than numba's wheels, the site must serve without it.
    has_numba = not subprocess.run([python, "-c", "import numba"], stderr=subprocess.DEVNULL).returncode
    if has_numba:
        site.wait_for_bots()
    _, (own,) = start_match(mona, opponents="expert" if has_numba else "medium")
    own.play()
    assert own.play().ply >= 3
    assert Player(site).post("/accounts/login/", login="MONA", password=PASSWORD).is_redirect

    pages = ["/", "/rules/", "/leaderboard/", "/u/mona/", path + "review/", "/accounts/settings/", "/admin/login/"]
    pages += ["/accounts/password/change/", "/favicon.ico", "/healthz"]
    assert {page: ahmad.get(page).status_code for page in pages} == dict.fromkeys(pages, 200)
    assert "Redis does not answer" not in site.log and "gave no move" not in site.log
    assert "Traceback" not in site.log and "Warning" not in site.log
    subprocess.run([python, "manage.py", "arena", "--help"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
