"""The two ways to play over SSH that need no door."""

import asyncio
import socket
import subprocess
from contextlib import ExitStack, closing

import asyncssh

from tests.e2e.openssh import OpenSSH
from tests.e2e.opponent import SHORT_MATCH, JsonOpponent
from tests.e2e.terminals import PtyScreen, needs
from tests.processes import command, run, wait_for


class Forwarder(asyncssh.SSHServer):
    """In the place of an sshd. It leads to one port on loopback."""

    def __init__(self, port):
        self._port = port

    def begin_auth(self, username):
        return False

    def connection_requested(self, dest_host, dest_port, orig_host, orig_port):
        return (dest_host, dest_port) == ("127.0.0.1", self._port)


def accepts(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def play_through_a_tunnel(server, sshd_port, folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        near = probe.getsockname()[1]
    with OpenSSH(folder) as ssh:

        def dig():
            forward = f"127.0.0.1:{near}:127.0.0.1:{server.port}"
            tunnel = ssh.sit(sshd_port, "anna", "-N", "-L", forward)
            wait_for(lambda: accepts(near), "the tunnel")
            return tunnel

        tunnel = dig()
        done = run("nopclient", "connect", f"127.0.0.1:{near}", "--json")
        assert done.returncode == 1 and "connect with the invite" in done.stderr

        invite = server.invite.replace(f":{server.port}", f":{near}")
        argv = [command("nopclient"), "connect", invite, "--name=Anna", "--bots=1", *SHORT_MATCH]
        anna = ssh.enter_context(closing(JsonOpponent(argv, waits_at=2)))
        wait_for(lambda: anna.seq >= 2, "the first moves")
        tunnel.process.kill()
        tunnel.process.wait()
        server.wait_for_log("Anna disconnected")
        anna.wait_at(None)
        dig()
        assert len(anna.finishes()) == 1 and anna.errors == []


@needs("ssh")
async def test_the_invite_gets_a_match_through_a_tunnel_even_if_that_is_dug_anew(server, tmp_path):
    async with asyncssh.listen(
        "127.0.0.1",
        0,
        server_factory=lambda: Forwarder(server.port),
        server_host_keys=[asyncssh.generate_private_key("ssh-ed25519")],
        config=None,
        gss_host=None,
    ) as sshd:
        await asyncio.to_thread(play_through_a_tunnel, server, sshd.get_port(), tmp_path)


@needs("tmux")
def test_in_tmux_a_match_outlasts_the_login(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TMUX", raising=False)
    tmux = ["tmux", "-u", "-S", "socket", "-f", "/dev/null"]
    app = [command("nopclient"), "connect", server.host, "--name=Anna", "--bots=1", *SHORT_MATCH]
    with ExitStack() as stack:
        stack.callback(subprocess.run, [*tmux, "kill-server"], capture_output=True)
        login = stack.enter_context(closing(PtyScreen([*tmux, "new-session", *app])))
        login.resize(80, 25)
        login.sees("h Hint")
        login.process.kill()

        login = stack.enter_context(closing(PtyScreen([*tmux, "attach-session"])))
        login.resize(80, 25)
        login.click("h Hint")
        login.sees("Hint:")
        assert "disconnected" not in server.output
