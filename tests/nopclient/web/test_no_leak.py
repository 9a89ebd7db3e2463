"""Until a match ends, the door sends a seat, a spectator or a big screen nothing that is hidden."""

import json
import re
from random import Random

import pytest

from nopclient.web import page as page_module
from nopclient.web.art import picture
from nopcore.games import GAMES
from nopcore.games.vaticano.moves import Attacked
from tests.nopclient.web.sockets import next_move, until
from tests.nopcore.games.samples import zones

VIEWERS = {"seat": 0, "spectator": None, "screen": None}
LOOKING = {"hand", "reserve", "project", "look", "fighter", "legend"}


async def come_to_table(phone, viewer):
    page = await phone.open("/screen-ws?table=T" if viewer == "screen" else "/ws")
    if viewer == "spectator":
        await page.sees("Watch")
        await page.do("table", "T", "watch")
    await page.until(lambda: '<main id="match"' in page.html)
    return page


async def look_around(page, hidden=(), dialogs=("log", "menu", "mute", "share", "rules")):
    """All that the page shows as cards are tapped twice, and `hidden` cards are asked for."""
    shown = [page.html]
    taps = [intent for intent in page.offers() if intent[0] in LOOKING]
    # Of Vaticano's twenty, every third: that is characters and weapons, on both sides.
    taps = taps[::3] if len(taps) > 20 else taps
    taps += [[verb, card] for card in hidden for verb in ("hand", "reserve", "project")]
    for intent in [*taps, *(["open", name] for name in dialogs), ["hint"]]:
        for _ in range(2):
            await page.do(*intent)
            shown.append(page.html)
            if page.fact("layer"):
                await page.do("back")
                break
    return shown


async def twins_look_alike(host, game, viewer, moves):
    """The server's state is swapped for a twin, and the viewer comes to each as a new guest."""
    players = await host.seat("Anna", "Bea", game=game)
    for _ in range(moves):
        await next_move(host, players)
    match, seen = host.table().live.match, []
    page = players[0] if viewer == "seat" else await host.guest("Cleo")
    staying = 1 if viewer == "seat" else 2
    twin, _ = zones(game).twin(match.game, match.state, VIEWERS[viewer], Random(1))
    assert twin != match.state
    for state in (match.state, twin):
        match.state = state
        await page.close()
        await until(lambda: sum(bool(guest.pages) for guest in host.door.guests) == staying)
        await host.wait(3600)
        await until(lambda: len(host.server.roster.online) == staying)
        await until(lambda: sum(guest.busy for guest in host.door.guests) == staying)
        await host.wait(1)
        page = await come_to_table(page.phone, viewer)
        await page.until(lambda page=page: "away" not in page.text)
        seen.append(await look_around(page, hidden=range(0, len(match.game.faces), 70)))
    return seen[0] == seen[1]


@pytest.mark.parametrize("viewer", VIEWERS)
@pytest.mark.parametrize(("game", "moves"), [("nop", 5), ("vaticano", 5)])
async def test_twin_matches_are_drawn_alike(host, game, viewer, moves):
    assert await twins_look_alike(host, game, viewer, moves)


def plant(monkeypatch, host, leak):
    """The door draws one more region, from Bea's hand."""
    honest = page_module.render

    def leaky(guest, home):
        regions, table = honest(guest, home), host.table()
        if table and table.live:
            match = table.live.match
            regions["app"] += leak(match.game, match.state.hands[1])
        return regions

    monkeypatch.setattr(page_module, "render", leaky)


@pytest.mark.parametrize("game", GAMES)
async def test_twins_catch_a_planted_leak(host, monkeypatch, game):
    plant(monkeypatch, host, lambda game, hand: f"<i class='{hash(hand.cards)}'></i>")
    assert not await twins_look_alike(host, game, "screen", 0)


