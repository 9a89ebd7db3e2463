"""Where a request comes from, and under which name, so that no other site can act for a guest."""

import re
import socket
from contextlib import suppress
from ipaddress import ip_address

from aiohttp import web
from yarl import URL

from nopcore.web_door import WebDoorConfig

_LOCAL_DOMAINS = ("", ".local", ".lan", ".home.arpa")
_ORIGIN = re.compile(r"https?://([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?", re.ASCII)


def plain_address(text: str) -> str:
    """An IP address in one spelling, whichever family of socket it came by. Raises `ValueError`."""
    address = ip_address(text.strip().partition("%")[0])
    return str(getattr(address, "ipv4_mapped", None) or address)


class Origins:
    """Checks `Host` against DNS rebinding, and `Origin` against another site's page."""

    def __init__(self, config: WebDoorConfig) -> None:
        self._config, self._url = config, URL(config.url)
        machine = socket.gethostname().lower()
        local = (machine.partition(".")[0] + domain for domain in _LOCAL_DOMAINS)
        self._names = {"localhost", machine, self._url.raw_host, *local}

    def page_url(self, request: web.Request) -> URL | None:
        """Where the browser believes the page to be; None if that is no name of ours."""
        asked = _asked_origin(request)
        if asked is None or not (asked.raw_host in self._names or _is_address(asked)):
            return None
        port = asked.explicit_port or self._url.port
        named = (asked.raw_host, port) == (self._url.raw_host, self._url.port)
        if self._config.proxied and (named or "X-Forwarded-For" in request.headers):
            return self._url
        return asked.with_path("/")

    def is_our_page(self, request: web.Request) -> bool:
        origin = _read_origin(request.headers.get("Origin", ""))
        # Under the name in --web-url, only its own scheme and port count.
        asked = _asked_origin(request)
        own = self.page_url(request) if asked and asked.raw_host == self._url.raw_host else asked
        return origin is not None and any(
            (origin.scheme, origin.raw_host, origin.port) == (ours.scheme, ours.raw_host, ours.port)
            for ours in filter(None, (own, self._url))
        )

    def home(self, request: web.Request) -> str:
        """The link for friends: the LAN address that this guest used, or else the server's own."""
        page = self.page_url(request)
        if page is None or self._config.proxied or not _is_address(page):
            return self._config.url
        return self._config.url if ip_address(page.raw_host or "").is_loopback else str(page)

    def guest_address(self, request: web.Request) -> str:
        """The guest's IP address. Only a local proxy's own entry in X-Forwarded-For is trusted."""
        peer = plain_address(request.remote or "0.0.0.0")
        if self._config.proxied and ip_address(peer).is_loopback:
            forwarded = ",".join(request.headers.getall("X-Forwarded-For", ()))
            with suppress(ValueError):
                return plain_address(forwarded.rpartition(",")[2])
        return peer


def _asked_origin(request: web.Request) -> URL | None:
    return _read_origin(f"{request.scheme}://{request.headers.get('Host', '')}")


def _read_origin(text: str) -> URL | None:
    with suppress(ValueError):
        if _ORIGIN.fullmatch(text.lower()):
            return URL(text.lower())
    return None


def _is_address(url: URL) -> bool:
    """Nobody can make an IP address lead somewhere else, as they can a name."""
    try:
        ip_address(url.raw_host or "")
    except ValueError:
        return False
    return True
