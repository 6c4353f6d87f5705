"""Says which migration of how many is running, and shows that a long one advances."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate

from basra_site.web.progress import progress

_VERBS = {"apply_start": "Applying", "unapply_start": "Unapplying"}


class Steps(ExitStack):
    """Wraps one `migrate`, and is its progress callback."""

    def __init__(self, write: Callable[[str], None], on_upgrade: bool, on_new_site: bool) -> None:
        super().__init__()
        self._write, self._on_upgrade, self._on_new_site = write, on_upgrade, on_new_site
        self._begun = self._total = 0
        self._step = self.enter_context(ExitStack())
        pre_migrate.connect(self._count)
        self.callback(pre_migrate.disconnect, self._count)

    def _count(self, plan: list[Any], **_: Any) -> None:
        # The signal comes once for each app.
        pre_migrate.disconnect(self._count)
        if plan and (self._on_upgrade if MigrationRecorder(connection).applied_migrations() else self._on_new_site):
            self._total = len(plan)

    def tell(self, action: str, migration: Migration | None, fake: bool) -> None:
        self._step.close()
        if not self._total:
            return
        if action in _VERBS:
            self._begun += 1
            self._write(f"  {_VERBS[action]} {migration} (step {self._begun} of {self._total})")
            self._count_queries()
        elif fake:
            self._write("    Faked.")

    def _count_queries(self) -> None:
        """Released migrations are frozen, so their queries are all that can be counted."""
        work = self._step.enter_context(progress(f"  Step {self._begun} of {self._total}", unit="queries"))

        def count(execute: Callable[..., Any], *query: Any) -> Any:
            work.advance()
            return execute(*query)

        self._step.enter_context(connection.execute_wrapper(count))
