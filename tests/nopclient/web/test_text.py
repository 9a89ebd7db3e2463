"""Whatever players and decks call things stays text, in each guest's own language."""

import re

import pytest

from nopclient.i18n import _, set_language
from nopcore.games import GAMES
from tests.nopclient.web.sockets import next_move
from tests.nopcore.games.samples import SMALL_DECKS, deck_of

MARKUP = "<x>'y\"z"
WORDS = {"Clip", "Fiasco", "Short", "Prop", "Fog", "Tape", "Rain", "Ada", "Bo", "Rock", "Paper"}


def marked_deck(game):
    rows = [[cell + MARKUP if cell in WORDS else cell for cell in row] for row in SMALL_DECKS[game]]
    return deck_of(rows)


async def open_all(page, *intents):
    for intent in intents:
        await page.do(*intent)
        if page.fact("layer"):
            await page.do("back")


@pytest.mark.parametrize("game", GAMES)
async def test_markup_in_any_name_or_line_is_shown_as_text(start_host, monkeypatch, game):
    monkeypatch.setattr("nopclient.web.autoplay.LINGER_SECONDS", 0)
    deck, table = marked_deck(game), "T" + MARKUP
    host = await start_host(decks=[deck])
    lobby = await host.guest("C" + MARKUP)
    (waiting,) = await host.seat("D" + MARKUP, table=table, seats=2)
    await lobby.sees(table)
    screen = await host.phone().open("/screen-ws")
    await screen.sees(table)
    players = await host.seat("A" + MARKUP, "B" + MARKUP, game=game, deck=deck.name)
    await screen.do("next-table")
    await screen.sees("B" + MARKUP)
    for _move in range(10):
        if host.table().live:
            await next_move(host, players)
    anna, bea = players
    await bea.do("say", MARKUP + "<!--#app-->")
    await anna.sees("<!--#app-->")
    await anna.do("say", "/mute " + MARKUP)
    dialogs = [["open", name] for name in ("menu", "mute", "share", "rules", "log")]
    looks = [i for i in anna.offers() if i[0] in ("hand", "project", "look", "fighter", "legend")]
    await open_all(
        anna, *dialogs, *(look for look in looks[::3] + looks[-1:] for _tap in range(2)), ["hint"]
    )
    await bea.resign()
    await anna.see_result()
    await open_all(anna, ["replay"])
    await lobby.do("history", "all")
    await lobby.sees("★")
    await lobby.do("record", 1)
    await lobby.is_at("replay")
    await open_all(lobby, ["seek", 5], ["open", "setup"], ["create", MARKUP * 9], ["quick", MARKUP])
    await lobby.do("leaders", game)
    await lobby.sees("Rating")
    await lobby.do("panel", "place 1")
    await lobby.sees("Head to head")
    stranger = await host.phone().open()
    await stranger.do("enter", "A" + MARKUP, "")
    await stranger.sees("already called A" + MARKUP)
    await screen.sees("Wins this evening")
    for page in (anna, bea, lobby, screen, stranger, waiting):
        sent = "".join(page.frames)
        assert "&lt;x&gt;&#39;y&#34;z" in sent
        assert not re.search(
            r"<x|'y|y\\+\"z|<!--#app|<script| style=| on\w+=", sent.replace(r"\\u0027y\\\"z", "")
        )
        assert str(host.folder) not in sent and "site-packages" not in sent
    assert any(word + "&lt;x" in "".join(anna.frames) for word in WORDS)


def italian(sentence):
    set_language("it")
    return _(sentence)


async def test_guests_of_two_languages_never_get_each_others(host):
    anna = await host.guest("Anna", Accept_Language="en-GB")
    bea = await host.guest("Bea", Accept_Language="de, it;q=0.9")
    for page in (anna, bea):
        await page.do("join", "NOSUCH")
        await page.until(lambda page=page: 'class="toast"' in page.html)
    await anna.do("create", "T")
    await bea.until(lambda: ["table", "T", "join"] in bea.offers())
    await bea.do("table", "T", "join")
    for _move in range(4):
        await anna.is_at("match")
        await next_move(host, [anna, bea])
    for sentence in ("YOUR TURN", "Quick play", "No table has that code. Ask its host again."):
        english, theirs = "".join(anna.frames), "".join(bea.frames)
        other = re.split("'", italian(sentence))[0]
        assert sentence in english and other not in english
        assert other in theirs and sentence not in theirs
    await anna.do("set", "settings", "language", 2)
    await bea.do("set", "settings", "language", 1)
    assert 'lang="it"' in anna.regions["facts"] and 'lang="en"' in bea.regions["facts"]
    await bea.do("set", "settings", "language", 0)
    assert 'lang="it"' in bea.regions["facts"]
