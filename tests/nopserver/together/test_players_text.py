"""No request gets a control character into the log, or into a sentence that an admin is shown."""

import logging

from msgspec import structs

from nopcore.protocol.admin import AskActs, Grant
from nopcore.protocol.replies import Refused
from nopserver.moderation.roles import Role
from tests.nopserver.moderation.admin_requests import guarded_requests
from tests.nopserver.tournaments.evening import Evening

FORGED = "x\x1b[2J\n\x9b\u202ey"


def variants(request):
    """It with `FORGED` in one field of text at a time."""
    for field in structs.fields(request):
        value = getattr(request, field.name)
        for forged in FORGED, (FORGED,), {FORGED: FORGED}, {"clock": FORGED}, {"deck": FORGED}:
            if type(value) is type(forged):
                yield structs.replace(request, **{field.name: forged})


def test_in_any_field_of_any_request(world, caplog):
    caplog.set_level(logging.INFO, "nopserver")
    anna = Evening(world, ["Anna", "Bo"], name="Bo").start()["Anna"].window
    world.nopadmin(Grant("Anna"))
    usual, said = {"game": "nop", "format": "swiss", "round": 1}, []
    for request in guarded_requests(world.server.registry, tuple(Role)):
        fitting = {name: usual[name] for name in request.__struct_fields__ if name in usual}
        for forged in variants(structs.replace(request, **fitting)):
            if world.server.registry[type(forged)].role is Role.HOST:
                said.append(world.nopadmin(forged))
            else:
                anna.connection.spent = 0
                anna.send_raw(forged)
    said += anna.heard(Refused)
    lines = [record.getMessage() for record in caplog.records]
    lines += [act.what for act in world.nopadmin(AskActs(1000)).acts]
    lines += [answer.message for answer in said if hasattr(answer, "message")]
    assert len(said) > 30
    assert [line for line in lines if not line.isprintable()] == []
