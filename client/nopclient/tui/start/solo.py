"""Solo play from the start screen: go on with a match that was left, or set up a new one."""

from itertools import count

from nopclient.connection.plan import Plan
from nopclient.connection.solo import own_table, solo_table
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.setup import SetupModel
from nopclient.tui.app import NopApp
from nopclient.tui.online.router import ScreenRouter, connected
from nopclient.tui.online.setup import SetupForm
from nopclient.tui.widgets.choice import ChoicePopup
from nopcore.games import DEFAULT_GAME
from nopcore.protocol.replies import Welcome
from nopcore.protocol.requests import Join


async def play_solo(app: NopApp, game: str = DEFAULT_GAME) -> None:
    async with connected(Plan(app.profile), app) as client:
        if client is not None and (welcome := client.session.welcome):
            app.announce("")
            if entrance := await _choose_table(app, welcome, game):
                await ScreenRouter(app, client, entrance).follow()


async def _choose_table(app: NopApp, welcome: Welcome, game: str) -> Join | None:
    if welcome.tables:
        answers = [(_("Go on with {table}", table=name), "", name) for name in welcome.tables]
        lead = _("A match that you left is waiting for you.")
        choice = Choice(_("Play against bots"), lead, [*answers, (_("New match"), "", "")])
        if (table := await app.push_screen_wait(ChoicePopup(choice))) != "":
            return None if table is None else Join(table)
    setup = SetupModel(welcome.decks, solo=True, game=game)
    if not await app.push_screen_wait(SetupForm(setup)):
        return None
    usual = solo_table(setup.request()).table
    names = (usual if number == 1 else f"{usual} ({number})" for number in count(1))
    free = (name for name in names if own_table(name, welcome.name) not in welcome.tables)
    return solo_table(setup.request(), next(free))
