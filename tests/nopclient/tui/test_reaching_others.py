"""A private message and an invitation in the app."""

from nopclient.tui.online.match import LiveMatchScreen
from nopcore.protocol.requests import Create, Setup


async def test_someone_elsewhere_is_written_to_and_invited_by_keys(apps, server):
    bo = await apps.connect(server, "Bo")
    anna = await apps.connect(server, "Anna", entrance=Create("", Setup("nop", 2)))
    await anna.sees("Free seat")
    await anna.press("plus")
    await anna.click_on("Message or invite")
    await anna.sees("in the lobby")
    await anna.press("enter", "enter")
    await anna.type("[b]hi")
    await bo.sees("Anna (only to Bo): [b]hi")
    await anna.sees("Sent.")
    await anna.press("down", "enter")
    await bo.sees("Anna invites you to play NOP.")
    await bo.press("plus", "enter")
    await bo.is_at(LiveMatchScreen)
