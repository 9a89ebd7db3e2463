"""The real screens, set with fixed news and no server, for snapshots and the manual's pictures."""

from pathlib import Path

from nopclient.address import Address
from nopclient.connection.client import Client
from nopclient.connection.events import Finished
from nopclient.connection.view import MatchView
from nopclient.tui.app import NopApp
from nopclient.tui.online.router import ScreenRouter
from nopcore.games import GAMES
from nopcore.options import TABLE_OPTIONS, settle
from nopcore.protocol.replies import Chat, Listing, LobbyInfo, SeatInfo, TableInfo, Welcome
from nopcore.record import verify
from tests.nopcore.records import honest_record


def staged(home, scene, guest=False, web=""):
    """An app that shows the screen that `scene(visit)` leads to, and does nothing else."""
    client = Client(home, Address("attic"), "Anna")
    client.session.welcome = Welcome(1, "attic", "Anna", (), (), elsewhere=False, web=web)

    async def show(app):
        router = ScreenRouter(app, client, None)
        scene(router.visit)
        await router.follow()

    return NopApp(home, show, guest)


def lobby(visit):
    tables = (
        Listing("Friday night", "nop", 4, ("Bruno", "Chiara"), playing=False),
        Listing("Best of three", "vaticano", 2, ("Dario",), playing=False),
        Listing("Lunch break", "nop", 3, ("Elena", "Zoë", "Bot 1"), playing=True),
    )
    players = ("Anna", "Bruno", "Chiara", "Dario", "Elena", "Zoë", "Franco")
    visit.hear(LobbyInfo(tables, players, len(tables), len(players)))
    visit.hear(Chat("Franco", "Anyone for Vaticano? I have never played.", at_table=False))
    visit.hear(Chat("Anna", "The tutorial takes five minutes. Then join Dario!", at_table=False))


def _table(seats, size, **given):
    options = settle((*GAMES["nop"].options, *TABLE_OPTIONS), given)
    code = "K7QM2X" if options["private"] else ""
    return TableInfo("Friday night", "nop", options, size, seats, 0, "waiting", True, 0, code)


def waiting_room(visit):
    seats = (SeatInfo("Anna"), SeatInfo("Zoë"), SeatInfo("Bot 1", bot=True))
    visit.hear(_table(seats, 5, target="7", private="on"))
    visit.hear(Chat("Zoë", "Bruno is on his way.", at_table=True))


def result(visit, doubt=None, game="nop", names=("Anna", "Zoë")):
    record = honest_record(game, names)
    seats = tuple(SeatInfo(name, ready=name != "Anna") for name in names)
    visit.hear(_table(seats, len(seats)))
    visit.hear(Chat("Zoë", "Good game. Again?", at_table=True))
    view = MatchView.of(verify(record), "Friday night", seats, 0)
    ratings = tuple((1000, 1043 if seat in view.winners else 968) for seat in range(len(seats)))
    saved = Path.home() / ".local/share/nopclient/records/2026-03-06-2130-nop-5e0c91d4.json"
    visit.hear(Finished(view, record, doubt, ratings, saved))
    visit.match.result.show()
