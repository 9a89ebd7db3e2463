"""Recent lines, private messages and invitations, as the server sends them."""

from msgspec.structs import replace

from nopcore.protocol import admin
from nopcore.protocol.chat import (
    AnswerInvitation,
    AskPeople,
    Chat,
    Invitation,
    InvitationEnded,
    Invite,
    People,
    RecentChat,
    SayTo,
    ServerLine,
)
from nopcore.protocol.codec import unpack
from nopcore.protocol.requests import AddBot, Browse, Join, Leave, Say
from nopserver.chat import invitations, recent


def repeated(window):
    return [line.text for told in window.heard(RecentChat) for line in told.lines]


def comes(world, name, request=None):
    window = world.arrive(name)
    assert window.ask(request or Browse()) is None
    return window


def as_released(world, name):
    """A client whose hello names no feature."""
    window = world.window(name)
    window.session._hello = replace(window.session._hello, features=())
    window.connect().ask(Browse())
    return window


def test_a_latecomer_gets_the_last_lines_of_the_last_hours(world):
    anna = comes(world, "Anna")
    for number in range(recent.LINES_KEPT + 3):
        anna.ask(Say(str(number)))
        world.wait(1)
    assert repeated(comes(world, "Bo")) == [str(n + 3) for n in range(recent.LINES_KEPT)]
    world.freeze(recent.SECONDS_KEPT)
    assert not repeated(comes(world, "Cy"))


def test_a_tables_lines_stay_at_it_and_go_with_it(world):
    (anna,) = world.seat("Anna", seats=3, private="on")
    anna.ask(Say("a secret"))
    outsider = comes(world, "Eve")
    assert outsider.ask(Join("T", watch=True)).code == "private"
    bo = comes(world, "Bo", Join(code=anna.table.code))
    assert repeated(bo) == ["a secret"]
    for window in (anna, bo):
        window.ask(Leave())
    (namesake,) = world.seat("Cy", seats=2)
    assert not any(b"secret" in data for data in outsider.received + namesake.received)


def test_only_so_many_tables_keep_their_lines(make_world, monkeypatch):
    monkeypatch.setattr(recent, "TABLES_KEPT", 2)
    world = make_world()
    hosts = {name: world.seat(name, table=name, seats=3)[0] for name in "ABC"}
    for name in "ABAC":
        hosts[name].ask(Say("hi"))
    assert [len(repeated(comes(world, f"W{n}", Join(n, watch=True)))) for n in "ABC"] == [2, 0, 1]


def test_a_private_message_reaches_every_window_of_two_players_and_nobody_else(world):
    (anna, cy), bo = world.seat("Anna", "Cy"), comes(world, "Bo")
    other_window, bystander = comes(world, "Anna"), comes(world, "Di")
    bo.ask(SayTo("ANNA", "psst"))
    for window in (anna, other_window, bo):
        assert window.heard(Chat) == [Chat("Bo", "psst", window is anna, to="Anna")]
    late = comes(world, "Late")
    assert not any(b"psst" in data for one in (cy, bystander, late) for data in one.received)


def test_a_typed_message_goes_to_the_longest_name_that_fits_and_is_never_said_aloud(world):
    anna, maria, bo = (comes(world, name) for name in ("Anna", "Anna Maria", "Bo"))
    for typed in ("/msg anna maria one", "/MSG Anna: Maria two"):
        assert bo.ask(Say(typed)) is None
    for typed in ("/msg", "/msg Anna Maria", "/msg Ana three", "/msg Bo four"):
        assert bo.ask(Say(typed))
    assert [[line.text for line in w.heard(Chat)] for w in (anna, maria)] == [
        ["Maria two"],
        ["one"],
    ]


def test_messages_and_invitations_cost_what_chat_does(world):
    anna, bo = world.arrive("Anna"), world.arrive("Bo")
    refusals = [bo.ask(SayTo("Anna", "spam")) for _ in range(30)]
    assert len(anna.heard(Chat)) <= 20 and refusals[-1].code == "rate"
    assert bo.ask(Invite("Anna")).code == "rate"


def test_the_list_of_people_names_no_private_table_and_no_address(world):
    world.seat("Anna", table="Hidden", seats=2, private="on")
    world.seat("Bo", bots=1)
    (cy := world.arrive("Cy")).ask(AskPeople())
    assert [(p.name, p.doing, p.table, p.address) for p in cy.heard(People)[0].players] == [
        ("Cy", "lobby", "", ""),
        ("Bo", "playing", "T", ""),
        ("Anna", "waiting", "", ""),
    ]


