"""Who may send an admin's request. The doors are in tests/e2e/test_nopadmin.py."""

from typing import get_args

from nopcore.protocol import admin
from nopcore.protocol.codec import pack, read_reply
from nopcore.protocol.message import type_of
from nopserver.moderation.roles import Role
from tests.nopserver.moderation.admin_requests import OPEN_TO_ALL, guarded_requests


def stored(world):
    return list(world.journal.db.iterdump())


def test_every_request_of_the_admins_protocol_needs_a_role(world):
    roles = {world.server.registry[kind].role for kind in get_args(admin.AdminRequest)}
    assert roles.isdisjoint(OPEN_TO_ALL)


def test_each_is_refused_to_an_ordinary_player_and_changes_nothing(make_world):
    world = make_world(credit=10_000)
    anna, bo = world.seat("Anna", "Bo")
    before, heard = stored(world), len(bo.received)
    for request in guarded_requests(world.server.registry):
        refusal = anna.ask(request)
        assert (refusal.code, refusal.request) == ("role", type_of(request))
    assert stored(world) == before and len(bo.received) == heard and bo.session.online


def test_and_to_a_connection_that_has_said_no_hello(make_world):
    world = make_world(credit=10_000)
    stranger = world.window("Eve").connect()
    stranger.up.clear()
    for request in guarded_requests(world.server.registry):
        world.dispatcher.receive(stranger.connection, pack(request))
        world.dispatcher.flush()
        while not stranger.down:
            world.clock.ring_next(world.clock.now + 1)
        assert read_reply(stranger.down.pop()).code == "role"


def test_an_admin_is_refused_what_is_the_hosts(world):
    anna, _ = world.arrive("Anna"), world.arrive("Bo")
    world.nopadmin(admin.Grant("Anna"))
    for request in guarded_requests(world.server.registry, [Role.HOST]):
        assert anna.ask(request).code == "role"


def test_the_role_lasts_over_a_restart_until_it_is_revoked(world):
    anna, _ = world.arrive("Anna"), world.arrive("Bo")
    world.nopadmin(admin.Grant("anna"))
    world.restart()
    assert anna.session.welcome.admin and anna.ask(admin.Mute("Bo")) is None
    world.nopadmin(admin.Revoke("Anna"))
    assert anna.heard(admin.RoleChanged)[-1] == admin.RoleChanged(False)
    assert anna.ask(admin.Unmute("Bo")).code == "role"


def test_the_role_is_not_had_by_taking_the_name(world):
    world.arrive("Anna").drop()
    world.nopadmin(admin.Grant("Anna"))
    impostor = world.arrive("Anna", key="another key")
    assert not impostor.session.welcome.admin and impostor.ask(admin.AskWho()).code == "role"


def test_a_name_that_two_have_had_is_not_granted_to_whoever_is_here(world):
    world.arrive("Anna").drop()
    world.arrive("Anna", key="another key")
    assert "More than one player" in world.nopadmin(admin.Grant("Anna")).message


def test_an_admin_cannot_act_on_an_admin_nor_unmute_themselves(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    for request in (admin.Grant("Anna"), admin.Grant("Bo"), admin.Mute("Anna")):
        world.nopadmin(request)
    acts = admin.Kick("Bo"), admin.Ban("Bo"), admin.Mute("Bo"), admin.RenamePlayer("Bo", "Boo")
    assert {anna.ask(act).code for act in (*acts, admin.Unmute("Anna"))} == {"role"}
    assert bo.session.online


def test_only_the_host_is_told_addresses(world):
    anna, _ = world.arrive("Anna"), world.seat("Bo", seats=2, private="on")
    world.nopadmin(admin.Grant("Anna"))
    anna.ask(admin.AskWho())
    (told,), host_told = anna.heard(admin.Who), world.nopadmin(admin.AskWho())
    assert [(p.name, p.doing, p.table, p.address) for p in host_told.players] == [
        ("Bo", "waiting", "T", "10.0.0.1"),
        ("Anna", "lobby", "", "10.0.0.1"),
    ]
    assert {player.address for player in told.players} == {""}
