"""Chat across tables and the admin's panels, through the model and the real server logic."""

import pytest
from msgspec.structs import replace

from nopclient.model.addons.announcements import SHOWN_SECONDS
from nopclient.model.chat import speaker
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
    visitor.send(Create(visitor.state.me, Setup("nop", 2, bots, options)))
    return visitor


def test_what_was_missed_comes_once_whether_late_away_or_cut_off(room):
    anna = room.enter("Anna")
    say(anna, "one")
    bo = room.enter("Bo")
    say(anna, "two")
    say(sit(bo), "at my table")
    say(anna, "three")
    bo.send(Leave())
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
    anna.choose("people", "@Bo", "message 0", typed="ci sei?")
    assert bo.screen.log.recent_remark().text == "Anna (solo a Bo): ci sei?"
    bo.choose("reply", "message 0", typed="arrivo")
    bo.send(Leave())
    assert heard(anna) == ["Anna (only to Bo): ci sei?", "Bo (only to Anna): arrivo"]
    assert len(heard(bo)) == 2


@pytest.mark.parametrize("where", ["lobby", "waiting", "playing"])
def test_an_invitation_takes_its_guest_to_a_private_table_from_anywhere(room, where):
    anna, bo = sit(room.enter("Anna"), private="on"), room.enter("Bo")
    if where != "lobby":
        sit(bo, bots=(where == "playing" and 1) or 0)
    anna.choose("people", "@Bo", "invite")
    assert bo.offers() == ["Anna invites you to play NOP."]
    bo.choose("Join", *["yes"] * (where == "playing"))
    assert isinstance(bo.screen, LiveMatchModel) and bo.state.table.name == "Anna"
    assert heard(anna) == ["You have invited Bo.", "Bo is coming."]
    assert not bo.offers() and not bo.told


def test_nobody_leaves_their_match_for_an_invitation_that_has_ended(room):
    anna, bo = sit(room.enter("Anna")), sit(room.enter("Bo"), bots=1)
    say(anna, "/invite bo")
    bo.choose("Join")
    anna.send(AddBot())
    with pytest.raises(NopError, match="no longer stands"):
        bo.choose("yes")
    assert bo.state.table.name == "Bo"


def test_muting_someone_hides_their_messages_and_invitations(room):
    anna, bo = sit(room.enter("Anna")), room.enter("Bo")
    say(bo, "/mute Anna")
    for line in ("/msg Bo hey", "/invite Bo"):
        say(anna, line)
    assert len(heard(bo)) == 1 and not bo.offers() and "reply" not in bo.menu()


def test_an_older_server_is_never_sent_a_private_message_which_it_would_say_aloud(room):
    anna, bo = room.enter("Anna"), room.enter("Bo")
    anna.state.session.welcome = replace(anna.state.session.welcome, features=())
    say(anna, "/msg Bo secret")
    assert "too old" in heard(anna)[0] and not heard(bo) and "people" not in anna.menu()


@pytest.mark.parametrize("line", ["/kick x", "/", "/MUTED"])
def test_an_unknown_command_is_answered_in_private_with_the_commands(room, line):
    ada, bea = room.enter("Ada"), room.enter("Bea")
    ada.do(ada.state.chat.say, line)
    (answer,) = ada.state.chat.lines()
    assert answer.name == "" and "/msg, /invite, /mute, /unmute" in answer.text
    assert bea.state.chat.lines() == []
    ada.send(Create("", Setup("nop", 2, 1)))
    ada.do(ada.state.chat.say, line)
    assert ada.screen.prompt().text == answer.text


def test_an_announcement_leaves_an_idle_screen_by_itself(room):
    bo, drawn = room.enter("Bo", "it"), []
    room.world.nopadmin(admin.Announce("Pizza"))
    room.settle()
    assert bo.offers() == heard(bo) == ["Annuncio: Pizza"]
    bo.redraw = lambda: drawn.append(bo.state.more.offers())
    room.settle(SHOWN_SECONDS + 10)
    assert drawn == [[]]


def test_in_a_match_it_leaves_the_prompt_alone(room):
    bo = sit(room.enter("Bo"), bots=1)
    bo.do(room.world.nopadmin, admin.Announce("Pizza"))
    assert bo.offers() == [bo.screen.log.recent_remark().text] and not bo.screen.remark


def test_an_admin_does_each_everyday_act_from_the_panel(room):
    anna, bo = room.enter("Anna"), room.enter("Bo")
    assert "admin" not in anna.menu()
    anna.do(room.world.nopadmin, admin.Grant("Anna"))
    anna.choose("admin", "announce", typed="Hello")
    anna.choose("admin", "@Bo", "mute", "unmute Bo", "@Bo", "kick", "no")
    assert bo.window.session.online
    anna.choose("kick", "yes")
    anna.choose("name", typed="bo")
    anna.choose("rename", typed="Bob")
    anna.choose("name", "ban-address", "yes", "unban Bob", typed="Bob")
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
    anna.choose("admin")
    anna.window.drop()
    room.world.nopadmin(admin.Revoke("Anna"))
    anna.do(anna.window.connect)
    assert "admin" not in anna.menu() and not list(anna.state.panels.top.controls())
