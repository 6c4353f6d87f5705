"""Reads the declarations of the core and the features at start-up, and refuses one that cannot work."""

from collections.abc import Callable, Iterable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from django.apps import AppConfig
from django.core.exceptions import FieldError, ImproperlyConfigured
from django.db import transaction

from accounts.models import User
from games.core import CORE
from games.feature import Feature, installed
from games.services.matches.origins import register

PACKAGE = "games.features."


def install_all(apps: Iterable[AppConfig]) -> None:
    install(CORE)
    names: list[str] = []
    for app in apps:
        if app.name.startswith(PACKAGE):
            if not find_spec(f"{app.name}.feature"):
                raise ImproperlyConfigured(f"{app.name} has no feature.py to declare what it adds.")
            feature: Feature = import_module(f"{app.name}.feature").FEATURE
            if fault := fault_of(feature, app, names):
                raise ImproperlyConfigured(f"{app.name} {fault}.")
            app.verbose_name = feature.title or app.verbose_name
            install(feature)
            names.append(app.label)


def install(feature: Feature) -> None:
    installed.append(feature)
    for origin in feature.origins:
        register(origin)
    for subscribers, subscriber in feature.hooks:
        subscribers.append(subscriber)
    for subscribers, subscriber in feature.after_commit:
        subscribers.append(partial(_after_commit, subscriber))


def _after_commit(subscriber: Callable[[Any], Any], subject: object) -> None:
    transaction.on_commit(lambda: subscriber(subject), robust=True)


def fault_of(feature: Feature, app: AppConfig, earlier: Iterable[str]) -> str:
    for name in sorted(set(feature.needs) - set(earlier)):
        return f"needs {PACKAGE}{name}, which must come before it in INSTALLED_APPS"
    for slot in sorted(feature.parts.keys() - {slot for one in (*installed, feature) for slot in one.slots}):
        return f"has a part for {slot!r}, and there is no such slot"
    for rows in (rows for stored in feature.stores for rows in stored.rows):
        try:
            rows.model._default_manager.values(*rows.columns.split())
        except FieldError as error:
            return f"exports a column that {rows.model.__name__} does not have ({error})"
    declared = {(rows.model, rows.owner) for stored in feature.stores for rows in stored.rows}
    for model in app.get_models():
        for field in model._meta.concrete_fields:
            if field.related_model is User and (model, field.name) not in declared:
                return f"stores a player in {model.__name__}.{field.name}, so it must list those rows in `stores`"
    return ""
