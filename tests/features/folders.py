"""The features as the source has them, read without Django."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[2]
# A feature has a folder of its name in some of these.
TREES = ("games/features", "templates", "static/css", "static/js", "tests")


def _needs(declaration):
    keywords = [node for node in ast.walk(ast.parse(declaration.read_text())) if isinstance(node, ast.keyword)]
    return [name for keyword in keywords if keyword.arg == "needs" for name in ast.literal_eval(keyword.value)]


NEEDS = {path.parent.name: _needs(path) for path in sorted(ROOT.glob("games/features/*/feature.py"))}


def with_dependants(name):
    return {name}.union(*(with_dependants(other) for other, needs in NEEDS.items() if name in needs))
