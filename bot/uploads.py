"""Sending a reply and its picture as one piece.

aiohttp streams a multipart body part by part, from a task of its own, and for a picture of a few
kilobytes that costs more than making the reply. discord.py's adapter still does the request, with its
retries and rate limits; only the body is swapped for the same form, already joined.
"""

import secrets
from typing import Any

from discord.webhook.async_ import AsyncWebhookAdapter, async_context

_BOUNDARY = secrets.token_hex(16)
_CONTENT_TYPE = f"multipart/form-data; boundary={_BOUNDARY}"
_SMALL = 64 * 1024  # anything larger is better streamed


def join_small_uploads() -> None:
    """Takes effect for this task and those that it goes on to start."""
    async_context.set(_Adapter())  # type: ignore[no-untyped-call]


class _Adapter(AsyncWebhookAdapter):
    async def request(self, route: Any, session: Any, **options: Any) -> Any:
        files = options.get("files")
        if files and sum(len(file.fp.getvalue()) for file in files) <= _SMALL:
            session = _WithBody(session, _joined(options.pop("multipart")))
        return await super().request(route, session, **options)


class _WithBody:
    def __init__(self, session: Any, body: bytes) -> None:
        self._session, self._body = session, body

    def request(self, method: str, url: str, **options: Any) -> Any:
        options["headers"]["Content-Type"] = _CONTENT_TYPE
        return self._session.request(method, url, **options | {"data": self._body})


def _joined(parts: list[dict[str, Any]]) -> bytes:
    """The names are our own, so none needs quoting."""
    body = bytearray()
    for part in parts:
        body += f'--{_BOUNDARY}\r\nContent-Disposition: form-data; name="{part["name"]}"'.encode()
        if "filename" in part:
            body += f'; filename="{part["filename"]}"\r\nContent-Type: {part["content_type"]}\r\n\r\n'.encode()
            body += part["value"].getvalue()
        else:
            body += f"\r\nContent-Type: text/plain; charset=utf-8\r\n\r\n{part['value']}".encode()
        body += b"\r\n"
    return bytes(body + f"--{_BOUNDARY}--\r\n".encode())
