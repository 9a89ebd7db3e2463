import logging
from random import Random

import pytest

from nopclient.connection import match_follower
from nopclient.connection.fair_deal import FairDeal
from nopcore import files
from tests.nopclient.web.sockets import Host


@pytest.fixture
async def start_host(tmp_path, caplog, monkeypatch, short_search):
    """Starts a server and its door in this process, with seeded deals. Neither may log a bug."""
    monkeypatch.setattr(files, "sync_to_disk", lambda descriptor: None)
    hosts, shares = [], Random(0).randbytes
    monkeypatch.setattr(
        match_follower, "FairDeal", lambda store, _: FairDeal(store, Random(shares(8)).randbytes)
    )

    async def start(**how):
        hosts.append(Host(tmp_path / f"host-{len(hosts)}"))
        return await hosts[-1].start(**how)

    yield start
    for host in hosts:
        await host.aclose()
    logged = caplog.get_records("call") + caplog.records
    assert [logging.Formatter().format(r) for r in logged if r.levelno >= logging.ERROR] == []


@pytest.fixture
async def host(start_host):
    return await start_host()
