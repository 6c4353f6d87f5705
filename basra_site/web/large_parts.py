"""Sends a page that has a large part in common with many others, and compresses that part only once."""

import secrets
import struct
import zlib
from functools import cached_property

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers
from django.utils.safestring import SafeString

# Where the part goes in the page. Users' text is escaped, so it cannot hold this.
PLACE = SafeString("<large-part>")
# Deflate, with a file name to follow, and no time.
_GZIP_HEADER = b"\x1f\x8b\x08\x08\x00\x00\x00\x00\x00\xff"


class LargePart:
    def __init__(self, html: str) -> None:
        self.plain = html.encode()

    @cached_property
    def deflated(self) -> bytes:
        return _deflate(self.plain, zlib.Z_SYNC_FLUSH)

    def send_in(self, page: HttpResponse, request: HttpRequest) -> HttpResponse:
        before, _, after = page.content.partition(PLACE.encode())
        if not re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
            page.content = before + self.plain + after
            return page
        # A name of random length hides the page's exact size from BREACH, as Django's own compression does.
        name = b"a" * secrets.randbelow(GZipMiddleware.max_random_bytes) + b"\x00"
        blocks = _deflate(before, zlib.Z_SYNC_FLUSH), self.deflated, _deflate(after, zlib.Z_FINISH)
        checksum = zlib.crc32(after, zlib.crc32(self.plain, zlib.crc32(before)))
        trailer = struct.pack("<II", checksum, len(before) + len(self.plain) + len(after))
        page.content = b"".join([_GZIP_HEADER, name, *blocks, trailer])
        page["Content-Encoding"] = "gzip"
        patch_vary_headers(page, ["Accept-Encoding"])
        return page


def _deflate(data: bytes, ending: int) -> bytes:
    """Blocks that refer to nothing before them and end on a whole byte, so that they can be joined to others."""
    deflater = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    return deflater.compress(data) + deflater.flush(ending)
