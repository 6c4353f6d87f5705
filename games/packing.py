"""JSON, compressed. It imports no Django, so that a worker can unpack what the database holds."""

import json
import zlib
from typing import Any


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode())


def unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))
