"""Vaticano's tutorial: the first attacks of a fixed deal, then the rest of that game."""

from nopclient.connection.view import MatchView
from nopclient.games.lesson import LEARNER, Ask, CoachMove, Lesson, PlayOn, Tell, Wanted
from nopclient.games.vaticano.names import names_of
from nopclient.games.vaticano.preview import odds
from nopcore.decks.builtin import builtin_deck
from nopcore.games.vaticano.game import Vaticano
from nopcore.games.vaticano.moves import Arm, Attack
from nopcore.games.vaticano.view import Task
from nopcore.match import Match
from nopcore.text import N_

_SEED = bytes([14]) * 32
_COACH_DEFENCES = ["Net", "Vest", "Vest", "Net", "Cloak"]
"""From the left. The lesson's attacks turn on these, however the learner arms."""


def _start() -> Match:
    return Match(Vaticano(builtin_deck(Vaticano.name), {"side": "guards"}, 2), _SEED)


def _as_scripted(view: MatchView, move: Arm) -> bool:
    faces = names_of(view.game).rules.faces
    return [faces[card].defence for card in move.cards] == _COACH_DEFENCES


def _attack(attacker: str, kind: str, target: str) -> Wanted:
    def wanted(view: MatchView, move: Attack) -> bool:
        rules, sight = names_of(view.game).rules, view.sight
        own, enemy = sight.public.teams[sight.seat], sight.public.teams[1 - sight.seat]
        return (attacker, kind, target) == (
            rules.faces[own[move.attacker].card].name,
            rules.attack_of(sight.public, sight.private, sight.seat, move.attacker, move.with_card),
            rules.faces[enemy[move.target].card].name,
        )

    return wanted


LESSON = Lesson(
    _start,
    [
        Tell(
            N_(
                "You lead the five Guards at the bottom. The five Shadows at the top have come for"
                " St Peter's Treasure. Put them all out before they do the same to you."
            ),
            aloud=N_(
                "You lead five Guards. Five Shadows have come for St Peter's Treasure. Put them"
                " all out before they do the same to you."
            ),
        ),
        Tell(
            N_(
                "Each character has an attack (†) and a defence (◇). The Legend says what stops"
                " what: a Chain stops a Sword, so Albert's Sword cannot hurt Moth."
            ),
            aloud=N_(
                "Each character has an attack, and a defence that stops one kind of attack. Moth"
                " has a Chain, which stops a Sword, so Albert's Sword cannot hurt Moth."
            ),
        ),
        Ask(
            N_(
                "Each Guard also hides a weapon card: a second attack and a second defence. They"
                " lie well already, so arm your team as it is."
            ),
            cue="how-to-arm",
        ),
        CoachMove(_as_scripted),
        Ask(
            N_(
                "The lot says you go first. Under each enemy are your odds. Attack Owl with"
                " Albert's Sword."
            ),
            _attack("Albert", "Sword", "Owl"),
            cue="how-to-attack",
            aloud=N_(
                "The lot says you go first. Choose Albert with his Sword, and you hear your odds"
                " against each enemy. Attack Owl."
            ),
        ),
        Tell(
            N_(
                "Owl's card was turned up: no Chain, so Owl fell. Albert's card is face up too,"
                " and he is turned (↷): each character attacks once in a round."
            ),
            aloud=N_(
                "Owl's card was turned up: no Chain, so Owl fell. Albert's card is face up too,"
                " and he must now wait: each character attacks once in a round."
            ),
        ),
        CoachMove(_attack("Moth", "Rope", "Linus")),
        Tell(
            N_(
                "Now Moth attacked Linus with a Rope, and Linus's Sword stopped it. Both of a"
                " character's defences always count: you never have to choose."
            )
        ),
        Ask(
            N_("Your turn again. Pick Martin, and attack Spider with his Pistol."),
            _attack("Martin", "Pistol", "Spider"),
            cue="how-to-wield",
        ),
        Tell(
            N_(
                "Spider was hiding a Vest! A face-down card is always a gamble. But now it stays"
                " face up for the rest of the round."
            )
        ),
        CoachMove(_attack("Ash", "Club", "Albert")),
        Ask(
            N_(
                "Ash failed, and showed a card too. Face-up cards leave no doubt: find an attack"
                " for which an enemy says “will fall”, and make it."
            ),
            lambda view, move: odds(view, move) == 1,
            aloud=N_(
                "Ash failed, and showed a card too. Face-up cards leave no doubt: choose an"
                " attacker, and then an enemy who “will fall”."
            ),
        ),
        PlayOn(
            N_(
                "Well done. Finish the round yourself: it ends when a side has nobody left to"
                " attack with."
            ),
            lambda view: view.public.tasks[LEARNER] is Task.EXCHANGE,
            cue="how-to-hint",
        ),
        Ask(
            N_(
                "A new round: the survivors hand back their cards. The enemy has seen some of"
                " them, so exchange one."
            ),
            lambda view, move: bool(move.cards),
            cue="how-to-exchange",
        ),
        PlayOn(
            N_("Arm your Guards again, in secret, and fight on until one side has nobody left."),
            lambda view: any(view.public.wins),
        ),
        Tell(
            N_(
                "The winner of a game takes the Treasure, and two games win the match. That is all"
                " of Vaticano: you are ready for a real table."
            )
        ),
    ],
)
