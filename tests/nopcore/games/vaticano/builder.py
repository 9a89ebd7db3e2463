"""Sets up any position of Vaticano. A weapon card is spelled "attack/defence"."""

import pytest

from nopcore.decks.builtin import builtin_deck
from nopcore.errors import IllegalMove
from nopcore.games.deck import Deck
from nopcore.games.vaticano import moves
from nopcore.games.vaticano.game import Vaticano
from nopcore.games.vaticano.view import Board, Fighter, Hand, State, Task
from nopcore.match import Match

GUARDS, SHADOWS = range(2)
HALVES = (
    {"type": "weapon", "side": "guards", "name": "Pistol alone", "attack": "Pistol"},
    {"type": "weapon", "side": "guards", "name": "Helmet alone", "defence": "Helmet"},
)


def dealt(seed=0, **options):
    return Match(Vaticano(builtin_deck("vaticano"), options, 2), bytes([seed]) * 32)


def refused(words):
    return pytest.raises(IllegalMove, match=words)


class VaticanoPosition:
    """Each side maps its standing characters to their cards. The Guards are to attack."""

    def __init__(self, guards, shadows, wins=(0, 0), treasure=GUARDS, stalemate_rule=True):
        deck = Deck("vaticano", "test", builtin_deck("vaticano").cards + HALVES)
        self.game = Vaticano(deck, {"stalemate-rule": stalemate_rule}, 2)
        faces = list(enumerate(self.game.faces))
        self.cards = {
            f"{face.attack}/{face.defence}" if face.type == "weapon" else face.name: card
            for card, face in faces
        }
        teams, hands, piles = [], [], []
        for side, team in (("guards", guards), ("shadows", shadows)):
            armed = tuple(self.cards[weapon] for weapon in team.values())
            weapons = [card for card, face in faces if (face.type, face.side) == ("weapon", side)]
            teams.append(tuple(Fighter(self.cards[name]) for name in team))
            hands.append(Hand(armed=armed))
            piles.append(tuple(card for card in weapons if card not in armed))
        tasks = (Task.ATTACK, Task.WAIT)
        board = Board(GUARDS, treasure, wins, game=1, round=1, tasks=tasks, teams=tuple(teams))
        self.state = State(board, tuple(hands), tuple(piles), bytes(32), draws=9)
        self.events = []

    @property
    def board(self):
        return self.game.public(self.state)

    @property
    def to_act(self):
        return self.game.to_act(self.board)

    def legal(self, seat):
        return self.game.legal(self.board, self.state.hands[seat], seat)

    def find(self, name):
        return next(
            (seat, place)
            for seat, team in enumerate(self.board.teams)
            for place, fighter in enumerate(team)
            if fighter.card == self.cards[name]
        )

    def __getitem__(self, name):
        seat, place = self.find(name)
        return self.board.teams[seat][place]

    def move(self, seat, move):
        listed = move in self.legal(seat)
        try:
            self.state, self.events = self.game.apply(self.state, seat, move)
        except IllegalMove:
            assert not listed
            raise
        assert listed
        return self

    def attack(self, attacker, target, with_card=False):
        seat, place = self.find(attacker)
        return self.move(seat, moves.Attack(place, self.find(target)[1], with_card))

    def exchange(self, seat, *weapons):
        return self.move(seat, moves.Exchange(tuple(self.cards[weapon] for weapon in weapons)))

    def arm(self, seat, *weapons):
        """With no weapons named, in the order that they are held."""
        cards = tuple(self.cards[weapon] for weapon in weapons) or self.state.hands[seat].cards
        return self.move(seat, moves.Arm(cards))

    def rearm(self):
        return self.exchange(GUARDS).exchange(SHADOWS).arm(GUARDS).arm(SHADOWS)

    def fight_a_round(self):
        """Each side in turn makes the first attack on its list."""
        while Task.ATTACK in self.board.tasks:
            self.move(self.to_act[0], self.legal(self.to_act[0])[0])
        return self
