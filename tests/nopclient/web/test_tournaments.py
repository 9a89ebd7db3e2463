"""A tournament on a phone and on the big screen."""

import pytest

from nopcore.protocol.tournaments import CreateTournament, StartTournament
from nopserver.store.player_marks import Mark, Marked


@pytest.mark.parametrize(("kind", "heading"), [("swiss", "Standings"), ("knockout", "Final")])
async def test_the_big_screen_and_the_lobby_follow_it_with_names_as_text(host, kind, heading):
    anna, bo = [await host.guest(name) for name in ("<i>Anna", "Bo")]
    screen = await host.phone().open("/screen-ws")
    state = host.named("Bo").visit.state
    host.server.roles._marks.add(Mark.ADMIN, Marked(host.server.players.find("Bo").key, "Bo"))
    state.send(CreateTournament("<b>Cup", "vaticano", kind))
    for page in anna, bo:
        await page.sees("Open to enter")
        await page.do("tournament", "<b>Cup")
        await page.sees("Enter the tournament")
        await page.do("panel", "enter")
    await screen.sees("2 entrants")
    await bo.sees("2 players are here")
    state.send(StartTournament("<b>Cup"))
    await bo.is_at("match")
    await screen.sees(heading)
    await bo.resign()
    await screen.sees("Won by <i>Anna")
    await anna.see_result()
    await anna.do("act", "again")
    await anna.sees("<i>Anna (1) – Bo (0)")
    assert not any(tag in page.html for page in (anna, screen) for tag in ("<i>Anna", "<b>Cup"))
