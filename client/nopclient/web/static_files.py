"""The page's style sheets, scripts and pictures."""

import hashlib
from pathlib import PurePosixPath

from aiohttp import web

from nopclient.web.art import STATIC

_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class StaticFiles:
    """Reads them all once, so that no request ever names a file on the disk."""

    def __init__(self) -> None:
        self._files = {
            path.relative_to(STATIC).as_posix(): path.read_bytes()
            for path in sorted(STATIC.rglob("*"))
            if path.suffix in _TYPES
        }
        self.edition = hashlib.sha256(b"".join(self._files.values())).hexdigest()[:12]

    async def serve(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name not in self._files:
            raise web.HTTPNotFound
        suffix = PurePosixPath(name).suffix
        # A script that another imports has no edition in its address, and must not outlive it.
        caching = "no-cache" if suffix == ".js" else "max-age=86400"
        return web.Response(
            body=self._files[name],
            content_type=_TYPES[suffix],
            charset="utf-8",
            headers={"Cache-Control": caching},
        )
