import re

from tests.server import ROOT


def test_every_module_that_a_script_imports_exists():
    scripts = list((ROOT / "static/js").rglob("*.js"))
    imports = [
        path.parent / name for path in scripts for name in re.findall(r'^import [^"]*"(.+?)"', path.read_text(), re.M)
    ]
    assert len(imports) > 50 and [path for path in imports if not path.exists()] == []
