"""Every screen and dialog of the page, most of them at their fullest, for a `Stage` to show."""

import time
from dataclasses import replace

from nopclient.connection.events import Changed
from nopclient.connection.view import MatchView
from nopclient.model.addons.devices import DevicesAddon, DevicesPanel
from nopclient.model.review.replay import ReplayModel
from nopclient.model.screens.leaderboard import ProfilePanel
from nopclient.model.table.timeline import Timeline
from nopclient.model.table.tutorial import what_next
from nopclient.web.guest import Dialog
from nopclient.web.intents import obey
from nopcore.games.nop.view import Phase
from nopcore.protocol import players, replies
from nopcore.protocol.replies import Chat, Listing, LobbyInfo, SeatInfo
from tests.nopclient.panels import SampleAddon
from tests.nopclient.studies import fill_record, open_kept_review
from tests.nopclient.tui import pictures, staged
from tests.nopclient.tui.local_match import deal, play_until
from tests.nopclient.tui.nop.scenes import LONG_NAMES, crowded, scene
from tests.nopclient.tui.nop.test_table import tiny_deck
from tests.nopclient.tui.vaticano import deals
from tests.nopcore.records import honest_record


def then(first, *intents):
    """A scene, and what a player does in it."""

    def both(guest):
        first(guest)
        for intent in intents:
            obey(guest, intent)

    return both


def login(guest):
    guest.visit, guest.trouble = None, "That is not this server's password. Its host can tell you."


def empty_lobby(guest):
    guest.visit.hear(LobbyInfo((), ("Anna",), 0, 1))


def lobby(guest):
    tables = tuple(
        Listing(f"{name}'s table", "nop", 6, LONG_NAMES[: number + 1], playing=number > 3)
        for number, name in enumerate(LONG_NAMES)
    )
    guest.visit.hear(LobbyInfo(tables, LONG_NAMES, len(tables), len(LONG_NAMES)))
    guest.visit.hear(Chat(LONG_NAMES[0], "Anyone for Vaticano? " + "w" * 80, at_table=False))


def leaders(guest):
    then(lobby, ["leaders", "nop"])(guest)
    standings = (replies.Standing(name, 1200, 120, 64) for name in ("Anna", *LONG_NAMES))
    guest.visit.hear(replies.Ratings("nop", tuple(standings)))


def profile(guest):
    lobby(guest)
    guest.visit.state.panels.open(ProfilePanel(guest.visit.state, "nop", LONG_NAMES[0]))
    latest = tuple(players.RatedMatch(n, 10**9, LONG_NAMES[:n], n, 40 - 30 * n) for n in (1, 2, 5))
    rivals = tuple(players.HeadToHead(name, 120, 3, 64) for name in LONG_NAMES[1:3])
    figures = 1200, False, 120, 64, (1000, 1103, 1040, 1200)
    guest.visit.hear(players.PlayerProfile(LONG_NAMES[0], "nop", *figures, latest, rivals))


def devices(guest):
    empty_lobby(guest)
    state, labels = guest.visit.state, ("Browser, Android", "SSH", "")
    state.panels.open(DevicesPanel(state, state.addon(DevicesAddon)))
    listed = tuple(players.DeviceInfo(str(n), one, n % 2, not n) for n, one in enumerate(labels))
    guest.visit.hear(players.Devices(LONG_NAMES[0], listed))


def history(guest):
    then(lobby, ["history", "all"])(guest)
    past = (
        replies.PastMatch(n, "Friday", "nop", LONG_NAMES[:n], (10, 3, 7, 0, 2, 9)[:n], (0,), 10**9)
        for n in range(2, 7)
    )
    guest.visit.hear(replies.History(tuple(past)))


def over_the_lobby(dialog):
    def opened(guest):
        empty_lobby(guest)
        guest.dialog = dialog

    return opened


def waiting(guest):
    staged.waiting_room(guest.visit)


def result(game, names):
    return lambda guest: staged.result(guest.visit, game=game, names=names)


def table(make_match, seat=0, **changes):
    def seated(guest):
        match = make_match()
        seats = [SeatInfo(name) for name in LONG_NAMES[: match.game.seats]]
        view = replace(MatchView.of(match, "Friday night", seats, seat), **changes)
        guest.visit.hear(Changed(1, view))

    return seated


def nop(guest):
    pictures.nop(guest.visit)


def vaticano(guest):
    pictures.vaticano(guest.visit)


def on_the_clock(guest):
    table(crowded, deadlines={0: time.monotonic() + 90})(guest)


