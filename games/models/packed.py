from typing import Any

from django.db import models

from games.packing import pack, unpack


class PackedField(models.Field):  # type: ignore[type-arg]
    """A JSON value, compressed, that no query needs to look inside."""

    def deconstruct(self) -> Any:
        # Migrations see plain bytes, so that none depends on this class.
        name, _, args, options = super().deconstruct()
        return name, "django.db.models.BinaryField", args, options | {"editable": True}

    def clone(self) -> Any:
        _, _, args, options = self.deconstruct()
        return models.BinaryField(*args, **options)

    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: bytes | None, *_: object) -> Any:
        return None if value is None else unpack(value)

    def get_prep_value(self, value: Any) -> bytes | None:
        return None if value is None else pack(value)
