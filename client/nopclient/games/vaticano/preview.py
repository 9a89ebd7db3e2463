"""What an attack would do, and a good way to arm, worked out from what is in sight."""

from fractions import Fraction
from random import Random, SystemRandom

from msgspec.structs import replace

from nopclient.connection.view import MatchView
from nopclient.games.vaticano.names import names_of
from nopcore.games.interface import Sight, put
from nopcore.games.vaticano.ai.odds import chance_to_fall
from nopcore.games.vaticano.moves import Arm, Attack
from nopcore.games.vaticano.view import Task


def sensible_arming(view: MatchView) -> Arm:
    """A good way to arm, drawn by lot from those that are equally good.

    Against a person the lot is secret, so that they cannot work it out too. Against a bot it is
    seeded, so that the same keys give the same match, as they should in a daily deal.
    """
    sight = view.sight
    rng = Random(view.answered[sight.seat]) if view.seats[1 - sight.seat].bot else SystemRandom()
    arming = replace(sight.public, tasks=put(sight.public.tasks, sight.seat, Task.ARM))
    move: Arm = view.game.advise(Sight(sight.seat, arming, sight.private, ()), rng)
    return move


def kind_of(view: MatchView, attacker: int, with_card: bool) -> str:
    """The kind of attack that one of the player's characters would make."""
    sight = view.sight
    rules = names_of(view.game).rules
    return rules.attack_of(sight.public, sight.private, sight.seat, attacker, with_card)


def odds(view: MatchView, attack: Attack) -> Fraction:
    return chance_to_fall(names_of(view.game).rules, view.sight, attack)