def asking(guest):
    match = scene(
        ["Strong Coffee", "Grandma"], ["Western"], ["Unboxing: Camera, Diva, Flat Battery"]
    )
    table(lambda: match)(guest)
    selection = guest.screen.selection
    selection.select(next(filter(selection.warning, selection.view.legal)))
    selection.confirm()


def inspecting(guest):
    nop(guest)
    obey(guest, ["look", "seat 1"])


def custom_deck():
    def under_way(match):
        ten_slots = any(len(p.needs) > 6 for own in match.public.projects for p in own)
        return ten_slots and match.public.phase is Phase.PLAY and match.to_act == (0,)

    return play_until(deal(2, deck=tiny_deck()), under_way, "random")


def game_won():
    return play_until(deals.deal(), lambda match: any(match.public.wins))


def replay(game, names, viewer):
    def opened(guest):
        empty_lobby(guest)
        model = ReplayModel(Timeline(honest_record(game, names)), viewer)
        guest.visit.state.panels.open(model)
        model.seek(model.timeline.last // 3)

    return opened


def review(game, names):
    def opened(guest):
        empty_lobby(guest)
        open_kept_review(guest.visit.state.panels, guest.identity, game, tuple(names))

    return opened


def your_record(guest):
    fill_record(guest.identity)
    then(empty_lobby, ["more", "your-record"])(guest)


def lesson(game, steps):
    def begun(guest):
        then(empty_lobby, ["learn", game])(guest)
        for _ in range(steps):
            model = guest.overlay
            model.go_on() if model.reading else model.play(model.wanted_move())

    return begun


def with_offer(scene):
    def offered(guest):
        guest.visit.state.addons[:] = [SampleAddon(guest.visit.state)]
        scene(guest)

    return offered


TABLES = {
    "nop": nop,
    "nop-picking": table(lambda: deal(6)),
    "nop-crowded": with_offer(on_the_clock),
    "nop-asking": with_offer(asking),
    "nop-custom": table(custom_deck),
    "nop-watching": table(crowded, None),
    "nop-lesson": lesson("nop", 3),
    "nop-replay": replay("nop", LONG_NAMES[:3], LONG_NAMES[0]),
    "nop-replay-open": replay("nop", LONG_NAMES, ""),
    "nop-mistake": then(review("nop", LONG_NAMES), ["act", "show"]),
    "vaticano": vaticano,
    "vaticano-arming": with_offer(table(deals.deal)),
    "vaticano-exchange": table(deals.exchange),
    "vaticano-won": table(game_won),
    "vaticano-custom": table(lambda: deals.duel(2, deck=deals.armoury(word="Very long {}"))),
    "vaticano-watching": table(lambda: deals.duel(3), None),
    "vaticano-lesson": lesson("vaticano", 1),
    "vaticano-mistake": then(review("vaticano", LONG_NAMES[:2]), ["act", "show"]),
    "vaticano-replay-open": replay("vaticano", LONG_NAMES[:2], ""),
}
ROOMS = {
    "login": login,
    "empty-lobby": empty_lobby,
    "lobby": lobby,
    "waiting": waiting,
    "nop-result": result("nop", ("Anna", *LONG_NAMES[:3])),
    "vaticano-result": result("vaticano", ("Anna", LONG_NAMES[0])),
    "review": review("nop", LONG_NAMES),
    "chat": then(nop, ["chat"]),
}
DIALOGS = {
    "link": then(login, ["open", "link"]),
    **{name: then(empty_lobby, ["open", name]) for name in ("setup", "join", "settings")},
    **{name: then(waiting, ["open", name]) for name in ("mute", "share", "rules")},
    "menu": then(nop, ["open", "menu"]),
    "lobby-menu": then(empty_lobby, ["open", "menu"]),
    "log": then(nop, ["open", "log"]),
    "panel": then(with_offer(nop), ["more", "sampler"]),
    "your-record": your_record,
    "leaders": leaders,
    "profile": profile,
    "devices": devices,
    "history": history,
    "choice": then(nop, ["leave"]),
    "notice": over_the_lobby(Dialog("notice", ("Back in the lobby", "The table has closed."))),
    "learnt": over_the_lobby(Dialog("learnt", ("nop", what_next("nop")))),
    "inspect": inspecting,
    "inspect-fighter": then(vaticano, ["fighter", 0, 0, 0], ["fighter", 0, 0, 0]),
    "legend": then(vaticano, ["legend"]),
}
BIG_SCREENS = {
    "big-empty": empty_lobby,
    "big-waiting": waiting,
    "big-nop": table(lambda: play_until(deal(3), lambda match: max(match.public.scores) > 4), None),
    "big-crowded": table(crowded, None),
    "big-vaticano": table(lambda: deals.duel(3), None),
    "big-tally": result("nop", LONG_NAMES),
}