def test_whoever_declines_is_not_invited_again_at_once(world):
    (anna,), bo, eve = world.seat("Anna", seats=2), comes(world, "Bo"), comes(world, "Eve")
    anna.ask(Invite("Bo"))
    (invitation,) = bo.heard(Invitation)
    eve.ask(AnswerInvitation(invitation.number, True))
    bo.ask(AnswerInvitation(invitation.number, False))
    assert anna.ask(Invite("Bo")).code == "rate"
    world.wait(invitations.STANDS_SECONDS + 1)
    assert anna.ask(Invite("Bo")) is None
    world.wait(invitations.STANDS_SECONDS + 1)
    assert len(bo.heard(InvitationEnded)) == 2
    assert [line.message for line in anna.heard(ServerLine)] == [
        "You have invited Bo.",
        "Bo has declined your invitation.",
        "You have invited Bo.",
        "Bo has not answered your invitation.",
    ]


def test_an_invitation_ends_when_its_table_fills_or_its_sender_leaves_or_is_muted(world):
    bo = comes(world, "Bo")
    endings = lambda a: a.ask(AddBot()), lambda a: a.ask(Leave()), None
    for number, ending in enumerate(endings, 1):
        (anna,) = world.seat(f"Anna {number}", table=f"T{number}", seats=2)
        anna.ask(Invite("Bo"))
        assert len(bo.heard(InvitationEnded)) == number - 1
        ending(anna) if ending else world.nopadmin(admin.Mute(anna.session.name))
        assert len(bo.heard(InvitationEnded)) == number


def test_an_invitation_outlasts_a_lost_connection(world):
    (anna,), bo = world.seat("Anna", seats=2), comes(world, "Bo")
    anna.ask(Invite("Bo"))
    bo.drop()
    bo.connect()
    world.settle()
    anna.ask(Leave())
    assert len(bo.heard(Invitation)) == 2 and bo.heard(InvitationEnded)


def test_invitations_are_limited_for_both_sides(make_world):
    world = make_world(credit=10_000)
    guests = [world.arrive(f"G{n}") for n in range(invitations.MOST_SENT + 1)]
    hosts = [world.seat(f"H{n}", table=f"T{n}", seats=2)[0] for n in range(4)]
    sent = [hosts[0].ask(Invite(guest.session.name)) for guest in guests]
    received = [host.ask(Invite("G0")) for host in hosts[1:]]
    assert not any(sent[:-1] + received[:-1]) and sent[-1].code == received[-1].code == "rate"


def test_only_someone_with_a_seat_invites_and_only_those_who_are_elsewhere(world):
    (anna, _), cy = world.seat("Anna", "Bo"), comes(world, "Cy", Join("T", watch=True))
    di = comes(world, "Di")
    asked = (cy, "Di"), (di, "Cy"), (anna, "Bo"), (anna, "Cy"), (anna, "Anna"), (anna, "Nobody")
    assert all(window.ask(Invite(name)) for window, name in asked)
    assert anna.ask(Invite("Di")) is None and di.heard(Invitation)[0].watch


def test_a_1_0_0_client_gets_it_all_as_lines_of_chat_and_each_once(world):
    comes(world, "Cy").ask(Say("good evening"))
    (anna,), old = world.seat("Anna", seats=2, private="on"), as_released(world, "Old")
    anna.ask(SayTo("Old", "hello"))
    anna.ask(Invite("Old"))
    world.nopadmin(admin.Announce("Pizza"))
    old.connect()
    world.settle()
    old.ask(Say("/msg Anna coming"))
    assert {unpack(data)["type"] for data in old.received} == {"welcome", "lobby", "chat"}
    assert [f"{line.name}: {line.text}" for line in old.heard(Chat)] == [
        "Cy: (earlier) good evening",
        "Anna: (only to Old; answer with /msg Anna TEXT) hello",
        f"Anna: (only to you) Come and play NOP at 'T', with the join code {anna.table.code}.",
        "[server]: Announcement: Pizza",
        "Old: (only to Anna) coming",
    ]
    assert anna.heard(Chat)[-1] == Chat("Old", "coming", True, to="Anna")