def nop_secrets(match, states, seat):
    """Patterns for the names, pictures and numbers of cards that the seat has never seen."""
    game = match.game
    unseen = set(range(len(game.faces)))
    for state in states:
        others = [hand for number, hand in enumerate(state.hands) if number != seat]
        held = [card for hand in others for card in (*hand.cards, *hand.reserve, hand.chosen)]
        unseen &= {*held, *state.pile, *state.project_pile}
    seen = {face.name for card, face in enumerate(game.faces) if card not in unseen}
    names = {game.faces[card].name for card in unseen} - seen
    numbers = "|".join(map(str, unseen))
    return [
        *(rf"\b{re.escape(name)}\b" for name in names if not any(name in s for s in seen)),
        *(re.escape(picture("nop", name, "")) for name in names),
        rf'"(?:c|p|r|flight-)(?:{numbers})"|"(?:hand|reserve|project)",(?:{numbers})\]',
    ]


def vaticano_secrets(match, states, seat):
    """A weapon has no name, and all its kinds are in the legend. So only its number can tell."""
    game, attacks = match.game, [event for event in match.events if isinstance(event, Attacked)]
    seen = {card for one in attacks for card in (one.attacker_weapon, one.defender_weapon)}
    for state in () if seat is None else states:
        seen |= {*state.hands[seat].cards, *state.hands[seat].armed}
    faces = {game.faces[card] for card in seen - {None}}
    return [f'"w{card}"' for card, face in enumerate(game.faces) if face not in faces]


async def secrets_sent(host, game, moves):
    """After each move of a real match, what each viewer was sent is searched for its secrets."""
    players = await host.seat("Anna", "Bea", game=game)
    pages = {"seat": players[0], "spectator": await host.guest("Cleo")}
    await pages["spectator"].do("table", "T", "watch")
    await pages["spectator"].is_at("match")
    pages["screen"] = await come_to_table(host.phone(), "screen")
    match, found = host.table().live.match, []
    states, secrets = [match.state], {"nop": nop_secrets, "vaticano": vaticano_secrets}[game]
    searched = dict.fromkeys(pages, 0)
    for move in range(moves):
        await next_move(host, players)
        if not match.to_act:
            break
        states.append(match.state)
        for viewer, page in pages.items():
            await (look_around(page, dialogs=["log"]) if move == 4 else page.do())
            frames, searched[viewer] = page.frames[searched[viewer] :], len(page.frames)
            sent = "".join("".join(json.loads(f)["regions"].values()) for f in frames)
            # The lobby and an idle big screen have each game's cover, which is a card's picture.
            sent = re.sub(r'class="game \w+"[^>]*>\s*<img [^>]*>', "", sent)
            patterns = secrets(match, states, VIEWERS[viewer])
            found += re.findall("|".join(patterns), sent) if patterns else []
    return found


@pytest.mark.parametrize("game", GAMES)
async def test_no_hidden_card_is_named_pictured_or_numbered_in_a_real_match(host, game):
    assert await secrets_sent(host, game, 10) == []


@pytest.mark.parametrize(
    ("game", "draw"),
    [
        ("nop", lambda game, card: f" {game.faces[card].name} "),
        ("nop", lambda game, card: picture("nop", game.faces[card].name, "")),
        ("nop", lambda game, card: f'<i id="c{card}"></i>'),
        ("vaticano", lambda game, card: f'<i id="w{card}"></i>'),
    ],
)
async def test_the_search_catches_a_planted_leak(host, monkeypatch, game, draw):
    def leak(game, hand):
        cards = (*hand.cards, *getattr(hand, "reserve", ()), *getattr(hand, "armed", ()))
        return "".join(draw(game, card) for card in cards if card is not None)

    plant(monkeypatch, host, leak)
    assert await secrets_sent(host, game, 1)


async def test_a_players_own_big_screen_shows_no_hand_and_makes_no_move(host):
    anna, _ = await host.seat("Anna", "Bea")
    move = await anna.ready_move()
    screen = await come_to_table(anna.phone, "screen")
    await screen.do(*move)
    assert 'id="hand"' in anna.html and 'id="hand"' not in "".join(screen.regions.values())
    assert anna.fact("turn") and host.table().live.match.moves == []
