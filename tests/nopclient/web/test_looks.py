"""How the page looks and sounds: it fits, it can be touched, and a screen reader can use it."""

import pytest
from axe_playwright_python.async_playwright import Axe

from nopclient.connection.events import Changed
from nopclient.connection.view import MatchView
from nopclient.web.art import STATIC
from nopclient.web.games import game_module, vaticano
from nopcore.games import GAMES
from nopcore.games.nop.moves import Pass
from nopcore.protocol.replies import Chat, SeatInfo
from tests.nopclient.tui.local_match import deal
from tests.nopclient.tui.nop.scenes import scene
from tests.nopclient.tui.nop.test_table import tiny_deck
from tests.nopclient.tui.vaticano.deals import armoury
from tests.nopclient.web.browser import LAPTOP, SIDEWAYS, SMALL_PHONE, needs_chromium
from tests.nopclient.web.scenes import BIG_SCREENS, DIALOGS, ROOMS, TABLES, lesson
from tests.nopclient.web.staged import stages

TELEVISION = (1920, 1080)
AXE = """async (options) => (await axe.run(document, {...options, resultTypes: ["violations"]}))
  .violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""
# Rows of cards may scroll, and so may a room's or a dialog's text, downwards.
MISFITS = """() => {
  const find = (fault, selector, isFaulty) => [...document.querySelectorAll(selector)]
    .filter((e) => e.checkVisibility() && isFaulty(e))
    .map((e) => `${fault}: ${e.localName}#${e.id}.${e.className}`);
  const fixed = `html, body, #app, main, .board, .controls, .foot, .television, dialog,
    #match .rivals`;
  const targets = "button, .button, input, select";
  const offer = document.querySelector(".offer")?.getBoundingClientRect();
  const underOffer = (e) => {
    const { left, right, top, bottom } = e.getBoundingClientRect();
    const across = offer && left + 1 < offer.right && offer.left + 1 < right;
    return across && top + 1 < offer.bottom && offer.top + 1 < bottom;
  };
  return [
    ...find("under the offer", "header, .board, .middle, .controls", underOffer),
    ...find("too wide", `${fixed}, .room, .body, #lines`, (e) => e.scrollWidth > e.clientWidth + 1),
    ...find("too tall", fixed, (e) => e.scrollHeight > e.clientHeight + 4),
    ...find("too small", targets, (e) => Math.min(e.offsetWidth, e.offsetHeight) < 44),
  ];
}"""
LISTEN = """() => {
  window.heard = [];
  new MutationObserver((changes) => {
    const added = changes.flatMap(({ addedNodes }) => [...addedNodes]);
    heard.push(...added.map((node) => node.textContent.trim()));
  }).observe(document.getElementById("news"), { childList: true, subtree: true });
}"""


@needs_chromium
@pytest.mark.parametrize(
    "scenes", [TABLES, ROOMS, DIALOGS, BIG_SCREENS], ids=["tables", "rooms", "dialogs", "big"]
)
async def test_every_screen_fits_and_axe_finds_nothing_serious_in_light_or_dark(tmp_path, scenes):
    """In Italian, whose words are the longer."""
    faults, big = {}, scenes is BIG_SCREENS
    async with stages(tmp_path) as (phone, television):
        stage = television if big else phone
        await stage.page.evaluate(Axe().axe_script)
        for name, shown in scenes.items():
            await stage.show(shown, "it")
            for size in [TELEVISION] if big else [LAPTOP, SIDEWAYS, SMALL_PHONE]:
                await stage.resize(size)
                faults[name, size] = await stage.page.evaluate(MISFITS)
            for theme, rules in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
                await stage.light(theme)
                faults[name, theme] = await stage.page.evaluate(AXE, rules)
        assert stage.device.errors == []
    assert {where: found for where, found in faults.items() if found} == {}


@needs_chromium
async def test_a_screen_reader_is_told_each_line_once_even_if_its_words_repeat(tmp_path):
    match = scene(["Camera"], ["Western"], ["Unboxing"])
    seats = (SeatInfo("Anna"), SeatInfo("Bruno"))

    def follow(guest, events=()):
        guest.visit.hear(Changed(1, MatchView.of(match, "Friday", seats, 0), events))

    async with stages(tmp_path) as (phone, _television):
        await phone.show(follow)
        await phone.page.evaluate(LISTEN)
        for seat in (0, 1) * 4:
            follow(phone.guest, match.play(seat, Pass()))
            await phone.drawn()
        phone.guest.visit.hear(Chat("Bruno", "Your move", at_table=True))
        await phone.drawn()
        heard = [words for words in await phone.page.evaluate("heard") if words]
        assert heard == ["You passed.", "Bruno passed."] * 4 + ["Bruno: Your move"]
        assert await phone.page.locator("#news").get_attribute("aria-live") == "polite"
        assert "YOUR TURN" in await phone.page.locator("#prompt").get_by_role("status").inner_text()


@needs_chromium
async def test_the_lesson_names_no_sign_that_only_the_terminal_draws(tmp_path):
    async with stages(tmp_path) as (phone, _television):
        await phone.show(lesson("vaticano", 1))
        await phone.device.sees("an attack (above, on red) and a defence (below, on blue)")


def pictures_of(game, deck=None):
    """The names of the cards that show each picture."""
    seats = (SeatInfo("Anna"), SeatInfo("Bruno"))
    view, names = MatchView.of(deal(game=game, deck=deck), "Friday", seats, 0), {}
    for card, face in enumerate(getattr(view.game, "rules", view.game).faces):
        # A weapon card shows the pictures of its attack and its defence.
        if face.type != "weapon":
            names.setdefault(game_module(game).art(view, card), set()).add(face.name)
    return names


def drawing(address):
    return (STATIC.parent / address).read_text()


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_card_has_a_picture_of_its_own(game):
    pictures = pictures_of(game)
    assert all(len(names) == 1 and "/kind-" not in at for at, names in pictures.items())
    assert len(set(map(drawing, pictures))) == len(pictures) >= 20


def test_every_built_in_weapon_has_a_picture_of_its_own():
    rules = deal(game="vaticano").game
    kinds = {kind for face in rules.faces for kind in (face.attack, face.defence) if kind}
    pictures = {vaticano.weapon_art(kind, "attack") for kind in kinds}
    assert len(set(map(drawing, pictures))) == len(kinds)
    assert not any("/kind-" in address for address in pictures)


def test_a_custom_card_has_the_picture_of_its_kind():
    weapons = [vaticano.weapon_art("Trebuchet", use) for use in ("attack", "defence")]
    pictures = [*pictures_of("nop", tiny_deck()), *pictures_of("vaticano", armoury()), *weapons]
    assert all(map(drawing, pictures))
    assert {address.partition("/kind-")[2].removesuffix(".svg") for address in pictures} == {
        *("project", "object", "problem", "power-up"),
        *("guards", "shadows", "attack", "defence"),
    }
