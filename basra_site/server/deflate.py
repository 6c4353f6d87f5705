"""Compresses what a socket sends (RFC 7692) so that no size gives a secret away.

TLS hides a message but not its size, and compression makes the size depend on what repeats. So a message is either
part of a `Stream`, whose sizes are rounded up, or public, or not compressed at all.
"""

import zlib
from functools import lru_cache

# A table is best drawn from the one before last, which was the same player's turn. 16 KB reaches that far.
WINDOW_BITS = 14
# With that window, a compressor holds 78 KB. More memory made no frame smaller.
_MEMORY_LEVEL = 4
# A step shows only that a frame was busy, as about one turn in ten is.
SIZE_STEP = 256

# What a flush ends with. It is left off a message, and the reader puts it back.
_FLUSH_END = b"\x00\x00\xff\xff"
# None, one or two empty blocks of ten bits, and then the three bits that begin an empty stored block.
_OPENINGS = (b"\x00", b"\x02\x00", b"\x02\x08\x00")
_LEAST_PADDING = 6


@lru_cache(maxsize=SIZE_STEP)
def _padding(size: int) -> bytes:
    """Blocks that inflate to nothing, and end as a message must. Any size from `_LEAST_PADDING` can be made."""
    blocks, spare = divmod(size - 1, 1 + len(_FLUSH_END))
    widened = [_OPENINGS[min(spare, 2)], _OPENINGS[max(spare - 2, 0)]]
    return _FLUSH_END.join(widened + [_OPENINGS[0]] * (blocks - 1))


def _flushed(compressor: "zlib._Compress", text: str) -> bytes:
    return compressor.compress(text.encode()) + compressor.flush(zlib.Z_SYNC_FLUSH)


class Stream:
    """Messages that are compressed against the earlier ones, and padded to a multiple of `SIZE_STEP`."""

    def __init__(self, window_bits: int) -> None:
        self._compressor = zlib.compressobj(wbits=-window_bits, memLevel=_MEMORY_LEVEL)

    def pack(self, text: str) -> bytes:
        # zlib hops about its memory, which has left the processor's cache since this socket's last message. Copying
        # reads it back in order, and the copy and the compression together take half as long.
        self._compressor = self._compressor.copy()
        packed = _flushed(self._compressor, text)
        return packed + _padding(_LEAST_PADDING + -(len(packed) + _LEAST_PADDING) % SIZE_STEP)


@lru_cache(maxsize=16)
def _packed_once(text: str, window_bits: int) -> bytes:
    return _flushed(zlib.compressobj(wbits=-window_bits), text)


def pack_public(public: str, private: str, window_bits: int) -> bytes:
    """One message of both. The first is compressed once for all who get it, and the second is stored as it is."""
    stored = _flushed(zlib.compressobj(0, wbits=-9, memLevel=1), private) if private else b""
    return (_packed_once(public, window_bits) + stored).removesuffix(_FLUSH_END)
