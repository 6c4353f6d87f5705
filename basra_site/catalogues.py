"""Compiling the translations with Babel, since GNU gettext may be missing. Free of Django, for the build hook."""

import os
from pathlib import Path

LOCALE_DIR = Path(__file__).resolve().parent / "locale"
LANGUAGE = "ar"
SOURCE_DIR = LOCALE_DIR / LANGUAGE
FEATURES_DIR = LOCALE_DIR.parents[1] / "games" / "features"
COMPILED = SOURCE_DIR / "LC_MESSAGES" / "django.mo"


def sources() -> list[Path]:
    """One file for each subject of the core, and one in each feature. An installed wheel has only the result."""
    return sorted([*SOURCE_DIR.glob("*.po"), *FEATURES_DIR.glob(f"*/{LANGUAGE}.po")])


def source_of(subject: str) -> Path:
    feature = FEATURES_DIR / subject
    return feature / f"{LANGUAGE}.po" if (feature / "feature.py").exists() else SOURCE_DIR / f"{subject}.po"


def compile_if_stale() -> None:
    built = COMPILED.stat().st_mtime if COMPILED.exists() else 0
    if any(source.stat().st_mtime >= built for source in sources()):
        compile_catalogues()


def compile_catalogues() -> None:
    from babel.messages import Catalog, mofile, pofile

    merged = Catalog(locale=LANGUAGE, fuzzy=False)
    for source in sources():
        with source.open("rb") as file:
            for message in pofile.read_po(file, locale=LANGUAGE):
                if message.id:
                    merged[message.id] = message
    COMPILED.parent.mkdir(exist_ok=True)
    unfinished = COMPILED.with_name(f"{os.getpid()}.mo")
    with unfinished.open("wb") as file:
        mofile.write_mo(file, merged)
    unfinished.replace(COMPILED)
