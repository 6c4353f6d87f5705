"""The site's own drawings and colours, read from its static files."""

import re
from functools import cache
from xml.etree import ElementTree

from django.conf import settings

_REFERENCE = re.compile(r'(href="#|url\(#)([\w-]+)')


def _read(path: str) -> str:
    return str((settings.ASSETS_DIR / "static" / path).read_text(encoding="utf-8"))


@cache
def colour(sheet: str, after: str) -> str:
    """The first colour after these words in one of the site's stylesheets."""
    text = _read(f"css/site/{sheet}.css")
    return str(re.findall(r"#[0-9a-f]{6}", text[text.index(after) :])[0])


def id_in(file: str, name: str) -> str:
    """Two files may use one id, so a picture puts the file's name before each."""
    return f"{file.replace('/', '-')}-{name}"


@cache
def _elements(file: str) -> dict[str, str]:
    """By id. The file as a whole is a symbol too, called `whole`."""
    text = _read(f"{file}.svg").replace(' xmlns="http://www.w3.org/2000/svg"', "")
    root = ElementTree.fromstring(_REFERENCE.sub(lambda found: found[1] + id_in(file, found[2]), text))
    root.tag, root.attrib["id"] = "symbol", "whole"
    named = root.findall(".//*[@id]")
    for element in (root, *named):
        element.set("id", id_in(file, element.attrib["id"]))
        # Clipping each symbol to its box would be a sixth of the drawing.
        element.set("overflow", "visible")
    return {element.attrib["id"]: ElementTree.tostring(element, "unicode") for element in (root, *named)}


def definitions(file: str, name: str) -> dict[str, str]:
    """One drawing and all that it uses, by id. The rest of the file would only slow the picture."""
    elements, found, wanted = _elements(file), {}, [id_in(file, name)]
    while wanted:
        if (key := wanted.pop()) not in found:
            found[key] = elements[key]
            wanted += [reference for _, reference in _REFERENCE.findall(found[key])]
    return found
