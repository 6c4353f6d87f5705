"""Opens /api/ to pages of any site. It wraps the whole application, so it also covers what no view answers."""

import json
from http import HTTPStatus
from typing import Any

_HEADERS = [
    (b"Access-Control-Allow-Origin", b"*"),
    (b"Access-Control-Expose-Headers", b"Retry-After"),
    (b"X-Robots-Tag", b"noindex"),
]
_PREFLIGHT = [
    (b"Allow", b"GET, HEAD, OPTIONS"),
    (b"Access-Control-Allow-Methods", b"GET, HEAD, OPTIONS"),
    (b"Access-Control-Allow-Headers", b"*"),
    (b"Access-Control-Max-Age", b"86400"),
]
_JSON = (b"Content-Type", b"application/json")
# For what the rest of the site refuses with a page.
_CAUSES = {
    400: "The request has a host name that this site does not use, or a value that it cannot read.",
    413: "The request is too large.",
    500: "The site failed to answer, through a fault of its own.",
    503: "The site is too busy, or cannot reach its database. Try again shortly.",
}


class OpenToAll:
    def __init__(self, application: Any) -> None:
        self._application = application

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "http" or not scope["path"].startswith("/api/"):
            await self._application(scope, receive, send)
        elif scope["method"] == "OPTIONS":
            await _send_whole(send, HTTPStatus.NO_CONTENT, _PREFLIGHT, b"")
        else:
            await self._answer_a_visitor(scope, receive, send)

    async def _answer_a_visitor(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        is_replaced = False

        async def send_openly(message: dict[str, Any]) -> None:
            nonlocal is_replaced
            if message["type"] == "http.response.start":
                status, headers = message["status"], message["headers"]
                if is_replaced := status >= HTTPStatus.BAD_REQUEST and _JSON not in headers:
                    body = json.dumps({"error": _CAUSES.get(status) or HTTPStatus(status).phrase}).encode()
                    kept = [header for header in headers if not header[0].lower().startswith(b"content-")]
                    await _send_whole(send, status, [*kept, _JSON], body)
                else:
                    await send({**message, "headers": [*headers, *_HEADERS]})
            elif not is_replaced:
                await send(message)

        # With no cookie, no middleware finds a session to act on or renew.
        headers = [header for header in scope["headers"] if header[0] != b"cookie"]
        await self._application({**scope, "headers": headers}, receive, send_openly)


async def _send_whole(send: Any, status: int, headers: list[tuple[bytes, bytes]], body: bytes) -> None:
    await send({"type": "http.response.start", "status": int(status), "headers": [*headers, *_HEADERS]})
    await send({"type": "http.response.body", "body": body})
