"""Has `bulk_create` set the rows' ids on SQLite before 3.35, which has no RETURNING, so that no caller need care."""

from typing import Any

# Django's `features` and `base` import each other, which works only from `base`.
from django.db.backends.sqlite3 import base, features, operations  # noqa: F401
from django.db.models.constants import OnConflict


class Features(features.DatabaseFeatures):
    can_return_rows_from_bulk_insert = True


class Operations(operations.DatabaseOperations):
    # An insert that may update rows instead leaves their ids unknown.
    _may_update = False

    def insert_statement(self, on_conflict: OnConflict | None = None) -> str:
        self._may_update = on_conflict is OnConflict.UPDATE
        return super().insert_statement(on_conflict)

    def last_insert_id(self, cursor: Any, table_name: str, pk_name: str) -> Any:
        return None if self._may_update else cursor.lastrowid

    def bulk_batch_size(self, fields: Any, objs: Any) -> int:
        """Django reads a lone row's id from the cursor."""
        return 1
