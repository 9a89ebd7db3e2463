"""Solo play from the start screen: go on with a match that was left, or set up a new one."""

from collections.abc import Sequence
from itertools import count

from nopclient.connection.plan import Plan
from nopclient.connection.solo import LeftMatch, left_matches, own_table, solo_table
from nopclient.i18n import _
from nopclient.model.controls import Choice
from nopclient.model.setup import SetupModel
from nopclient.tui.app import NopApp
from nopclient.tui.online.router import ScreenRouter, connected, visit_server
from nopclient.tui.online.setup import SetupForm
from nopclient.tui.widgets.choice import ChoicePopup
from nopcore.games import DEFAULT_GAME
from nopcore.protocol.replies import Welcome
from nopcore.protocol.requests import Join


async def play_solo(app: NopApp, game: str = DEFAULT_GAME, level: str = "") -> None:
    async with connected(Plan(app.profile), app) as client:
        if client is None or (welcome := client.session.welcome) is None:
            return
        left = [match for match in await left_matches(app.profile) if match.is_of(welcome.name)]
        app.announce("")
        setup = SetupModel(welcome.decks, solo=True, game=game, level=level)
        if (entrance := await _choose_table(app, welcome, left, setup)) is None:
            return
        if entrance.setup is not None or entrance.table in welcome.tables:
            await ScreenRouter(app, client, entrance).follow()
            return
    # That match was begun in a second window, so it is in another server's folder.
    await visit_server(Plan(app.profile, name=welcome.name, entrance=entrance), app)


async def _choose_table(
    app: NopApp, welcome: Welcome, left: Sequence[LeftMatch], setup: SetupModel
) -> Join | None:
    if waiting := dict.fromkeys([*welcome.tables, *(m.table for m in left if not m.in_use)]):
        answers = [(_("Go on with {table}", table=name), "", name) for name in waiting]
        lead = _("A match that you left is waiting for you.")
        choice = Choice(_("Play against bots"), lead, [*answers, (_("New match"), "", "")])
        if (table := await app.push_screen_wait(ChoicePopup(choice))) != "":
            return None if table is None else Join(table)
    if not await app.push_screen_wait(SetupForm(setup)):
        return None
    usual = solo_table(setup.request()).table
    names = (usual if number == 1 else f"{usual} ({number})" for number in count(1))
    taken = {*welcome.tables, *(match.table for match in left)}
    free = (name for name in names if own_table(name, welcome.name) not in taken)
    return solo_table(setup.request(), next(free))
