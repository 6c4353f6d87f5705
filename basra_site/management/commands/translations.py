import io
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message, extract, pofile
from babel.messages.catalog import PYTHON_FORMAT
from django.apps import apps
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils.translation.template import templatize

from basra_site import catalogues
from basra_site.web.command import PlainCommand

SOURCE_FOLDERS = ("accounts", "basra_site", "games", "templates")
KEYWORDS = extract.DEFAULT_KEYWORDS | {
    "gettext_lazy": None,
    "gettext_noop": None,
    "ngettext_lazy": (1, 2),
    "pgettext_lazy": ((1, "c"), 2),
    "npgettext_lazy": ((1, "c"), 2, 3),
}
ARABIC_PLURAL_FORMS = 6
# This file overrides the libraries' Arabic, so its strings do not appear in our source.
LIBRARY_CATALOGUE = "libraries.po"

Key = tuple[str | None, str]


class Command(PlainCommand):
    help = "List the strings with no Arabic, the Arabic with no string and the strings in the wrong file; fail on any."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--add",
            nargs="+",
            metavar=("AREA", "PATH"),
            help="append empty entries to AREA's catalogue for the missing strings under each PATH",
        )

    def handle(self, *args: Any, add: list[str] | None, **options: Any) -> None:
        known = {source: _read(source) for source in catalogues.sources()}
        translated = {_key(message) for catalogue in known.values() for message in catalogue if message.id}
        if add:
            area = catalogues.source_of(add[0])
            catalogue = known.get(area, Catalog(locale=catalogues.LANGUAGE, fuzzy=False))
            for _, message in _used(add[1:] or SOURCE_FOLDERS):
                if _key(message) not in translated:
                    catalogue[message.id] = message
            with area.open("wb") as file:
                pofile.write_po(file, catalogue, width=0, omit_header=True, no_location=True)
            return

        uses = [(_key(message), path) for path, message in _used(SOURCE_FOLDERS)]
        used = dict(uses)
        problems = [f"{path}: missing: {key[1]!r}" for key, path in used.items() if key not in translated]
        for source, catalogue in known.items():
            for message in filter(lambda message: message.id, catalogue):
                if _key(message) not in used and source.name != LIBRARY_CATALOGUE:
                    problems.append(f"{_name(source)}: unused: {message.id!r}")
                elif fault := _fault(message):
                    problems.append(f"{_name(source)}: {fault}: {message.id!r}")
        problems += [*_repeats(known), *_misplaced(known, uses)]
        for problem in problems:
            self.stdout.write(problem)
        if problems:
            raise CommandError(f"{len(problems)} translation problems")
        self.stdout.write(f"All {len(used)} strings are translated.")


def _name(source: Path) -> str:
    return source.name if _is_core(source) else f"{source.parent.name}/{source.name}"


def _read(source: Path) -> Catalog:
    with source.open("rb") as file:
        return pofile.read_po(file, locale=catalogues.LANGUAGE)


def _forms(text: Any) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [text]


def _key(message: Message) -> Key:
    return message.context, _forms(message.id)[0]


def _is_core(source: Path) -> bool:
    return source.parent == catalogues.SOURCE_DIR


def _repeats(known: dict[Path, Catalog]) -> Iterator[str]:
    """The catalogues are merged, so a second Arabic would be dropped silently. Two features may share the same one."""
    homes: dict[Key, tuple[Path, Any]] = {}
    for source, catalogue in known.items():
        for message in filter(lambda message: message.id, catalogue):
            home, arabic = homes.setdefault(_key(message), (source, message.string))
            if home != source and (_is_core(home) or _is_core(source) or arabic != message.string):
                yield f"{_name(source)}: also in {_name(home)}: {message.id!r}"


def _misplaced(known: dict[Path, Catalog], uses: list[tuple[Key, Path]]) -> Iterator[str]:
    """A feature's catalogue goes with it, so only that feature, and those that need it, may rely on it."""
    homes = defaultdict(list)
    for source, catalogue in known.items():
        for message in catalogue:
            homes[_key(message)].append(source)
    for key, path in uses:
        if homes[key] and not any(map(_is_core, homes[key])):
            user = path.parts[2 if path.parts[1] == "features" else 1]
            if not _features_under(user) & {home.parent.name for home in homes[key]}:
                yield f"{path}: relies on {_name(homes[key][0])}, so copy or move it from there: {key[1]!r}"


def _features_under(name: str) -> set[str]:
    """The feature, and all that it needs."""
    if not apps.is_installed(f"games.features.{name}"):
        return set()
    return {name}.union(*map(_features_under, import_module(f"games.features.{name}.feature").FEATURE.needs))


def _fault(message: Message) -> str:
    forms = _forms(message.string)
    if not all(forms) or message.fuzzy or (message.pluralizable and len(forms) != ARABIC_PLURAL_FORMS):
        return "untranslated"
    wanted = _placeholders(_forms(message.id))
    return "" if _placeholders(forms) == wanted else "other placeholders than the English"


def _placeholders(forms: list[str]) -> set[str]:
    return {found[1] for form in forms for found in PYTHON_FORMAT.finditer(form) if found[1]}


def _used(folders: list[str] | tuple[str, ...]) -> Iterator[tuple[Path, Message]]:
    root: Path = settings.ASSETS_DIR
    for folder in folders:
        start = root / folder
        for path in sorted(start.rglob("*")) if start.is_dir() else [start]:
            if path.suffix not in (".py", ".html", ".jinja", ".txt", ".webmanifest"):
                continue
            source = path.read_text(encoding="utf-8")
            if path.suffix not in (".py", ".jinja"):
                # templatize leaves uneven indentation, which Python's tokenizer rejects.
                source = "\n".join(line.strip() for line in templatize(source).splitlines())
            method = "jinja2.ext:babel_extract" if path.suffix == ".jinja" else "python"
            for _, text, _, context in extract.extract(
                method, io.BytesIO(source.encode()), KEYWORDS, options={"silent": "false", "newstyle_gettext": "true"}
            ):
                blank = ("",) * ARABIC_PLURAL_FORMS if isinstance(text, tuple) else ""
                yield path.relative_to(root), Message(text, blank, context=context)
