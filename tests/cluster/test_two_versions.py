"""Two versions serve one site, as they do in a rolling restart or while a new one is tried."""

import re

import pytest

from tests.clients import Player
from tests.features.test_removal import copy_without

pytestmark = pytest.mark.cluster

RELOAD = 'hx-get="/reload/"'


def files_of(server):
    paths = {path for page in ("/", "/rules/", "/admin/login/") for path in addresses_in(server, page)}
    return {path: fetched(server, path) for path in paths}


def addresses_in(server, page):
    return re.findall(r'"(/static/[^"#]+\.\w+)[#"]', Player(server).get(page).text)


def fetched(server, path):
    answer = Player(server).get(path)
    assert answer.status_code == 200, path
    assert "immutable" in answer.headers["Cache-Control"]
    return answer.headers["Content-Type"].partition(";")[0], answer.content


def test_each_serves_the_others_files_and_a_page_reloads_only_when_its_version_has_gone(node, tmp_path):
    code = copy_without([], tmp_path / "code")
    # This one moves the number of every other sheet.
    (code / "static/css/aaa.css").write_text("a { color: red }")
    for name, more in (("css/accounts.css", "b { color: red }"), ("js/site/main.js", "document.title += '!';")):
        with (code / "static" / name).open("a") as source:
            source.write(more)
    old = node().start()
    new = node(code=code).start()
    of_old, of_new = files_of(old), files_of(new)
    assert not of_old.keys() & of_new.keys()
    assert {path.rpartition(".")[2] for path in of_old if "/bundles/" in path} == {"css", "js", "svg"}
    for server, files in ((new, of_old), (old, of_new), (old, of_old)):
        assert {path: fetched(server, path) for path in files} == files
    old_version, new_version = (next(iter(files)).split("/")[2] for files in (of_old, of_new))
    for name in ("bundles/1-2.0123456789ab.css", "nothing.css", "css", "css/accounts.css/x", "x" * 300, "%00"):
        assert Player(old).get(f"/static/{new_version}/{name}").status_code == 404, name
    assert Player(old).get(f"/static/{new_version}/..%2f..%2fsecret-key").status_code == 404

    mona = Player(old, "mona")
    old_page = mona.connect(f"/lobby/?page={old_version}", new)
    new_page = mona.connect(f"/lobby/?page={new_version}", old)
    # Once a page of a version that is long gone has been told, each process has considered the other two.
    for server in (old, new):
        with mona.connect("/lobby/?page=0123456789", server) as ancient:
            ancient.expect(lambda frame: RELOAD in frame.html)
    path = mona.make_table()
    for page in (old_page, new_page):
        page.expect(lambda frame: path in frame.html)
        assert not any(RELOAD in frame.html for frame in page.frames)

    new.stop()
    new_page.expect(lambda frame: RELOAD in frame.html)
    assert {path: fetched(old, path) for path in of_new} == of_new
    assert "Traceback" not in old.log + new.log
