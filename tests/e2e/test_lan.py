"""Several hosts, each in a network namespace that the test makes."""

import re
import shlex
from contextlib import closing

import pytest

from tests.e2e.namespaces import Lan
from tests.e2e.openssh import OpenSSH
from tests.e2e.opponent import JsonOpponent
from tests.e2e.terminals import PtyScreen, needs
from tests.processes import command, wait_for

pytestmark = needs("ip", "nft")
TABLE = ("--table=Friday", "--seats=3", "--option=target=10")


@pytest.fixture
def lan(tmp_path):
    with Lan(tmp_path) as made:
        yield made


def discover(host):
    """Each server's description, and the address to type."""
    listed = re.findall(
        r"(.+)\n  nopclient connect (.+)", host.run(command("nopclient"), "discover")
    )
    return {about: shlex.split(address)[0] for about, address in listed}


def test_three_hosts_find_a_server_and_finish_a_match_through_loss_and_a_cut_link(lan):
    attic = lan.host("attic", wire="192.0.2.1/24")
    log = lan.serve(attic, "attic")
    assert "nopclient connect 192.0.2.1\n" in log.read_text()
    hosts, players = [], []
    for number, name in enumerate(("Anna", "Bruno", "Carla")):
        hosts.append(host := lan.host(name, wire=f"192.0.2.{number + 2}/24"))
        ((about, address),) = discover(host).items()
        assert re.match(rf"attic: [01] tables?, {number} players?$", about)
        argv = host.argv(command("nopclient"), "connect", address, f"--name={name}", *TABLE)
        players.append(lan.enter_context(closing(JsonOpponent(argv, waits_at=0))))
        wait_for(lambda: f"{name} connected from 192.0.2." in log.read_text())  # noqa: B023
    for host in (attic, *hosts):
        host.lose(5)
    assert discover(hosts[0]) == {"attic: 1 table, 3 players": "192.0.2.1:5555"}

    for player in players:
        player.wait_at(8)
    wait_for(lambda: all(player.seq >= 8 for player in players), "the first moves")
    lan.link(hosts[1], "down")
    for player in players:
        player.wait_at(None)
    wait_for(lambda: "Bruno disconnected" in log.read_text(), "the server to miss Bruno")
    assert all(player.winners is None for player in players)
    lan.link(hosts[1], "up")

    anna, bruno, carla = (player.finishes() for player in players)
    assert anna == bruno == carla and anna
    assert len({player.seq for player in players}) == 1
    assert [player.errors for player in players] == [[], [], []]
    assert log.read_text().count("Bruno connected") >= 2
    assert sum(host.lost for host in (attic, *hosts)) > 0


def test_a_search_covers_every_interface_and_misses_only_the_server_that_asked_to_be(lan):
    both = lan.host("both", wire="192.0.2.1/24", wifi="198.51.100.1/24")
    bound = lan.host("bound", wifi="198.51.100.2/24")
    shy = lan.host("shy", wire="192.0.2.3/24")
    six = lan.host("six", cable="fe80::1/64")
    me = lan.host("me", wire="192.0.2.9/24", wifi="198.51.100.9/24", cable="fe80::9/64")
    lan.serve(both, "both")
    lan.serve(bound, "bound", "--bind=198.51.100.2")
    lan.serve(shy, "shy", "--no-discovery")
    lan.serve(six, "six")

    found = {about.partition(":")[0]: address for about, address in discover(me).items()}
    assert found.pop("both") in ("192.0.2.1:5555", "198.51.100.1:5555")
    assert found == {"bound": "198.51.100.2:5555", "six": "[fe80::1%cable]:5555"}
    for address, name in (("192.0.2.3", "Anna"), (found["six"], "Bruno")):
        argv = me.argv(command("nopclient"), "connect", address, f"--name={name}", "--plain")
        lan.enter_context(closing(PtyScreen(argv))).sees(f"Welcome, {name}")


@needs("ssh")
def test_the_start_screen_finds_a_server_and_a_guest_on_another_host_meets_the_player(
    lan, tmp_path
):
    log = lan.serve(lan.host("attic", wire="192.0.2.1/24"), "attic", "--ssh-port=2222")
    laptop = lan.host("laptop", wire="192.0.2.2/24")
    assert "ssh -p 2222 NAME@192.0.2.1\n" in log.read_text()
    ssh = laptop.argv("ssh", *OpenSSH(tmp_path).options(2222), "Zoe@192.0.2.1")
    zoe = lan.enter_context(closing(PtyScreen(ssh, TERM="dumb")))
    zoe.sees(r"(?s)ssh -p 2222 Zoe\+\w{8}@192.0.2.1 .*Welcome, Zoe")

    anna = lan.enter_context(closing(PtyScreen(laptop.argv(command("nopclient")))))
    anna.click("Find on the LAN")
    anna.sees(r"attic +192.0.2.1:5555 +0 tables +1 player")
    anna.type("\r")
    anna.sees("What should other players call you")
    anna.type("Anna\r")
    anna.sees("● Zoe")
