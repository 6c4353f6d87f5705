"""A feature is its folders and one line in the settings. The site works without any of them, and with a new one."""

import gzip
import re
import shutil
from urllib.parse import urljoin, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.clients import PASSWORD, Player, play_out, start_match
from tests.features.folders import NEEDS, ROOT, TREES, with_dependants

pytestmark = pytest.mark.slow


def copy_without(names, folder):
    for tree in ("accounts", "basra_site", "games", "static", "templates"):
        shutil.copytree(ROOT / tree, folder / tree, ignore=shutil.ignore_patterns("*.mo"))
    shutil.copy(ROOT / "manage.py", folder)
    settings = folder / "basra_site/settings.py"
    for name in names:
        for tree in TREES:
            shutil.rmtree(folder / tree / name, ignore_errors=True)
        settings.write_text(settings.read_text().replace(f'    "games.features.{name}",\n', ""))
    return folder


def statuses(player, *starts):
    """Follows links, fragments, styles and scripts, to two addresses of each shape."""
    found, shapes, waiting = {}, [], list(starts)
    while waiting:
        address = waiting.pop(0)
        parts = urlsplit(address)
        shape = (re.sub(r"/(\w{16}|\d+)/", "/*/", parts.path), re.sub("=[^&]*", "", parts.query))
        if parts.netloc or parts.scheme or address in found or shapes.count(shape) == 2:
            continue
        shapes.append(shape)
        answer = player.get(address)
        found[address] = answer.status_code
        if "javascript" in answer.headers["Content-Type"]:
            links = re.findall(r"""^import .*?"(\..+)";$""", answer.text, re.MULTILINE)
        else:
            nodes = LexborHTMLParser(answer.text).css("[href], [src], [hx-get]")
            links = [one.attributes.get(name) for one in nodes for name in ("href", "src", "hx-get")]
        waiting += [urljoin(urlsplit(answer.url).path, link).partition("#")[0] for link in links if link]
    return found


@pytest.mark.parametrize("removed", [*map(with_dependants, NEEDS), set(NEEDS)], ids=[*NEEDS, "all"])
def test_the_site_works_without_it(removed, servers, tmp_path):
    site = servers(code=copy_without(removed, tmp_path / "code")).start()
    mona, sami = Player(site, "mona"), Player(site, "سامي", "ar")
    site.command("make_operator", "mona")
    ended, sockets = start_match(mona, sami, rated="on")
    assert {table.status for table in play_out(sockets)} == {"finished"}
    waiting = mona.make_table()

    for player in (mona, sami, Player(site)):
        found = statuses(player, "/", ended, waiting, "/robots.txt")
        assert {address: status for address, status in found.items() if status >= 400} == {}
        assert {"/privacy/", "/leaderboard/", "/u/mona/", f"{ended}review/"} <= found.keys()
    assert sami.post("/accounts/delete/", password=PASSWORD).status_code == 302
    assert "all agree" in site.command("audit").stdout
    assert "strings are translated" in site.command("translations").stdout


def test_a_site_that_has_used_them_all_works_without_them(servers, tmp_path):
    site = servers(code=copy_without(NEEDS, tmp_path / "code"), DATABASE_URL="")
    stored = (ROOT / "tests/data/databases/every-feature.sqlite3.gz").read_bytes()
    (site.data_dir / "basra.sqlite3").write_bytes(gzip.decompress(stored))
    said = site.command("migrate", "clubs", "zero").stdout
    assert "Copied the database" in said and "Dropped the tables of clubs, tournaments." in said
    refusal = site.command("serve", "--port", "0", check=False)
    assert refusal.returncode == 1 and "basra migrate NAME zero" in refusal.stderr
    for name in re.search(r"not installed \((.+?)\)", refusal.stderr)[1].split(", "):
        site.command("migrate", name, "zero", "--no-copy", check=False)
    found = statuses(Player(site.start(), "newcomer"), "/", "/u/mona/")
    # Nothing is left to say who may see a match that a feature opened, so it is refused.
    faults = {address for address, status in found.items() if status >= 400 and (address[:3], status) != ("/m/", 409)}
    assert faults == set() and found["/u/mona/"] == 200


def test_the_feature_in_the_manual_works(servers, tmp_path):
    code = copy_without([], tmp_path / "code")
    shutil.copytree(ROOT / "tests/features/example", code, dirs_exist_ok=True)
    settings = code / "basra_site/settings.py"
    settings.write_text(settings.read_text().replace('    "allauth",', '    "games.features.firsts",\n    "allauth",'))
    site = servers(code=code)
    site.command("makemigrations", "firsts")
    mona, sami = Player(site.start(), "mona"), Player(site, "sami")
    path, sockets = start_match(mona, sami)
    sami.post(f"{path}resign/")
    sockets[0].until(lambda table: table.status == "finished")
    assert ["First win" in sami.get(f"/u/{name}/").text for name in ("mona", "sami")] == [True, False]
    assert "day of your first win" in sami.get("/privacy/").text
    assert len(mona.get("/export/account.json").json()["first_win"]) == 1
    assert "<bdi>mona</bdi>" in sami.get("/firsts/").text
    mona.post("/accounts/delete/", password=PASSWORD)
    assert "<li><bdi>" not in sami.get("/firsts/").text
