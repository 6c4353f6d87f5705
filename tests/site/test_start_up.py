import socket
import sys
import tomllib
from importlib.metadata import version

import pytest

from basra_site.server.patches import checks
from basra_site.web.hosts import own_addresses
from tests.clients import Player, start_match
from tests.server import ROOT, Server, free_port, is_listening, wait_until

slow = pytest.mark.slow


def refusal(server, *arguments):
    done = server.command("serve", *arguments or ("--port", "0"), check=False)
    assert done.returncode != 0 and "Basra is at" not in done.stdout
    (line,) = done.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BASRA_PUBLIC_URL", "basra.example"),
        ("BASRA_PUBLIC_URL", "https://basra.example/cards"),
        ("BASRA_RATE_LIMITS", "maybe"),
        ("BASRA_TRUSTED_PROXIES", "nginx"),
        ("BASRA_SECRET_KEY", "hunter2"),
        ("BASRA_DATA_DIR", "/dev/null/basra"),
        ("DATABASE_URL", "mysql://root:hunter2@127.0.0.1/basra"),
        ("DATABASE_URL", "postgres://basra:hunter2@127.0.0.1"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:port"),
    ],
)
def test_a_bad_setting_is_refused_in_one_line_that_names_it(servers, name, value):
    line = refusal(servers(**{name: value}))
    assert name in line and "hunter2" not in line


@slow
def test_a_port_that_is_taken_or_impossible_is_refused_in_one_line(servers):
    site = servers()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        line = refusal(site, "--port", str(taken.getsockname()[1]))
    assert "already in use" in line and "--port" in line
    assert "--port" in refusal(site, "--port", "70000")
    assert "--port" in refusal(site, "--port", "http")
    assert "--host" in refusal(site, "--host", "a..b")


@pytest.mark.parametrize(
    ("changed", "named"),
    [
        (None, "twisted.web.http.Request.gotLength is gone"),
        (lambda self, length, kind: None, "gotLength no longer takes"),
        (lambda self, length: None, "gotLength no longer uses content"),
    ],
)
def test_a_change_to_what_is_patched_is_named(monkeypatch, changed, named):
    checks.exit_if_changed()
    monkeypatch.setattr("twisted.web.http.Request.gotLength", changed)
    with pytest.raises(SystemExit, match=named):
        checks.exit_if_changed()


@slow
@pytest.mark.parametrize(
    "command", ["manage.py serve --port 0", "-m daphne --port 0 basra_site.asgi:application"], ids=["serve", "daphne"]
)
def test_a_changed_dependency_stops_the_start_in_one_line(servers, tmp_path, command):
    (tmp_path / "sitecustomize.py").write_text("import channels.consumer as c; del c.AsyncConsumer.send")
    site = servers(PYTHONPATH=str(tmp_path)).launch(sys.executable, *command.split())
    assert site.process.wait(90) == 1
    (line,) = site.log.splitlines()
    assert f"channels {version('channels')}, channels.consumer.AsyncConsumer.send is gone" in line


@slow
def test_a_damaged_database_is_refused_in_one_line(servers):
    site = servers(DATABASE_URL="")
    (site.data_dir / "basra.sqlite3").write_text("not a database " * 100)
    assert "restore a backup" in refusal(site)


@slow
def test_a_second_process_is_refused_but_one_that_replaces_a_killed_one_is_not(servers):
    site = servers().start()
    assert "set REDIS_URL" in refusal(site)
    site.kill()
    assert Player(site.start()).get("/healthz").text == "ok\n"


@slow
def test_sigterm_ends_it_cleanly_with_sockets_bots_and_a_half_sent_request(servers):
    site = servers().start("--host", "0.0.0.0")
    assert all(f"can open http://{address}:{site.port}/" in site.log for address in own_addresses())
    mona = Player(site, "mona")
    assert Player(site).get("/", headers={"Host": "192.168.1.7:8000"}).status_code == 200
    _, (own,) = start_match(mona, opponents="expert")
    own.play()
    own.play()
    with socket.create_connection(("127.0.0.1", site.port)) as slow_client:
        slow_client.sendall(b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n")
        mona.get("/healthz")
        site.stop()
    assert site.process.returncode == 0 and own.close_code()
    assert "has stopped" in site.log and "ERROR" not in site.log and "Warning" not in site.log


@slow
@pytest.mark.parametrize(
    "command",
    ["-m daphne --port {} basra_site.asgi:application", "manage.py runserver --noreload {}"],
    ids=["daphne", "runserver"],
)
def test_plain_daphne_and_runserver_run_the_whole_site(servers, command):
    site, second = servers(PYTHONUNBUFFERED="1"), servers()
    site.port = free_port()
    site.launch(sys.executable, *command.format(site.port).split())
    wait_until(lambda: is_listening(site.port), 90)
    mona = Player(site, "mona")
    assert mona.get("/favicon.ico").headers["Content-Type"] == "image/png"
    _, (own,) = start_match(mona, opponents="easy")
    own.play()
    assert own.play().ply >= 3
    mona.get("/accounts/password/reset/key/1-hunter/")
    mona.get("/nowhere/?next=%2Faccounts%2Fpassword%2Freset%2Fkey%2F1-hunter%2F")
    wait_until(lambda: "/nowhere/" in site.log)
    assert "hunter" not in site.log

    second.launch(sys.executable, *command.format(free_port()).split())
    assert second.process.wait(90) == 1 and "set REDIS_URL" in second.log


def test_the_deployment_check_is_clean_behind_tls(servers):
    site = servers(BASRA_PUBLIC_URL="https://basra.example")
    assert "no issues" in site.command("check", "--deploy", "--fail-level", "WARNING").stdout


def test_the_version_is_basras_own(servers):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert servers().command("--version").stdout == project["version"] + "\n"


def test_a_test_server_that_never_gives_its_address_is_stopped(tmp_path):
    silent = Server(tmp_path).launch(sys.executable, "-c", "import time; time.sleep(60)")
    with pytest.raises(TimeoutError):
        silent.wait(seconds=0)
    assert silent.process.poll() is not None
