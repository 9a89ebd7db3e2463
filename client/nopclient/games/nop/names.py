"""What NOP's cards and icons are called, in the player's language."""

from typing import NamedTuple

from nopclient.connection.view import MatchView
from nopclient.i18n import _, language, ngettext
from nopcore.games.interface import Card
from nopcore.games.nop.cards import CHARACTER, OBJECT, POWER_UP, PROBLEM, SITUATION, STAR
from nopcore.games.nop.game import Nop
from nopcore.games.nop.rules import Rules
from nopcore.games.nop.view import Project
from nopcore.text import N_, clean


class Kind(NamedTuple):
    """How one of NOP's icons is shown.

    Each icon has a word, a shape and a colour, so that any one of them is enough.
    """

    word: str
    glyph: str
    colour: str


KINDS = {
    OBJECT: Kind(N_("Object"), "■", "blue"),
    SITUATION: Kind(N_("Situation"), "▲", "green"),
    CHARACTER: Kind(N_("Character"), "●", "magenta"),
    PROBLEM: Kind(N_("Problem"), "!", "red"),
    POWER_UP: Kind(N_("Power Up"), "+", "cyan"),
    STAR: Kind(N_("Star"), "★", "yellow"),
}


def rules_of(view: MatchView) -> Rules:
    assert isinstance(view.game, Nop)
    return view.game.rules


def card_name(view: MatchView, card: Card) -> str:
    face = rules_of(view).faces[card]
    return clean(face.name_it if language() == "it" and face.name_it else face.name)


def icon_words(letters: str) -> str:
    return ", ".join(_(KINDS[letter].word) for letter in letters)


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)


def play_names(view: MatchView, card: Card, project: Card, owner: int) -> dict[str, str]:
    """What a sentence on a card played on someone's Project names."""
    owner_name = view.seats[owner].name
    return {"card": card_name(view, card), "project": card_name(view, project), "owner": owner_name}


def describe_card(view: MatchView, card: Card) -> str:
    rules = rules_of(view)
    name, icons = card_name(view, card), icon_words(rules.icons[card])
    if rules.faces[card].type == "project":
        worth = points(rules.points[card])
        return _("{project} ({points}; needs {icons})", project=name, points=worth, icons=icons)
    return f"{name} ({icons})"


def describe_project(view: MatchView, project: Project) -> str:
    """A Project in play, and how it stands."""
    name, worth = card_name(view, project.card), points(rules_of(view).points[project.card])
    text = N_("{project}, for {points}, has every slot filled.")
    if project.needs:
        text = N_("{project}, for {points}, still needs: {icons}.")
    standing = _(text, project=name, points=worth, icons=icon_words(project.needs))
    if project.problem is None:
        return standing
    blocks, fills = N_("It is blocked by {problem}."), N_("{problem} fills its Problem slot.")
    trouble = _(blocks if project.blocked else fills, problem=card_name(view, project.problem))
    return f"{standing} {trouble}"


def card_use(view: MatchView, card: Card) -> str:
    """What a Production card is for."""
    icons, name = rules_of(view).icons[card], card_name(view, card)
    if icons == PROBLEM:
        return _("{card} blocks a Project, or fills a Problem slot.", card=name)
    if icons == POWER_UP:
        return _("{card} solves a Problem, or fills a Power Up slot or a star.", card=name)
    if POWER_UP in icons:
        return _("{card} solves a Problem and fills a slot, or fills two slots.", card=name)
    if len(icons) > 1:
        return _("{card} fills two slots at once: {icons}.", card=name, icons=icon_words(icons))
    return _("{card} fills one slot: {icons}, or a star.", card=name, icons=icon_words(icons))
