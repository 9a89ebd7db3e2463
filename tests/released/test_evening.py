"""A server that a release stopped in the middle of an evening, which today's version takes up."""

import json
import shutil

import pytest

from tests.e2e.openssh import OpenSSH, ssh_port
from tests.e2e.terminals import needs
from tests.nopclient.plain.conftest import typist  # noqa: F401
from tests.nopclient.plain.typist import play_out
from tests.processes import Server, run
from tests.released.kept import in_each_release, same_shape, still_says
from tests.released.visits import nopadmin, phone_at

pytestmark = in_each_release("evening", "evening")


@pytest.fixture
def restart(evening, tmp_path, home):
    """Starts its server, with more flags. The client's folder is that of the desktop."""
    shutil.copytree(evening / "desktop", home.path)
    shutil.copytree(evening / "server", tmp_path / "server" / "data")
    servers = []

    def start(*flags):
        servers.append(Server(tmp_path / "server", *flags))
        return servers[-1].start()

    yield start
    for server in servers:
        server.kill()
        assert "hit a bug" not in server.output and "damaged" not in server.output


def kept(evening, name):
    return json.loads((evening / name).read_bytes())


def standings(server, flag):
    return nopadmin(server, "tournament", "standings", "Cup", flag)


def test_its_tournament_is_played_to_the_end_and_a_linked_laptop_plays_for_anna(
    evening, restart, program, tmp_path, monkeypatch
):
    server, then = restart(), kept(evening, "standings.json")
    assert still_says(json.loads(standings(server, "--json")), then)
    rows = standings(server, "--csv").splitlines(), (evening / "standings.csv").read_bytes()
    assert all(now.startswith(row) for now, row in zip(rows[0], rows[1].splitlines(), strict=True))

    def enter(name):
        return program("connect", server.host, "--tournament=Cup", f"--name={name}")

    (under_way,) = [table for table in then["rounds"][0] if not table["places"]]
    for entrant in [enter(name) for name in under_way["players"]]:
        assert entrant.finish()["winners"] and entrant.views[0]["seq"] > 0
    entrants = [enter(name) for name in ("Bo", "Cy", "Di")]
    monkeypatch.setenv("NOP_HOME", str(shutil.copytree(evening / "laptop", tmp_path / "laptop")))
    for entrant in enter("Newcomer"), *entrants:
        assert entrant.finish()["winners"]

    now = json.loads(standings(server, "--json"))
    played = {one["name"]: one["played"] for one in now["standings"]}
    assert now["finished"] and played == dict.fromkeys(["Anna", "Bo", "Cy", "Di"], 2)


def test_its_ban_mute_and_role_hold(evening, restart, typist):  # noqa: F811
    server, then = restart(), kept(evening, "who.json")
    gus, anna = (typist("connect", server.host, f"--name={name}") for name in ("Gus", "Anna"))
    assert "banned" in run("nopclient", "connect", server.host, "--name=Max", "--json").stderr
    gus.answer("What would you like to do", "say hello")
    gus.expect("muted")
    anna.answer("What would you like to do", "more")
    anna.expect(r"\d\. Admin")

    now = json.loads(nopadmin(server, "who", "--json"))
    assert same_shape(now, then)
    assert [now[key] for key in ("admins", "banned", "muted")] == [["Anna"], ["Max"], ["Gus"]]
    assert b"Max is banned" in nopadmin(server, "log")


def test_its_adjourned_match_goes_on_once_both_agree(evening, restart, program, typist):  # noqa: F811
    table = "connect", restart().host, "--table=Sofa"
    eva, flo = typist(*table, "--name=Eva"), program(*table, "--name=Flo", answering=False)
    flo.next("view")
    eva.answer("Adjourned: it is kept until .* Type more", "more")
    eva.pick("Play on")
    eva.expect("Play goes on")
    flo.play_on()
    play_out(eva)
    assert flo.finish()["winners"]


async def test_its_cookie_is_still_wandas_and_its_links_lead_to_their_tables(evening, restart):
    server, guest = restart("--web-port=0"), kept(evening, "guests.json")["browser"]
    async with phone_at(server, guest["cookie"]) as phone:
        for table, (seat, screen) in guest["links"].items():
            for link in seat, screen:
                assert (await phone.get(link)).status == 200
            page = await phone.open(seat.replace("/", "/ws", 1))
            await page.until(lambda: table in page.fact("title") and page.fact("turn"))  # noqa: B023
            await page.take_turn()
            television = await phone.open(screen.replace("/screen", "/screen-ws", 1))
            await television.until(lambda: table in television.text and "Wanda" in television.text)  # noqa: B023
        assert f"{phone.cookie.key}={phone.cookie.value}" == guest["cookie"]


@needs("ssh")
def test_its_ssh_guests_code_leads_back_to_their_seat(evening, restart, tmp_path):
    server, guest = restart("--ssh-port=0"), kept(evening, "guests.json")["ssh"]
    assert guest["fingerprint"] in server.output
    with OpenSSH(tmp_path) as ssh:
        ssh.sit(ssh_port(server), guest["login"], TERM="dumb").sees("Your turn")
