"""Under which names the door answers, so that no other site can act for a guest."""

import socket
from ipaddress import ip_address

from aiohttp import web
from yarl import URL

from nopclient.web.connections import plain_address
from nopcore.web_door import WebDoorConfig

_LOCAL_DOMAINS = ("", ".local", ".lan", ".home.arpa")


class Origins:
    """Checks `Host` against a stranger's name that leads here, and `Origin` against their page."""

    def __init__(self, config: WebDoorConfig) -> None:
        self._config, self._url = config, URL(config.url)
        machine = socket.gethostname().lower()
        local = (machine.partition(".")[0] + domain for domain in _LOCAL_DOMAINS)
        self._names = {"localhost", machine, self._url.host, *local}

    def own(self, request: web.Request) -> URL | None:
        """The origin by which the request came; None if that is no name of ours."""
        try:
            url = URL.build(scheme=request.scheme, authority=request.headers.get("Host", ""))
            if url.host is not None and (url.host in self._names or ip_address(url.host)):
                return url
        except ValueError:
            pass
        return None

    def is_our_page(self, request: web.Request) -> bool:
        return request.headers.get("Origin") in {str(self.own(request)), str(self._url.origin())}

    def home(self, request: web.Request) -> str:
        """The address to give to friends: the one that works for this guest, if it can for them."""
        own = self.own(request)
        if own is None or own.host is None or self._config.proxied:
            return self._config.url
        try:
            return self._config.url if ip_address(own.host).is_loopback else f"{own}/"
        except ValueError:
            return self._config.url

    def guest_address(self, request: web.Request) -> str:
        """Only a proxy on this machine is believed, and only in what it added itself."""
        peer = plain_address(request.remote or "0.0.0.0")
        if self._config.proxied and ip_address(peer).is_loopback:
            try:
                return plain_address(
                    ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")[-1]
                )
            except ValueError:
                pass
        return peer
