"""The site's script: htmx, and every ES module as a function that runs when a page or a module asks for it.

Bundlers that parse JavaScript need Node or a compiler. So this knows only the forms below, and refuses any other.

Modules that import each other may take only functions by name. Nothing outside a folder that is a script of its own may
import from it.
"""

import json
import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from rjsmin import jsmin

from . import sources
from .sources import SourceError

NAME = "bundles/site.js"
LIBRARIES = ("django_htmx/htmx-2.min.js", "django_htmx/ext/hx-ws-2.min.js")
LOADER = "js/site/loader.js"
# Any other folder with more characters than this is a second script, which only its own pages fetch.
SHARED_FOLDERS = ("js", "js/site", "js/table")
LARGEST_SHARED = 12_000
# What an invitation runs before the rest has come: one module, and all that it imports.
EARLY_NAME = "bundles/early.js"
EARLY_MODULES = ("js/table/early-tap.js", "js/table/kept-seed.js")

_IMPORT = re.compile(r'^import (?:(?:\* as (?P<whole>\w+)|\{(?P<names>[\w\s,]*)\}) from )?"(?P<path>\.[^"]+)";', re.M)
_LATE_IMPORT = re.compile(r'\bimport\("(?P<path>\.[^"]+)"\)')
_EXPORT = re.compile(r"^export (?=(?P<kind>const|let|class|(?:async )?function\*?) (?P<name>\w+))", re.M)
_UNKNOWN = re.compile(r"^(?:import|export|await)\b.*|\bimport(?:\.meta|\().*", re.M)
# rjsmin takes the inner text for code, and would drop its spaces.
_NESTED_TEMPLATE = re.compile(r"\$\{(?:[^{}`]|\{[^{}`]*\})*(?:\{[^{}`]*)?`")


def build() -> dict[str, str]:
    """Every script, by its name."""
    groups = defaultdict(list)
    for module in sources.names(".js"):
        if module not in (LOADER, EARLY_MODULES[0]):
            groups[bundle_of(module)].append(module)
    shared = groups.pop(NAME)
    return {
        NAME: ";\n".join([*map(sources.read, LIBRARIES), _with_loader(shared)]),
        EARLY_NAME: _with_loader(EARLY_MODULES),
        **{name: f"document.currentScript.modules={_functions(own, shared)};" for name, own in groups.items()},
    }


def bundle_of(module: str) -> str:
    folder = posixpath.dirname(module)
    is_apart = folder not in SHARED_FOLDERS and _size_of(folder) > LARGEST_SHARED
    return f"bundles/{folder}.js" if is_apart else NAME


@cache
def _size_of(folder: str) -> int:
    return sum(len(sources.read(name)) for name in sources.names(".js") if posixpath.dirname(name) == folder)


def _with_loader(names: Sequence[str]) -> str:
    return f"(()=>{{{jsmin(sources.read(LOADER))}\nrunModules({_functions(names)})}})();\n"


def _functions(names: Sequence[str], importable: Sequence[str] = ()) -> str:
    modules = {name: sources.read(name) for name in (*names, *importable)}
    return "{" + ",\n".join(f"{json.dumps(name)}:{as_function(name, modules)}" for name in names) + "}"


def as_function(name: str, modules: Mapping[str, str]) -> str:
    """The module of this name, as loader.js calls it."""
    # An imported `let` is read from its module each time, since a copy would miss its changes.
    changing: list[str] = []

    def target_of(found: re.Match[str]) -> str:
        target = posixpath.normpath(posixpath.join(posixpath.dirname(name), found["path"]))
        if target not in modules:
            raise SourceError(f"{name} imports {target}, which does not exist or is in another script")
        return target

    def rewrite_import(found: re.Match[str]) -> str:
        target = target_of(found)
        call = f'$import("{target}");'
        if found["names"] is None:
            return f"const {found['whole']} = {call}" if found["whole"] else call
        kinds = {one["name"]: one["kind"] for one in _EXPORT.finditer(modules[target])}
        copied = []
        for theirs, own in re.findall(r"(\w+)(?:\s+as\s+(\w+))?", found["names"]):
            if theirs not in kinds:
                raise SourceError(f"{name} imports {theirs}, which {target} does not export")
            if kinds[theirs] == "let":
                changing.append(f'get {own or theirs}(){{return $import("{target}").{theirs}}}')
            else:
                copied.append(f"{theirs}: {own}" if own else theirs)
        return f"const {{{', '.join(copied)}}} = {call}"

    source = modules[name]
    getters = ",".join(f"get {one['name']}(){{return {one['name']}}}" for one in _EXPORT.finditer(source))
    # Imports run first, wherever they are written.
    imports = "".join(map(rewrite_import, _IMPORT.finditer(source)))
    body = _EXPORT.sub("", _IMPORT.sub("", source))
    body = _LATE_IMPORT.sub(lambda found: f'Promise.resolve("{target_of(found)}").then($import)', body)
    if unknown := _UNKNOWN.search(body):
        raise SourceError(f"{name} has a form that cannot be bundled: {unknown[0]}")
    code = f'"use strict";$export({{{getters}}});{imports}\n{body}'
    code = code if _NESTED_TEMPLATE.search(code) else jsmin(code)
    if changing:
        code = f"with({{{','.join(changing)}}})(()=>{{{code}\n}})()"
    return f"($import,$export)=>{{{code}\n}}"
