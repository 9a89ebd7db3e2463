"""Hosts of the test's own, on switches that lead nowhere else."""

import secrets
import subprocess
from contextlib import ExitStack, closing

import pytest

from tests.processes import PATIENCE, command, wait_for


def _ip(*words):
    subprocess.run(["ip", *words], check=True, capture_output=True, text=True, timeout=PATIENCE)


class NamespaceHost:
    def __init__(self, namespace):
        self.namespace = namespace

    def argv(self, *words):
        return ["ip", "netns", "exec", self.namespace, *map(str, words)]

    def run(self, *words):
        return subprocess.check_output(self.argv(*words), text=True, timeout=PATIENCE)

    def lose(self, percent):
        """Of what arrives. nftables, as not every kernel has netem."""
        rule = f"iifname != lo numgen random mod 100 < {percent} counter drop;"
        hook = "type filter hook input priority 0;"
        self.run("nft", f"table inet loss {{ chain input {{ {hook} {rule} }}; }}")

    @property
    def lost(self):
        return int(self.run("nft", "list", "ruleset").partition("packets ")[2].split()[0])


class Lan(ExitStack):
    """The switches are in a namespace too, so no cable ends on the real machine."""

    def __init__(self, folder):
        super().__init__()
        self._folder, self._prefix = folder, f"nop-{secrets.token_hex(4)}-"
        self._switches, self._cables = set(), {}

    def __enter__(self):
        try:
            self._switch_namespace = self.host("switches").namespace
        except subprocess.CalledProcessError as error:
            self.close()
            pytest.skip(f"network namespaces cannot be made here: {error.stderr.strip()}")
        return self

    def host(self, name, **addresses):
        """`addresses` has one for each switch that the host is plugged into."""
        host = NamespaceHost(self._prefix + name)
        _ip("netns", "add", host.namespace)
        self.callback(_ip, "netns", "delete", host.namespace)
        _ip("-n", host.namespace, "link", "set", "lo", "up")
        for switch, address in addresses.items():
            self._plug(host, switch, address)
        return host

    def link(self, host, state):
        _ip("-n", self._switch_namespace, "link", "set", self._cables[host], state)

    def serve(self, host, name, *flags):
        """Gives the file that has the server's banner and log."""
        output = self._folder / f"{name}.txt"
        argv = host.argv(command("nopserver"), f"--name={name}", f"--data={self._folder / name}")
        with closing(output.open("w")) as file:
            server = subprocess.Popen([*argv, *flags], stdout=file, stderr=file)
        self.callback(server.wait)
        self.callback(server.kill)
        wait_for(lambda: "Ctrl+C" in output.read_text() or server.poll() is not None, "the banner")
        assert server.poll() is None, output.read_text()
        return output

    def _plug(self, host, switch, address):
        switch_namespace, inside = ("-n", self._switch_namespace, "link"), ("-n", host.namespace)
        if switch not in self._switches:
            self._switches.add(switch)
            _ip(*switch_namespace, "add", switch, "up", "type", "bridge", "mcast_snooping", "0")
        cable = self._cables[host] = f"c{secrets.token_hex(4)}"
        _ip(
            *switch_namespace, "add", cable, "type", "veth", "peer", switch, "netns", host.namespace
        )
        _ip(*switch_namespace, "set", cable, "master", switch, "up")
        _ip(*inside, "link", "set", switch, "addrgenmode", "none")
        _ip(*inside, "address", "add", address, "dev", switch, *["nodad"] * (":" in address))
        _ip(*inside, "link", "set", switch, "up")
        for where, name in (
            (self._switch_namespace, cable),
            (self._switch_namespace, switch),
            (host.namespace, switch),
        ):
            wait_for(lambda: _is_up(where, name), "a link")  # noqa: B023


def _is_up(namespace, link):
    return b"state UP" in subprocess.check_output(["ip", "-n", namespace, "link", "show", link])
