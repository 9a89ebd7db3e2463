"""What Vaticano's cards, weapons and sides are called in the player's language."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from nopclient.i18n import _, language
from nopcore.games.interface import AnyGame, Card
from nopcore.games.vaticano.cards import Side
from nopcore.games.vaticano.game import Vaticano
from nopcore.games.vaticano.rules import Rules
from nopcore.games.vaticano.view import Board


class Names:
    """The names of a deck's cards, attacks and defences in one language.

    A *kind* is an attack or a defence as the deck's English columns spell it.
    """

    def __init__(self, rules: Rules, italian: bool) -> None:
        self.rules = rules
        self._italian = italian
        rows = (*rules.faces, *rules.legend) if italian else ()
        self._attacks = {row.attack: row.attack_it for row in rows if row.attack_it}
        self._defences = {row.defence: row.defence_it for row in rows if row.defence_it}

    def card(self, card: Card) -> str:
        face = self.rules.faces[card]
        halves = filter(None, (self.attack_of(card), self.defence_of(card)))
        return (self._italian and face.name_it) or face.name or " / ".join(halves)

    def fighter(self, board: Board, seat: int, place: int) -> str:
        """A character's name, with its place if a team-mate has the same one."""
        team = [self.card(fighter.card) for fighter in board.teams[seat]]
        return team[place] if team.count(team[place]) == 1 else f"{team[place]} ({place + 1})"

    def attack(self, kind: str) -> str:
        return self._attacks.get(kind, kind)

    def defence(self, kind: str) -> str:
        return self._defences.get(kind, kind)

    def attack_of(self, card: Card) -> str:
        return self.attack(self.rules.faces[card].attack)

    def defence_of(self, card: Card) -> str:
        return self.defence(self.rules.faces[card].defence)

    def strikes(self, *cards: Card) -> list[str]:
        """The attacks that these cards offer."""
        return _distinct(map(self.attack_of, cards))

    def stopped_by(self, *cards: Card) -> list[str]:
        """The attacks that these cards' defences stop."""
        defences = [self.rules.faces[card].defence for card in cards]
        legend = self.rules.legend
        return _distinct(self.attack(r.attack) for d in defences for r in legend if r.defence == d)

    def stoppers(self, attack: str) -> list[str]:
        """The defences that stop this kind of attack."""
        return _distinct(self.defence(r.defence) for r in self.rules.legend if r.attack == attack)

    def about_attack(self, card: Card) -> str:
        stoppers = self.stoppers(self.rules.faces[card].attack)
        return _("stopped by {defences}", defences=listed(stoppers))

    def about_defence(self, card: Card) -> str:
        return _("stops {attacks}", attacks=listed(self.stopped_by(card)))

    def arsenal(self, side: Side) -> list[str]:
        """The kinds of attack on a side's cards, in the Legend's order."""
        rules = self.rules
        held = _distinct(
            rules.faces[c].attack for c in rules.characters[side] + rules.weapons[side]
        )
        return _distinct([*(row.attack for row in rules.legend if row.attack in held), *held])


def names_of(game: AnyGame) -> Names:
    assert isinstance(game, Vaticano)
    return _names(game.rules, language() == "it")


_names = lru_cache(maxsize=4)(Names)


def side_name(side: Side) -> str:
    return _("Guards") if side == "guards" else _("Shadows")


def listed(words: Iterable[str]) -> str:
    return ", ".join(words) or _("nothing")


def odds_figure(chance: Fraction) -> str:
    """An uncertain chance, which is never rounded to a certain one."""
    return f"{min(max(round(100 * chance), 1), 99)}%"


def _distinct(words: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, words)))
