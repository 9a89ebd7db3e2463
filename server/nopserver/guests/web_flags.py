"""The `--web-` flags, checked before anything starts."""

import re
import ssl
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn
from urllib.parse import urlsplit

from nopcore.errors import NopError

URL_LENGTH = 200
_URL = re.compile(
    r"(https?://(?:[\w-][\w.-]*|\[[0-9a-f:.]+\])(?::\d+)?)(/[\w.~%+/-]*)?", re.ASCII | re.IGNORECASE
)


@dataclass(frozen=True)
class WebFlags:
    """What the host chose for the browser door. What was not given is empty."""

    port: int
    url: str
    cert: str
    key: str


def read_web_flags(
    port: int | None, url: str | None, cert: Path | None, key: Path | None
) -> WebFlags | None:
    """None if there is to be no door."""
    if port is None:
        for flag, value in (("--web-url", url), ("--web-cert", cert), ("--web-key", key)):
            if value is not None:
                raise NopError("{flag} needs --web-port too.", flag=flag)
        return None
    url = "" if url is None else _checked_url(url)
    if cert is None and key is None:
        return WebFlags(port, url, "", "")
    if cert is None or key is None:
        raise NopError("Give both --web-cert and --web-key, or neither.")
    if url.startswith("http:"):
        raise NopError("With --web-cert the page is HTTPS, so --web-url must begin with https://.")
    _check_certificate(cert, key)
    return WebFlags(port, url, str(cert.absolute()), str(key.absolute()))


def _checked_url(typed: str) -> str:
    """
    >>> _checked_url("HTTPS://Cards.example.org/Friday")
    'https://cards.example.org/Friday/'
    """
    if len(typed) > URL_LENGTH:
        raise NopError("--web-url can have at most {most} characters.", most=URL_LENGTH)
    with suppress(ValueError):
        if (found := _URL.fullmatch(typed)) and urlsplit(typed).port != 0:
            return found[1].lower() + (found[2] or "").rstrip("/") + "/"
    raise NopError(
        "--web-url must be a plain address such as https://example.org/nop/, not {typed}.",
        typed=ascii(typed),
    )


def _check_certificate(cert: Path, key: Path) -> None:
    def refuse_passphrase() -> NoReturn:
        raise NopError("The key in {key} has a passphrase: give --web-key one without.", key=key)

    for path in (cert, key):
        try:
            path.open("rb").close()
        except OSError as error:
            raise NopError("Cannot read {path}: {why}.", path=path, why=error.strerror) from None
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, refuse_passphrase)
    except OSError as error:
        raise NopError(
            "The key in {key} does not belong to the certificate in {cert}."
            if re.search("MISMATCH|NO_CERTIFICATE_ASSIGNED", str(error))
            else "{cert} and {key} must be a certificate and its private key, both in PEM.",
            cert=cert,
            key=key,
        ) from None
