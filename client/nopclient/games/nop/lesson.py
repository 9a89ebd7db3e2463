"""A first match of NOP, with stacked cards, which teaches one thing a turn."""

from msgspec.structs import replace

from nopclient.connection.view import MatchView
from nopclient.games.lesson import Ask, CoachMove, Lesson, Tell, Wanted
from nopclient.games.nop.names import rules_of
from nopcore.decks.builtin import builtin_deck
from nopcore.games.interface import Card
from nopcore.games.nop import moves
from nopcore.games.nop.game import Nop
from nopcore.games.nop.view import Hand
from nopcore.match import Match
from nopcore.text import N_

_HANDS = (
    (("Camera", "Diva", "Flat Battery"), ("Space Opera", "Unboxing", "Horror Short")),
    (("Noisy Neighbour", "Sock Puppet", "Golden Hour"), ("Cat Advert", "Western", "Musical")),
)
_DRAWS = (
    *("Strong Coffee", "Tripod"),
    *("Stunt Double", "Boom Mic"),
    *("Lost Footage", "Grandma", "Eager Extra"),
    *("Rainy Day", "Car Chase"),
    *("Villain", "First Kiss"),
    "Rubber Chicken",
)


def _start() -> Match:
    game = Nop(builtin_deck(Nop.name), {"target": 3}, seats=2)
    left = list(range(len(game.faces)))

    def take(names: tuple[str, ...]) -> tuple[Card, ...]:
        cards = tuple(next(c for c in left if game.faces[c].name == name) for name in names)
        left[:] = [card for card in left if card not in cards]
        return cards

    hands = tuple(Hand(take(cards), take(reserve)) for cards, reserve in _HANDS)
    draws = take(_DRAWS)
    match = Match(game, bytes(32))
    match.events = [moves.Dealt(first=0)]
    match.state = replace(
        match.state,
        board=replace(match.public, first=0, turn=0),
        hands=hands,
        pile=tuple(card for card in left if card in game.rules.production) + draws[::-1],
        project_pile=tuple(card for card in left if card in game.rules.projects),
    )
    return match


def _move(kind: type[moves.Move], card: str = "", on: str = "") -> Wanted:
    def wanted(view: MatchView, move: moves.Move) -> bool:
        faces = rules_of(view).faces
        named = {"card": card, "project": on}
        return isinstance(move, kind) and all(
            faces[getattr(move, field)].name == name for field, name in named.items() if name
        )

    return wanted


LESSON = Lesson(
    _start,
    (
        CoachMove(_move(moves.ChooseProject, "Cat Advert")),
        Tell(
            N_(
                "You are a film director. Finish video Projects to score their points. A real"
                " match goes to 10; this one goes to 3."
            )
        ),
        Ask(
            N_("Each Project shows its points and the slots to fill. Start small, with Unboxing."),
            _move(moves.ChooseProject, "Unboxing"),
            cue="how-to-pick",
        ),
        Ask(
            N_(
                "On your turn you play one card, then draw one. Unboxing has an Object slot ■,"
                " and Camera is an Object. Play it."
            ),
            _move(moves.AddComponent, "Camera"),
        ),
        CoachMove(_move(moves.CauseProblem, on="Unboxing")),
        Ask(
            N_(
                "Ouch! A Problem blocks your Project, but it still takes cards. A star ★ takes"
                " any icon except a Problem: play Diva on it."
            ),
            _move(moves.AddComponent, "Diva"),
        ),
        CoachMove(_move(moves.AddComponent, "Sock Puppet")),
        Ask(
            N_(
                "Every slot is full, but a blocked Project cannot score. A Power Up + solves a"
                " Problem: play Strong Coffee."
            ),
            _move(moves.SolveProblem),
        ),
        Ask(
            N_("Your first point! Now start another Project from your reserve: pick Horror Short."),
            _move(moves.ChooseProject, "Horror Short"),
        ),
        Ask(
            N_(
                "After a claim you play again. Coach needs just one more card, so get your own"
                " back: play a Problem on Cat Advert."
            ),
            _move(moves.CauseProblem, on="Cat Advert"),
            cue="how-to-aim",
        ),
        CoachMove(_move(moves.AddComponent, "Golden Hour")),
        Ask(
            N_("Coach is stuck. A card with two icons fills two slots at once: play Stunt Double."),
            _move(moves.AddComponent, "Stunt Double"),
        ),
        CoachMove(_move(moves.Pass)),
        Ask(
            N_(
                "Horror Short has a Problem slot (!), so it needs a disaster. There a Problem"
                " blocks nothing: play yours on your own Project."
            ),
            _move(moves.CauseProblem, on="Horror Short"),
        ),
        CoachMove(_move(moves.Pass)),
        Ask(
            N_(
                "You need an Object, and have none. Cards that fit nowhere are dimmed. Pass:"
                " you still draw a card."
            ),
            _move(moves.Pass),
            cue="how-to-pass",
            aloud=N_("You need an Object, and have none. Pass: you still draw a card."),
        ),
        CoachMove(_move(moves.Pass)),
        Ask(
            N_("Whenever you are unsure, a hint shows a good move. Try one, and finish the film."),
            _move(moves.AddComponent),
            cue="how-to-hint",
        ),
        Tell(
            N_(
                "You won! One last thing: with six cards in hand you may open a second Project,"
                " once a match."
            ),
            cue="how-to-open",
        ),
    ),
)
