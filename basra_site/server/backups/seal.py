"""The seal at the end of a backup: the secret key, whose backup it is, and a checksum of the whole.

SQLite and pg_restore both know where their own data ends, so the file still opens in them.
"""

import hashlib
import json
import os
from dataclasses import asdict, dataclass, field, fields, replace
from datetime import datetime
from pathlib import Path

from .errors import DamagedError

# Not valid text, so nothing that a player types can pass for it.
_MARK = b"\n\xff\x00basra-backup\n"
_LONGEST = 16_384
_CHUNK = 1 << 20


@dataclass(frozen=True)
class Seal:
    label: str
    site: str
    made: str
    secret_key: str = field(repr=False)
    # Of what comes before the seal.
    length: int = 0
    header: str = ""
    checksum: str = ""

    @property
    def made_at(self) -> datetime:
        return datetime.fromisoformat(self.made)


def add(path: Path, seal: Seal) -> None:
    seal = replace(seal, length=path.stat().st_size, header=header_of(path).hex())
    seal = replace(seal, checksum=_checksum(path, seal))
    with path.open("ab") as file:
        file.write(_MARK + json.dumps(asdict(seal)).encode())
        file.flush()
        os.fsync(file.fileno())


def read(path: Path) -> Seal | None:
    """None for a backup of the first releases, and for any other file."""
    with path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _LONGEST))
        _, found, text = file.read().rpartition(_MARK)
    if not found:
        return None
    try:
        values = json.loads(text)
        seal = Seal(**{one.name: values[one.name] for one in fields(Seal) if one.name in values})
        datetime.fromisoformat(seal.made)
        bytes.fromhex(seal.header)
    except (TypeError, ValueError):
        raise DamagedError("its last part, with the secret key, cannot be read") from None
    return seal


def header_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)


def verify(path: Path, seal: Seal) -> None:
    if _checksum(path, seal) != seal.checksum:
        raise DamagedError("it does not match its checksum")


def _checksum(path: Path, seal: Seal) -> str:
    digest, left = hashlib.sha256(f"{seal.site} {seal.made} {seal.secret_key}".encode()), seal.length
    with path.open("rb") as file:
        while left > 0 and (chunk := file.read(min(left, _CHUNK))):
            digest.update(chunk)
            left -= len(chunk)
    return digest.hexdigest()
