"""Matches of Vaticano, stopped at the moments that the tests look at."""

from nopcore.games.deck import Deck
from nopcore.games.vaticano.moves import Attacked
from nopcore.games.vaticano.view import Task
from tests.nopclient.tui import local_match


def deal(seed=0, deck=None, **options):
    return local_match.deal(2, seed, {"side": "guards", **options}, deck, "vaticano")


def duel(attacks=0, **arguments):
    """Seat 0 is due to attack, after at least so many attacks."""

    def reached(match):
        made = sum(isinstance(event, Attacked) for event in match.events)
        return made >= attacks and match.public.tasks[0] is Task.ATTACK

    return local_match.play_until(deal(**arguments), reached, "random")


def exchange(**arguments):
    match = deal(**arguments)
    return local_match.play_until(match, lambda _: match.public.tasks[0] is Task.EXCHANGE, "random")


def game_won(**arguments):
    return local_match.play_until(deal(**arguments), lambda match: any(match.public.wins))


def armoury(kinds=9, word="{}"):
    """A deck with many kinds of weapon, and weapon cards that lack a half."""
    rows = []
    for side, other in (("guards", "shadows"), ("shadows", "guards")):
        for n in range(kinds):
            attack, defence = word.format(f"{side[0]}-hit{n}"), word.format(f"{side[0]}-ward{n}")
            card = {"side": side, "name": word.format(f"{side[0]}-card{n}")}
            half = {"defence": defence} if n % 2 else {"attack": attack}
            rows += [
                {"type": "character", **card, "attack": attack, "defence": defence, "copies": 2},
                {"type": "weapon", **card, **half, "copies": 2},
                {"type": "legend", "attack": word.format(f"{other[0]}-hit{n}"), "defence": defence},
            ]
    return Deck("vaticano", "armoury", tuple(rows))
