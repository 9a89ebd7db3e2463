"""Chat across tables and the admin's panels, through the model and the real server logic."""

import pytest
from msgspec.structs import replace

from nopclient.model.addons.announcements import SHOWN_SECONDS
from nopclient.model.chat import speaker
from nopclient.model.panel import Row, TextField
from nopclient.model.screens.live_match import LiveMatchModel
from nopcore.errors import NopError
from nopcore.protocol import admin
from nopcore.protocol.requests import AddBot, Create, Leave, Setup


def heard(visitor):
    lines = visitor.state.chat.lines()
    return visitor.do(lambda: [f"{speaker(x)}: {x.text}" if x.name else x.text for x in lines])


def say(visitor, text):
    visitor.do(visitor.state.chat.say, text)


def sit(visitor, bots=0, **options):
    visitor.do(visitor.state.send, Create(visitor.state.me, Setup("nop", 2, bots, options)))
    return visitor


def choose(visitor, *ids, typed=None):
    """Controls of the top panel, from More on. `typed` goes into a text field."""
    if visitor.state.panels.top is None:
        visitor.do(visitor.state.more.open)
    for wanted in ids:
        (control,) = [c for c in visitor.state.panels.top.controls() if c.id.endswith(wanted)]
        if isinstance(control, TextField):
            visitor.do(control.submit, typed)
        else:
            visitor.do(control.open if isinstance(control, Row) else control.run)


def offers(visitor):
    return [offer.text for offer in visitor.do(visitor.state.more.offers)]


def menu(visitor):
    return {button.id for button in visitor.state.more.menu()}


def test_what_was_missed_comes_once_whether_late_away_or_cut_off(room):
    anna = room.enter("Anna")
    say(anna, "one")
    bo = room.enter("Bo")
    say(anna, "two")
    say(sit(bo), "at my table")
    say(anna, "three")
    bo.do(bo.state.send, Leave())
    bo.window.drop()
    say(anna, "four")
    bo.do(bo.window.connect)
    room.world.restart(down_for=1)
    say(anna, "five")
    bo.window.drop()
    say(anna, "six")
    bo.do(bo.window.connect)
    assert [line.text for line in bo.state.chat.lines()] == [
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
    ]
    assert heard(bo)[:2] == ["Anna (earlier): one", "Anna: two"]


def test_a_private_message_is_seen_in_a_match_answered_and_kept_afterwards(room):
    anna, bo = room.enter("Anna"), sit(room.enter("Bo", "it"), bots=1)
    choose(anna, "people", "@Bo", "message 0", typed="ci sei?")
    assert bo.screen.log.recent_remark().text == "Anna (solo a Bo): ci sei?"
    choose(bo, "reply", "message 0", typed="arrivo")
    bo.do(bo.state.send, Leave())
    assert heard(anna) == ["Anna (only to Bo): ci sei?", "Bo (only to Anna): arrivo"]
    assert len(heard(bo)) == 2


@pytest.mark.parametrize("where", ["lobby", "waiting", "playing"])
def test_an_invitation_takes_its_guest_to_a_private_table_from_anywhere(room, where):
    anna, bo = sit(room.enter("Anna"), private="on"), room.enter("Bo")
    if where != "lobby":
        sit(bo, bots=(where == "playing" and 1) or 0)
    choose(anna, "people", "@Bo", "invite")
    assert offers(bo) == ["Anna invites you to play NOP."]
    choose(bo, " go", *["yes"] * (where == "playing"))
    assert isinstance(bo.screen, LiveMatchModel) and bo.state.table.name == "Anna"
    assert heard(anna) == ["You have invited Bo.", "Bo is coming."]
    assert not offers(bo) and not bo.told


def test_nobody_leaves_their_match_for_an_invitation_that_has_ended(room):
    anna, bo = sit(room.enter("Anna")), sit(room.enter("Bo"), bots=1)
    say(anna, "/invite bo")
    choose(bo, " go")
    anna.do(anna.state.send, AddBot())
    with pytest.raises(NopError, match="no longer stands"):
        choose(bo, "yes")
    assert bo.state.table.name == "Bo"


def test_muting_someone_hides_their_messages_and_invitations(room):
    anna, bo = sit(room.enter("Anna")), room.enter("Bo")
    say(bo, "/mute Anna")
    for line in ("/msg Bo hey", "/invite Bo"):
        say(anna, line)
    assert len(heard(bo)) == 1 and not offers(bo) and "reply" not in menu(bo)


def test_an_older_server_is_never_sent_a_private_message_which_it_would_say_aloud(room):
    anna, bo = room.enter("Anna"), room.enter("Bo")
    anna.state.session.welcome = replace(anna.state.session.welcome, features=())
    say(anna, "/msg Bo secret")
    assert "too old" in heard(anna)[0] and not heard(bo) and "people" not in menu(anna)


def test_an_announcement_leaves_an_idle_screen_by_itself(room):
    bo, drawn = room.enter("Bo", "it"), []
    room.world.nopadmin(admin.Announce("Pizza"))
    room.settle()
    assert offers(bo) == heard(bo) == ["Annuncio: Pizza"]
    bo.redraw = lambda: drawn.append(bo.state.more.offers())
    room.settle(SHOWN_SECONDS + 10)
    assert drawn == [[]]


def test_in_a_match_it_leaves_the_prompt_alone(room):
    bo = sit(room.enter("Bo"), bots=1)
    bo.do(room.world.nopadmin, admin.Announce("Pizza"))
    assert offers(bo) == [bo.screen.log.recent_remark().text] and not bo.screen.remark


def test_an_admin_does_each_everyday_act_from_the_panel(room):
    anna, bo = room.enter("Anna"), room.enter("Bo")
    assert "admin" not in menu(anna)
    anna.do(room.world.nopadmin, admin.Grant("Anna"))
    choose(anna, "admin", "announce", typed="Hello")
    choose(anna, "admin", "@Bo", "mute", "unmute Bo", "@Bo", "kick", "no")
    assert bo.window.session.online
    choose(anna, "kick", "yes")
    choose(anna, "name", typed="bo")
    choose(anna, "rename", typed="Bob")
    choose(anna, "name", "ban-address", "yes", "unban Bob", typed="Bob")
    assert [act.what for act in room.world.nopadmin(admin.AskActs(7)).acts] == heard(anna)[2:]
    assert heard(anna)[2:] == [
        "Announced: Hello",
        "Bo is muted for everyone.",
        "Bo can chat again.",
        "Bo was kicked, and may come in again.",
        "Bo is now called Bob.",
        "Bob and their address are banned.",
        "Bob may come in again.",
    ]


def test_a_role_lost_while_away_is_gone_on_return(room):
    anna = room.enter("Anna")
    anna.do(room.world.nopadmin, admin.Grant("Anna"))
    choose(anna, "admin")
    anna.window.drop()
    room.world.nopadmin(admin.Revoke("Anna"))
    anna.do(anna.window.connect)
    assert "admin" not in menu(anna) and not list(anna.state.panels.top.controls())
