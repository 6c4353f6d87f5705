"""The core is compiled behind a server that is already serving, and only its workers load it."""

import signal
import subprocess
import sys

import psutil
import pytest

from games.bots import readiness
from tests.benchmarks.machine import peak_resident_mb
from tests.clients import Player, start_match, unique
from tests.server import ROOT, has_loaded_numba, wait_until

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not readiness.is_installed(), reason="it needs numba, /proc and XDG_CACHE_HOME"
)


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_workers_load_numba_and_the_server_does_not(server):
    mona = Player(server, unique("mona"))
    path, (own,) = start_match(mona, opponents="expert")
    with own:
        own.play()
        own.until(lambda table: table.your_turn)
        assert mona.post(path + "hint/").status_code == 204
    assert "Compiling" not in server.log
    assert any(has_loaded_numba(worker.pid) for worker in server.children())
    assert not has_loaded_numba(server.process.pid)


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_a_stop_ends_the_compiling(servers, cache, how):
    site = servers(XDG_CACHE_HOME=str(cache)).start()
    (compiler,) = wait_until(site.children)
    wait_until(lambda: compiler.nice() > psutil.Process().nice())
    site.stop(how)
    wait_until(lambda: has_ended(compiler))
    assert not list(cache.rglob("complete"))


@pytest.mark.slow
def test_bots_wait_for_the_core_which_is_compiled_once_though_the_first_try_fails(servers, cache):
    site = servers(XDG_CACHE_HOME=str(cache)).start()
    wait_until(site.children)[0].kill()
    wait_until(lambda: site.log.count("Compiling the bots") == 2)
    assert "ended with code -9" in site.log

    mona = Player(site, "mona")
    path, (own,) = start_match(mona, opponents="expert")
    hint = mona.post(path + "hint/")
    assert hint.status_code == 409 and "getting ready" in hint.text
    assert "The bots are getting ready" in own.play().html
    assert "The bots are getting ready" in mona.get("/daily/").text
    _, (quick,) = start_match(Player(site, "sami"), opponents="medium")
    quick.play()
    assert "getting ready" not in quick.until(lambda table: table.ply == 2).html
    assert 'data-ply="1"' in mona.get(path).text

    second = servers("second", XDG_CACHE_HOME=str(cache)).start()
    assert "Compiling the bots" in wait_until(lambda: second.children() and second.log)
    site.wait_for_bots()
    second.wait_for_bots()
    assert "getting ready" not in own.until(lambda table: table.ply == 2).html
    assert mona.post(path + "hint/").status_code == 204
    assert "gave no move" not in site.log
    compiled, waited = (psutil.Process(one.process.pid).cpu_times().children_user for one in (site, second))
    assert waited < compiled / 3
    assert max(peak_resident_mb(worker.pid) for worker in site.children()) < 300
    assert not has_loaded_numba(site.process.pid)

    second.stop()
    assert second.start().wait_for_bots().log.count("Compiling the bots") == 1


def test_a_command_says_that_it_is_compiling(cache, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    command = [sys.executable, ROOT / "manage.py", "puzzles", "--count", "1"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert process.stderr.readline().startswith("Compiling the bots")
        finally:
            process.kill()
