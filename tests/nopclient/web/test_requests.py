"""What the door answers over HTTP: headers, names, origins, files, cookies, TLS and proxies."""

import re
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import aiohttp
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.nopclient.web.sockets import Tab


async def may_connect(phone, path="/ws", **headers):
    try:
        await (await phone.connect(path, **headers)).close()
    except aiohttp.WSServerHandshakeError as refusal:
        assert refusal.status in (403, 421)
        return False
    return True


async def test_every_answer_has_a_strict_policy_and_the_page_has_nothing_inline(host):
    phone = host.phone()
    answers = [await phone.get(path) for path in ("/", "/static/art/logo.svg", "/none", "/ws")]
    answers.append(await phone.get(Host="evil.example"))
    assert [answer.status for answer in answers] == [200, 200, 404, 403, 421]
    for answer in answers:
        policy = answer.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "frame-ancestors 'none'" in policy and not re.search(r"unsafe|\*|evil", policy)
        assert answer.headers["X-Content-Type-Options"] == "nosniff"
        assert answer.headers["Referrer-Policy"] == "no-referrer"
        assert answer.headers["Server"] == "NOP"
    page = answers[0]
    assert f"'self' ws://127.0.0.1:{host.port};" in page.headers["Content-Security-Policy"]
    assert page.headers["Cache-Control"] == "no-store"
    assert not re.search(r"<script(?![^>]* src=)|<style| style=| on\w+=|//", page.body)
    cookie = phone.cookie
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", "")


async def test_only_the_doors_own_names_and_pages_are_served(host):
    phone = host.phone()
    for name in ("localhost:81", "LOCALHOST", "10.1.2.3:8080", "[::1]:8080", "[fe80::1]"):
        assert (await phone.get(Host=name)).status == 200
        assert await may_connect(phone, Host=name, Origin=f"http://{name.lower()}")
    assert await may_connect(phone, Host="localhost:80", Origin="http://localhost")
    strangers = ("evil.example", "127.0.0.1.evil.example", "evil.example@127.0.0.1", "[::1", "[1]")
    for name in (*strangers, "localhost:99999", "localhost; script-src *", "localhost/x", ""):
        assert (await phone.get(Host=name)).status == 421, name
        assert not await may_connect(phone, Host=name, Origin=f"http://{name}")
    https = host.origin.replace("http", "https")
    for origin in (None, "null", "http://evil.example", "http://127.0.0.1:1", https, "http://["):
        for path in ("/ws", "/screen-ws"):
            assert not await may_connect(phone, path, Origin=origin), origin


@pytest.mark.parametrize(
    ("url", "name", "origin"),
    [
        ("https://cards.example/nop/", "cards.example", "https://cards.example"),
        ("https://cards.example:443/", "cards.example", "https://cards.example"),
        ("https://cards.example:8443/a/b/", "cards.example", "https://cards.example:8443"),
        ("http://cards.example:80/", "cards.example:80", "http://cards.example"),
        ("https://[2001:db8::1]:8443/", "[2001:db8::1]:8443", "https://[2001:db8::1]:8443"),
        ("https://cards.example/nop/", "127.0.0.1:1", "https://cards.example"),
    ],
)
async def test_behind_a_proxy_the_page_is_where_the_host_said(start_host, url, name, origin):
    host, root = await start_host(url=url), "/" + url.split("/", 3)[3]
    how = {"Host": name, "Origin": origin, "X_Forwarded_For": "6.6.6.6, 10.0.0.7"}
    page = await host.guest("Anna", **how)
    phone = page.phone
    assert (bool(phone.cookie["secure"]), phone.cookie["path"]) == ("https" in url, root)
    assert host.server.roster.per_address == {"10.0.0.7": 1}
    assert (await phone.get(root + "static/page.js")).status == 200
    assert await may_connect(phone, root + "ws")
    other_scheme = origin.replace("https", "http") if "https" in url else "https://cards.example"
    assert not await may_connect(phone, Origin=other_scheme)
    await page.do("open", "share")
    assert f'href="{url}"' in page.html


async def test_a_guest_who_passes_the_proxy_by_gets_a_cookie_that_works(start_host):
    page = await (await start_host(url="https://cards.example/nop/")).guest("Anna")
    assert (page.phone.cookie["secure"], page.phone.cookie["path"]) == ("", "/")


async def test_with_no_proxy_a_forwarded_address_is_not_believed(host):
    await host.guest("Anna", address="127.0.0.9", X_Forwarded_For="10.0.0.7")
    assert host.server.roster.per_address == {"127.0.0.9": 1}


async def test_no_path_leads_out_of_the_static_files(host):
    paths = ("../door.py", "%2e%2e/door.py", "..%2fdoor.py", "..\\door.py", "art", "page.js%00")
    for path in (*paths, "../templates/app.html", f"/{host.folder}/server-key.json"):
        reader, writer = await host.line()
        writer.write(f"GET /static/{path} HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        answer = await reader.read()
        assert b" 404 " in answer and answer.endswith(b"\r\n\r\n404: Not Found"), path


async def test_a_page_with_no_cookie_is_told_so(host):
    page = Tab(None, await host.phone(Cookie="nop=../x").connect())
    assert "needs a cookie" in await page.sent_away()


async def test_two_servers_on_one_machine_have_a_cookie_each(start_host):
    one, other = [(await (await start_host()).guest("Anna")).phone.cookie for _ in range(2)]
    assert one.key != other.key


async def test_https_has_a_secure_cookie_and_counts_unfinished_handshakes(start_host, tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=attic"), timedelta(1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    local = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    certificate = builder.add_extension(local, False).sign(key, hashes.SHA256())
    pem, file = serialization.Encoding.PEM, tmp_path / "both.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(certificate.public_bytes(pem) + secret)
    tls, trust = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.load_cert_chain(file)
    trust.load_verify_locations(file)
    host = await start_host(tls=tls, connections=3)
    silent = [await host.line() for _ in range(3)]
    page = await host.guest("Anna", ssl=trust)
    assert await silent[0][0].read() == b""
    policy = (await page.phone.get()).headers["Content-Security-Policy"]
    assert page.phone.cookie["secure"] and " wss://127.0.0.1" in policy
    await host.wait(21)
    assert await silent[2][0].read() == b""
    await page.do("open", "share")
    assert f'href="{host.origin}/"' in page.html
