"""A window that is too small leads to the plain mode, on a real pty."""

from contextlib import closing

from tests.e2e.openssh import OpenSSH, ssh_port
from tests.e2e.terminals import PtyScreen, needs
from tests.processes import command


def go_plain(screen):
    screen.resize(60, 20)
    screen.sees("press p for the plain mode")
    screen.type("p")
    # A deal of cards with long names pushes the greeting off the screen.
    screen.sees("Type help for the commands|Your reserve: ")


def test_a_match_that_was_set_up_in_the_app_goes_on_in_the_plain_mode(server):
    argv = [command("nopclient"), "connect", server.host, "--name=Anna", "--bots=1"]
    with closing(PtyScreen(argv)) as anna:
        project = anna.sees(r"╔ 1 (\w+)")[1]
        go_plain(anna)
        anna.sees(rf"1\. {project}")
        assert anna.clean
        anna.type("quit\r")
        assert anna.ends() == 0 and anna.written.count(b"Your seat is kept") == 1


def test_solo_play_from_the_start_screen_goes_on_too_and_the_start_screen_names_the_commands():
    with closing(PtyScreen([command("nopclient")])) as anna:
        anna.sees("Play against bots")
        anna.resize(60, 20)
        anna.sees("nopclient solo --plain")
        anna.resize(80, 24)
        anna.sees("Play against bots")
        anna.type("s")
        anna.sees("call you")
        anna.type("Anna\r")
        anna.sees("Bot level")
        go_plain(anna)
        anna.sees("Which Project do you start")
        anna.type("quit\r")
        assert anna.ends() == 0


@needs("ssh")
def test_an_ssh_guest_goes_on_in_the_plain_mode_over_the_same_connection(tmp_path, start_server):
    server = start_server("--ssh-port=0")
    with OpenSSH(tmp_path) as ssh:
        anna = ssh.sit(ssh_port(server), "Anna")
        anna.sees("Quick play")
        go_plain(anna)
        anna.sees("1 player is here: Anna")
        anna.type("quit\r")
        assert anna.ends() == 0 and anna.clean
