"""What each release stored and said still opens and still holds. Never make those files again."""

import json
import shutil

import pytest

from nopclient.address import parse_address
from nopclient.connection.events import Finished
from nopclient.connection.session import Session
from nopcore.decks.read import load_deck
from nopcore.describe import describe_turn
from nopcore.protocol.codec import unpack
from nopcore.record import load_record, replay
from nopserver.guests.ssh.folders import GuestFolders
from tests.processes import Server, run
from tests.raw import Raw
from tests.released.exchange import answer_all
from tests.released.kept import in_each_release, lines_of, still_says
from tests.world import Notebook, World

pytestmark = in_each_release("release")
each_game = pytest.mark.parametrize("game", ["nop", "vaticano"])


def record_of(release, game):
    (path,) = release.glob(f"client/records/*-{game}-*.json")
    return path


@pytest.fixture
def restored(release, tmp_path, home):
    shutil.copytree(release / "client", home.path)
    server = Server(tmp_path / "server")
    shutil.copytree(release / "server", server.data)
    yield server.start()
    server.kill()


def test_its_running_matches_go_on_to_a_fair_end(release, restored, program):
    for game in ("nop", "vaticano"):
        anna = program("connect", restored.host, "--name", "Anna", "--table", f"Running {game}")
        assert anna.finish()["winners"]
        (left_at,) = lines_of(release / f"{game}-left-at.json")
        assert still_says(anna.views[0], left_at | {"events": []})


def test_its_keys_settings_history_and_ratings_are_whole(release, restored, home):
    settings = home.settings.current
    assert (settings.name, settings.language, settings.theme) == ("Anna", "it", "light")
    assert (settings.ascii, settings.motion, settings.bell) == (True, False, False)
    assert home.pinned(parse_address(settings.recent[0])) == restored.key
    assert home.names() == ["Anna", "Zoë"]
    with Raw(restored) as raw:
        raw.hello("Reader")
        past = raw.ask("ask-history", mine=False)["matches"]
        assert [match["game"] for match in past] == ["vaticano", "nop"]
        for match in past:
            saved = json.loads(record_of(release, match["game"]).read_bytes())
            assert still_says(raw.ask("ask-record", match=match["match"])["record"], saved)
            standings = raw.ask("ask-ratings", game=match["game"])["standings"]
            assert standings[0]["name"] == match["players"][match["winners"][0]]


def test_an_ssh_guests_folder_is_found_where_it_was(release, tmp_path):
    book = GuestFolders(tmp_path, 1)
    names = [book.by_code("f2cmqx5p").folder.name, book.by_key(b"a public key").folder.name]
    assert names == (release / "guest-folders.txt").read_text().split()


@each_game
def test_its_record_verifies_and_gives_the_same_json_lines(release, game):
    path = record_of(release, game)
    assert run("noplab", "verify", path).returncode == 0
    lines = {line["seq"]: line for line in lines_of(release / f"{game}-lines.jsonl")[:-1]}
    told = 0
    for match in replay(load_record(path.read_bytes())):
        seq, events, told = len(match.moves), match.events[told:], len(match.events)
        if (then := lines.pop(seq, None)) is not None:
            view = (match.public, match.private(0), events, match.legal(0), match.answered[0])
            assert still_says(
                json.loads(json.dumps(describe_turn(match.game, seq, 0, *view))), then
            )
    assert not lines


@each_game
def test_its_deck_reads_as_the_same_cards(release, game):
    played_with = load_record(record_of(release, game).read_bytes()).deck
    assert still_says(list(load_deck(release / f"{game}.csv").cards), list(played_with.cards))


def exchange(release, game):
    lines = lines_of(release / f"{game}-exchange.jsonl")
    said = [(line.get("from"), line.get("to"), bytes.fromhex(line["hex"])) for line in lines]
    result = next(m for *_, data in said if "transcript" in (m := unpack(data)))
    return said, result["transcript"]


@each_game
def test_todays_server_answers_its_client_as_before(release, game, tmp_path):
    said, transcript = exchange(release, game)
    world = World(tmp_path)
    world.random_bytes = lambda count: bytes.fromhex(transcript["secret"])[:count]
    windows = {name: world.window(name).connect() for name in ("Anna", "Bo")}
    for sender, receiver, data in said:
        if sender:
            world.dispatcher.receive(windows[sender].connection, data)
            answer_all(world)
        else:
            assert still_says(unpack(windows[receiver].down.popleft()), unpack(data))
    world.journal.close()


@each_game
def test_todays_client_follows_its_server_to_a_fair_result(release, game):
    said, transcript = exchange(release, game)
    news, share = [], bytes.fromhex(transcript["shares"][0])
    session = Session("Anna", "", Notebook(), news.append, random_bytes=lambda n: share[:n])
    session.connected(lambda data: None)
    for _, receiver, data in said:
        if receiver == "Anna":
            session.receive(data)
    (finished,) = [item for item in news if isinstance(item, Finished)]
    assert (list(finished.view.winners), finished.doubt) == (transcript["winners"], None)
