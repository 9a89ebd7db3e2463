"""NOP as numbers. Seats are counted clockwise from the one that observes."""

from collections.abc import Iterable

from nopcore.games.encoding import Encoding, counts, numbered
from nopcore.games.interface import Card
from nopcore.games.nop import moves
from nopcore.games.nop.ai.heuristic import NopSight
from nopcore.games.nop.cards import LETTERS, POWER_UP
from nopcore.games.nop.rules import Rules, to_act
from nopcore.games.nop.view import Phase, Project

PLACES = 2
"""The most Projects that a seat can have in play."""
SECOND_PROJECT_PLACES = 6
"""With that option there is no most. Younger Projects are neither observed nor played on."""
_NO_PROJECT = [0] * (5 + len(LETTERS))


class NopEncoding(Encoding):
    """Cards with the same icons and points count as one kind."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self._rules, self._seats = rules, seats
        self._places = places = SECOND_PROJECT_PLACES if rules.second_project else PLACES
        self._production = numbered(rules.icons[card] for card in rules.production)
        self._power_ups = numbered(icons for icons in self._production if POWER_UP in icons)
        self._projects = numbered(map(self._project_kind, rules.projects))
        self._first_add = 1 + len(self._projects)
        self._first_problem = self._first_add + len(self._production) * places
        self._first_solve = self._first_problem + seats * places
        self.actions = self._first_solve + len(self._power_ups) * seats * places * places

    def action(self, sight: NopSight, move: moves.Move) -> int | None:
        if isinstance(move, moves.Pass):
            return 0
        if isinstance(move, moves.ChooseProject | moves.OpenProject):
            return 1 + self._projects[self._project_kind(move.card)]
        places, icons = self._places, self._rules.icons[move.card]
        owner, place, _ = sight.public.locate(move.project)
        onto = move.onto if isinstance(move, moves.SolveProblem) else None
        home = 0 if onto is None else sight.public.locate(onto)[1]
        if max(place, home) >= places:
            return None
        target = (owner - sight.seat) % self._seats * places + place
        if isinstance(move, moves.AddComponent):
            return self._first_add + self._production[icons] * places + place
        if isinstance(move, moves.CauseProblem):
            return self._first_problem + target
        solving = self._power_ups[icons] * self._seats * places + target
        return self._first_solve + solving * places + home

    def observe(self, sight: NopSight) -> dict[str, list[int]]:
        board, hand = sight.public, sight.private
        seats = [(sight.seat + step) % self._seats for step in range(self._seats)]
        in_play = [project for projects in board.projects for project in projects]
        return {
            "phase": counts(numbered(Phase), [board.phase]),
            "round": [board.round],
            "piles": [board.pile_size, board.project_pile_size],
            "hand": self._count_production(hand.cards),
            "reserve": self._count_projects(hand.reserve),
            "chosen": self._count_projects([] if hand.chosen is None else [hand.chosen]),
            "discards": self._count_production(board.discards),
            "components": self._count_production(c for p in in_play for c in p.components),
            "claimed": self._count_projects(board.claimed),
            "seats": [
                number
                for seat in seats
                for number in (
                    board.scores[seat],
                    board.hand_sizes[seat],
                    board.reserve_sizes[seat],
                    board.opened_extra[seat],
                    seat == board.first,
                    seat == board.turn,
                    seat in to_act(board),
                )
            ],
            "projects": [n for seat in seats for n in self._projects_of(board.projects[seat])],
        }

    def _projects_of(self, projects: tuple[Project, ...]) -> list[int]:
        numbers: list[int] = []
        for project in projects[: self._places]:
            numbers += [1, self._rules.points[project.card]]
            numbers += map(project.needs.count, LETTERS.values())
            numbers += [project.problem is not None, project.blocked, project.blocked_turns]
        return numbers + _NO_PROJECT * (self._places - len(projects))

    def _project_kind(self, card: Card) -> tuple[str, int]:
        return self._rules.icons[card], self._rules.points[card]

    def _count_production(self, cards: Iterable[Card]) -> list[int]:
        return counts(self._production, (self._rules.icons[card] for card in cards))

    def _count_projects(self, cards: Iterable[Card]) -> list[int]:
        return counts(self._projects, map(self._project_kind, cards))
