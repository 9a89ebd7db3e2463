"""Sets up any position of NOP. Cards are spelled by their icons, such as "OS" or "O**"."""

from typing import NamedTuple

import pytest

from nopcore.errors import IllegalMove
from nopcore.games.deck import Deck
from nopcore.games.nop import moves
from nopcore.games.nop.cards import LETTERS
from nopcore.games.nop.game import Nop
from nopcore.games.nop.view import Board, Hand, Phase, Project, State

ICONS = {letter: str(icon) for icon, letter in LETTERS.items()}
ME, RIVAL, THIRD = range(3)


class project(NamedTuple):
    """A Project in play. `needs` is its open slots, and `holds` the components on it."""

    needs: str
    holds: str = ""
    problem: str = ""
    """Either "blocks" or "fills", if it has a Problem."""
    points: int = 1
    blocked_turns: int = 0


def blocked(needs, **rest):
    return project(needs, problem="blocks", **rest)


def seat(*projects, hand="", reserve="OO SS", score=0):
    return projects, hand, reserve, score


def refused(words):
    return pytest.raises(IllegalMove, match=words)


class NopPosition:
    """It is the turn of `ME`. Piles are given from the top; a lone seat gets a rival."""

    def __init__(
        self,
        *seats,
        pile="C " * 20,
        project_pile="CC " * 6,
        discards="",
        claimed="",
        round=1,
        first=ME,
        **options,
    ):
        seats = seats if len(seats) > 1 else (*seats, seat(project("OSC")))
        self._rows = []
        hands = tuple(
            Hand(self._cards(hand), self._cards(reserve, "project"))
            for _, hand, reserve, _ in seats
        )
        pile, project_pile = self._cards(pile)[::-1], self._cards(project_pile, "project")[::-1]
        board = Board(
            Phase.PLAY,
            first=first,
            turn=ME,
            round=round,
            scores=tuple(score for *_, score in seats),
            projects=tuple(tuple(map(self._in_play, projects)) for projects, *_ in seats),
            opened_extra=(False,) * len(seats),
            hand_sizes=tuple(len(hand.cards) for hand in hands),
            reserve_sizes=tuple(len(hand.reserve) for hand in hands),
            pile_size=len(pile),
            project_pile_size=len(project_pile),
            discards=self._cards(discards),
            claimed=self._cards(claimed, "project"),
        )
        values = {name.replace("_", "-"): value for name, value in options.items()}
        self.game = Nop(Deck("nop", "test", tuple(self._rows)), values, len(seats))
        self.state = State(board, hands, pile, project_pile, bytes(32), draws=3)
        self.events = []

    def _card(self, letters, kind="production", points=1):
        icons = [ICONS[letter] for letter in letters]
        self._rows.append({"type": kind, "name": letters, "icons": icons, "points": points})
        return len(self._rows) - 1

    def _cards(self, spelled, kind="production"):
        return tuple(self._card(letters, kind) for letters in spelled.split())

    def _in_play(self, given):
        return Project(
            self._card(given.needs + "P" * (given.problem == "fills"), "project", given.points),
            given.needs,
            self._cards(given.holds),
            self._card("P") if given.problem else None,
            given.problem == "blocks",
            given.blocked_turns,
        )

    # Looking

    @property
    def board(self):
        return self.game.public(self.state)

    @property
    def to_act(self):
        return self.game.to_act(self.board)

    @property
    def legal(self):
        mover = self.to_act[0]
        return self.game.legal(self.board, self.state.hands[mover], mover)

    def spell(self, cards):
        return " ".join(self.game.faces[card].name for card in cards)

    def hand(self, who=ME):
        return self.spell(self.state.hands[who].cards)

    def reserve(self, who=ME):
        return self.spell(self.state.hands[who].reserve)

    def needs(self, who=ME):
        return [project.needs for project in self.board.projects[who]]

    def project(self, who=ME, place=0):
        return self.board.projects[who][place]

    def discards(self):
        return sorted(self.spell(self.board.discards).split())

    def seen(self, kind):
        """The last move's events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]

    # Moving, as whoever is to act

    def move(self, move, by=None):
        mover = self.to_act[0] if by is None else by
        listed = move in self.game.legal(self.board, self.state.hands[mover], mover)
        try:
            self.state, self.events = self.game.apply(self.state, mover, move)
        except IllegalMove:
            assert not listed
            raise
        assert listed
        return self

    def passes(self, times=1):
        for _ in range(times):
            self.move(moves.Pass())
        return self

    def add(self, icons, on=ME, place=0):
        return self.move(moves.AddComponent(self._held(icons), self.project(on, place).card))

    def trouble(self, on, place=0, icons="P"):
        return self.move(moves.CauseProblem(self._held(icons), self.project(on, place).card))

    def solve(self, icons, on=ME, place=0, onto=None):
        home = None if onto is None else self.project(self.to_act[0], onto).card
        return self.move(moves.SolveProblem(self._held(icons), self.project(on, place).card, home))

    def choose(self, slots):
        return self.move(moves.ChooseProject(self._held(slots, "reserve")))

    def open(self, slots):
        return self.move(moves.OpenProject(self._held(slots, "reserve")))

    def _held(self, letters, zone="cards"):
        cards = getattr(self.state.hands[self.to_act[0]], zone)
        return next(card for card in cards if self.game.faces[card].name == letters)
