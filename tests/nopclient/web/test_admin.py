"""Admins, bans and invitations at the browser door."""

from nopcore.protocol.admin import Ban
from nopcore.protocol.replies import Refused
from nopcore.protocol.requests import Join, Setup
from nopserver.store.player_marks import Mark, Marked
from tests.nopclient.web.sockets import AMPLE, until
from tests.nopserver.moderation.admin_requests import guarded_requests


async def an_admin(host, name):
    page = await host.guest(name)
    player = host.server.roster.called(name)
    host.server.marks.add(Mark.ADMIN, Marked(player.key, name))
    host.named(name).visit.state.admin = True
    return page


async def test_every_admins_request_is_refused_to_a_guest(start_host):
    host = await start_host(server_credit=AMPLE)
    eve, _ = await host.guest("Eve"), await host.guest("Bo")
    await eve.do("more", "admin")
    assert "<dialog" not in eve.html
    state, refusals = host.named("Eve").visit.state, []
    state.panels.hear = lambda event: isinstance(event, Refused) and refusals.append(event.code)
    for request in (requests := guarded_requests(host.server.registry)):
        state.send(request)
    await until(lambda: len(refusals) == len(requests))
    assert set(refusals) == {"role"}


async def test_a_phone_bans_a_guest_and_then_their_address(host):
    anna, bo = await an_admin(host, "Anna"), await host.guest("<b>Bo", address="127.0.0.2")
    await anna.do("more", "admin")
    await anna.sees("in the lobby")
    assert "<b>Bo" not in anna.html
    for control in ("@<b>Bo", "ban", "yes"):
        await anna.do("panel", control)
    await anna.sees("Unban <b>Bo")
    await bo.sees("banned you")
    await bo.do("enter", "Bobby", "")
    await bo.sees("banned you")

    host.named("Anna").visit.state.send(Ban("<b>Bo", address=True))
    await anna.sees("their address are banned")
    cleared_cookies = await host.phone("127.0.0.2").open()
    await cleared_cookies.do("enter", "New", "")
    await cleared_cookies.sees("banned you")
    await host.guest("Cy", address="127.0.0.3")


async def test_an_announcement_is_on_the_big_screen_and_a_planned_stop_is_marked(host):
    anna, screen = await an_admin(host, "Anna"), await host.phone().open("/screen-ws")
    await anna.do("more", "admin")
    await anna.sees("Online")
    await anna.do("panel", "announce", "Pizza")
    await screen.sees("Announcement: Pizza")
    host.server.committer.stop(tell_clients=True)
    await anna.until(lambda: "data-planned" in anna.html)


async def test_a_latecomer_reads_the_chat_and_is_invited(host):
    anna = await host.guest("Anna")
    await anna.do("say", "hello")
    bo = await host.guest("Bo")
    await bo.sees("Anna (earlier): hello")
    host.named("Anna").visit.state.send(Join("T", setup=Setup("nop", 2)))
    await anna.do("say", "/invite Bo")
    await bo.sees("Anna invites you")
    await bo.do("more", "invitation 1 go")
    await bo.is_at("match")
