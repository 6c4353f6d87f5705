"""Keeps the import paths and names of earlier releases working. Nothing in the project itself uses them."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType

# Where each module is now. If a package has taken the old path, its `__getattr__` must be a `forwarder`.
MODULES = {
    "accounts.settings": "basra_site.config.accounts",
    "accounts.smtp": "basra_site.config.mail",
    "accounts.views.entrance": "accounts.views.sign_in",
    "basra_site.backups": "basra_site.server.backups",
    "basra_site.cache": "basra_site.web.cache",
    "basra_site.claims": "basra_site.server.claims",
    "basra_site.command": "basra_site.web.command",
    "basra_site.daphne_mends": "basra_site.server.daphne_patches",
    "basra_site.environment": "basra_site.config.environment",
    "basra_site.limits": "basra_site.web.limits",
    "basra_site.logs": "basra_site.server.logs",
    "basra_site.middleware": "basra_site.web.middleware",
    "basra_site.network": "basra_site.server.network",
    "basra_site.proxies": "basra_site.server.proxies",
    "basra_site.startup": "basra_site.server.startup",
    "basra_site.static_files": "basra_site.server.static_files",
    "basra_site.trouble": "basra_site.web.errors",
    "basra_site.views": "basra_site.web.views",
    "games.services.analysis": "games.services.analysis.queue",
    "games.services.analysis_job": "games.services.analysis.job",
    "games.services.audit": "games.services.audit.matches",
    "games.services.audit_careers": "games.services.audit.careers",
    "games.services.audit_ratings": "games.services.audit.ratings",
    "games.services.careers": "games.services.ratings.careers",
    "games.services.changes": "games.services.matches.changes",
    "games.services.deadlines": "games.services.clocks.deadlines",
    "games.services.finish": "games.services.matches.ending",
    "games.services.leaving": "games.services.matches.leaving",
    "games.services.loading": "games.services.matches.loading",
    "games.services.outages": "games.services.clocks.outages",
    "games.services.pacing": "games.services.matches.pacing",
    "games.services.play": "games.services.matches.play",
    "games.services.presence": "games.services.matches.presence",
    "games.services.quick_match": "games.services.matchmaking.quick_match",
    "games.services.ratings": "games.services.ratings.updates",
    "games.services.records": "games.services.matches.records",
    "games.services.rematch": "games.services.matchmaking.rematch",
    "games.services.seating": "games.services.matches.seating",
    "games.services.sql": "games.services.matches.sql",
    "games.services.table": "games.services.matches.table",
    "games.services.uploads": "games.services.analysis.uploads",
    "games.services.waiting": "games.services.matches.waiting",
    "games.services.worker_process": "games.services.workers.process",
    "games.services.workers": "games.services.workers.pool",
    "games.views.actions": "games.views.common.actions",
    "games.views.frames": "games.views.table.frames",
    "games.views.health": "games.views.common.health",
    "games.views.listings": "games.views.lobby.listings",
    "games.views.lobby": "games.views.lobby.page",
    "games.views.new_table": "games.views.lobby.new_table",
    "games.views.phrases": "games.views.table.phrases",
    "games.views.quick_match": "games.views.lobby.quick_match",
    "games.views.refusals": "games.views.common.refusals",
    "games.views.review.lessons": "games.views.review.findings",
    "games.views.rules": "games.views.rules.page",
    "games.views.rules_calculator": "games.views.rules.calculator",
    "games.views.rules_examples": "games.views.rules.examples",
    "games.views.rules_presets": "games.views.rules.presets",
    "games.views.table.fragments": "games.views.common.rendering",
    "games.views.table.score_sheet": "games.views.table.scores",
    "games.views.table_form": "games.views.lobby.table_form",
}


def _all_in(module: str, names: str) -> dict[str, str]:
    return {name: f"{module}:{name}" for name in names.split()}


# The names that are no longer found under their module's new path, by the module's old path.
NAMES = {
    "basra_site.trouble": {"TroubleMiddleware": "basra_site.web.errors:ErrorPageMiddleware"},
    "games.services.changes": {"publish": "games.services.matches.changes:save_table"},
    "games.services.ratings": _all_in("games.services.matches.rated", "RATED_MEETINGS_A_DAY why_unrated"),
    "games.services.seating": {
        **_all_in("games.services.matches.opening", "Options USUAL_PACE check_may_open make_table new_match"),
        **_all_in("games.services.matches.origins", "LINK_ONLY_LIFE LISTED_LIFE"),
        **_all_in("games.services.matchmaking.rematch", "rotated"),
    },
    "games.services.sql": {
        "session_stands": "games.services.matches.sql:session_is_valid",
        "standing_sessions": "games.services.matches.sql:valid_sessions",
    },
    "games.services.table": {"Setting": "games.services.matches.table:TableInfo"},
    "games.services.waiting": {
        "settle": "games.services.matches.waiting:advance_waiting_table",
        **_all_in("games.services.matches.origins", "SEED_WAIT"),
        **_all_in("games.services.matchmaking.rematch", "REMATCH_WAIT"),
    },
    "games.views.frames": _all_in("games.views.common.notices", "heartbeat_frame notice_frame toast"),
}


def _import_moved(old_path: str) -> ModuleType:
    module = import_module(MODULES[old_path])
    for name, target in NAMES.get(old_path, {}).items():
        setattr(module, name, resolve_name(target))
    return module


class _OldPaths(MetaPathFinder, Loader):
    """Imports an old path as the module that replaced it: the same object, not a copy."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MODULES else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = _import_moved(module.__name__)


def install() -> None:
    # Last, so that a real module or package is always found first.
    sys.meta_path.append(_OldPaths())


def forwarder(package: str) -> Callable[[str], object]:
    """A `__getattr__` for a package whose path used to be a module's."""

    def old_name(name: str) -> object:
        if name == "__all__":
            return [each for each in vars(_import_moved(package)) if not each.startswith("_")]
        # The import system asks for a submodule by name before it imports it.
        if name.startswith("_") or not name.isidentifier() or find_spec(f"{package}.{name}"):
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(_import_moved(package), name)

    return old_name
