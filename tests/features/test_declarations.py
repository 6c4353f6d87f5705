"""What a feature declares is checked, and nothing names a feature that it does not need."""

import re
from dataclasses import replace

import pytest
from django.apps import apps

from games.feature import Feature, Rows, Stored, installed
from games.features.social.feature import FEATURE as SOCIAL
from games.features.social.models import Follow
from games.installing import fault_of
from tests.features.folders import NEEDS, ROOT, TREES, with_dependants

SOURCE = {
    path: path.read_text()
    for tree in ("accounts", "basra_site", "games", "static", "templates")
    for path in (ROOT / tree).rglob("*")
    if path.suffix in (".css", ".html", ".jinja", ".js", ".py", ".txt") and "migrations" not in path.parts
}


def owner_of(path):
    folders = (name for name in NEEDS for tree in TREES if path.is_relative_to(ROOT / tree / name))
    return next(folders, None)


def route_names(routes, prefix=""):
    for route in routes:
        if hasattr(route, "url_patterns"):
            yield from route_names(route.url_patterns, f"{route.namespace}:" if route.namespace else prefix)
        elif route.name:
            yield prefix + route.name


@pytest.mark.parametrize("name", NEEDS)
def test_only_a_feature_and_those_that_need_it_name_its_files_routes_and_origins(name):
    feature = apps.get_app_config(name).module.feature.FEATURE
    routes = "|".join(route_names(feature.routes)) or "$^"
    origins = "|".join(origin.name for origin in feature.origins) or "$^"
    naming = re.compile(
        rf"""["'](css/|js/|\.\./)?{name}/[\w/-]+\.\w|features\.{name}\b|perms\.{name}\.|{{% load [^%]*\b{name}\b"""
        rf"""|({{% url |url\(|reverse\(|redirect\()["']({routes})["']|origin[\w.]* [!=]= ["']({origins})["']"""
    )
    outside = {path: text for path, text in SOURCE.items() if owner_of(path) not in with_dependants(name)}
    found = [(path.name, match[0]) for path, text in outside.items() for match in naming.finditer(text)]
    assert found == [("settings.py", f"features.{name}")]


def test_every_slot_is_declared_drawn_and_documented():
    declared = {slot for feature in installed for slot in feature.slots}
    drawn = {slot for text in SOURCE.values() for slot in re.findall(r"""{[%{] slot[ (]"([\w.]+)""", text)}
    assert declared == drawn
    manual = (ROOT / "docs/architecture.md").read_text()
    assert [slot for slot in installed[0].slots if f"`{slot}`" not in manual] == []


@pytest.mark.parametrize(
    ("feature", "earlier", "fault"),
    [
        (SOCIAL, [], "needs games.features.notices, which must come before it"),
        (replace(SOCIAL, parts={"home.pannels": "x.html"}), ["notices"], "'home.pannels', and there is no such slot"),
        (Feature(stores=[Stored("", [Rows(Follow, "user", "follows", "user, other")])]), [], "keyword 'user,'"),
        (Feature(), [], "stores a player in Follow.user, so it must list"),
    ],
)
def test_a_declaration_that_cannot_work_is_refused_with_its_cause(feature, earlier, fault):
    assert fault in fault_of(feature, apps.get_app_config("social"), earlier)
