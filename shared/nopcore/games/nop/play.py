"""What a legal move of NOP does. Numbers are those of docs/nop.md."""

from msgspec.structs import replace

from nopcore import chance
from nopcore.games.interface import Card, Sight, put
from nopcore.games.nop import moves
from nopcore.games.nop.cards import PROBLEM, fill, second_icon
from nopcore.games.nop.moves import Event, Move
from nopcore.games.nop.rules import DEALT, RUNAWAY, Rules
from nopcore.games.nop.view import PLAY, Board, Hand, Phase, Project, State

_UNSEEN = Hand((), ())


def deal(rules: Rules, seats: int, seed: bytes) -> tuple[State, list[Event]]:
    """The lot for the first player, and three cards of each kind to everyone (5, 6)."""
    first = chance.lot(seed, 0, seats)
    projects = chance.shuffled(seed, 1, rules.projects)
    production = chance.shuffled(seed, 2, rules.production)
    dealt = DEALT * seats
    hands = tuple(
        Hand(production[start : start + DEALT], projects[start : start + DEALT])
        for start in range(0, dealt, DEALT)
    )
    board = Board(
        Phase.SETUP,
        first=first,
        turn=first,
        round=1,
        scores=(0,) * seats,
        projects=((),) * seats,
        opened_extra=(False,) * seats,
        choosing=tuple(range(seats)),
    )
    state = State(board, hands, production[dealt:], projects[dealt:], seed, draws=3)
    return count_hidden(state), [moves.Dealt(first)]


def count_hidden(state: State) -> State:
    """Publish the sizes of the hidden zones (7)."""
    board = state.board
    board.hand_sizes = tuple([len(hand.cards) for hand in state.hands])
    board.reserve_sizes = tuple([len(hand.reserve) for hand in state.hands])
    board.pile_size = len(state.pile)
    board.project_pile_size = len(state.project_pile)
    return state


def seen_by(seat: int, board: Board, hand: Hand) -> State:
    """A state with only what one seat sees: the piles and the other hands are empty."""
    return State(board, put((_UNSEEN,) * len(board.scores), seat, hand), (), (), b"", draws=0)


def foresee(
    rules: Rules, sight: Sight[Board, Hand, Event], move: Move
) -> tuple[State, list[Event]]:
    """A move made with no hidden cards dealt, as they have no part in what it claims."""
    state = seen_by(sight.seat, sight.public, sight.private)
    return Transition(rules, state, sight.seat).take(move)


def _without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


class Transition:
    """One move, worked out on a private copy of the state."""

    __slots__ = ("board", "events", "rules", "seat", "state")

    def __init__(self, rules: Rules, state: State, seat: int) -> None:
        self.rules = rules
        self.seat = seat
        self.board = replace(state.board)
        self.state = replace(state, board=self.board)
        self.events: list[Event] = []

    def take(self, move: Move) -> tuple[State, list[Event]]:
        # Each case of a `match` would take as long as a call.
        if type(move) is moves.AddComponent:
            self._add_component(move.card, move.project)
        elif type(move) is moves.Pass:
            self._pass()
        elif type(move) is moves.CauseProblem:
            self._cause_problem(move.card, move.project)
        elif type(move) is moves.SolveProblem:
            self._solve_problem(move.card, move.project, move.onto)
        elif type(move) is moves.OpenProject:
            self._open_additional(move.card)
        elif type(move) is moves.ChooseProject:
            choose = self._choose_first if self.board.phase is Phase.SETUP else self._choose_next
            choose(move.card)
        return self.state, self.events

    # The moves

    def _pass(self) -> None:
        self.events.append(moves.Passed(self.seat))
        self._draw_production(self.state.hands[self.seat].cards)
        self._end_turn()

    def _add_component(self, card: Card, target: Card) -> None:
        self.events.append(moves.Added(self.seat, card, target))
        grown = self._attach(card, self.rules.icons[card], target)
        self._after_playing(card, not grown.needs)

    def _cause_problem(self, card: Card, target: Card) -> None:
        """It fills a Problem slot (15), or else it blocks (16)."""
        owner, place, project = self.board.locate(target)
        blocks = PROBLEM not in project.needs
        needs = project.needs.replace(PROBLEM, "")
        project = replace(project, needs=needs, problem=card, blocked=blocks)
        self._update(owner, place, project)
        self.events.append(moves.Troubled(self.seat, card, target, owner, blocks))
        self._after_playing(card, not needs)

    def _solve_problem(self, card: Card, target: Card, onto: Card | None) -> None:
        """The Problem is discarded (17); a second icon stays on the table (18, 19)."""
        owner, place, project = self.board.locate(target)
        problem = project.problem
        assert problem is not None
        needs = project.needs if project.blocked else project.needs + PROBLEM
        self._update(owner, place, Project(target, needs, project.components))
        self.board.discards += (problem,)

        icon, own = second_icon(self.rules.icons[card]), self.board.projects[self.seat]
        if icon and own:
            onto = own[0].card if onto is None else onto
            self._attach(card, icon, onto)
        else:
            self.board.discards += (card,)
        self.events.append(moves.Solved(self.seat, card, target, owner, problem, onto))
        self._after_playing(card, may_claim=True)

    def _choose_first(self, card: Card) -> None:
        """The choices stay secret until the last is made (6)."""
        board, hand = self.board, self.state.hands[self.seat]
        self._hold(self.seat, Hand(hand.cards, _without(hand.reserve, card), chosen=card))
        board.choosing = _without(board.choosing, self.seat)
        if board.choosing:
            return
        board.phase = PLAY
        for seat, hand in enumerate(self.state.hands):
            assert hand.chosen is not None
            self._start(seat, hand.chosen, hand.reserve)

    def _choose_next(self, card: Card) -> None:
        self._start(self.seat, card, _without(self.state.hands[self.seat].reserve, card))
        self.board.choosing = self.board.choosing[1:]
        self._replace_claimed()

    def _open_additional(self, card: Card) -> None:
        """Second Project (24) is used before the once-a-match right of a big hand (23)."""
        board, seat = self.board, self.seat
        place = self.rules.long_blocked(board, seat)
        if place is None:
            board.opened_extra = put(board.opened_extra, seat, True)
        else:
            self._update(seat, place, replace(board.projects[seat][place], blocked_turns=0))
        self._start(seat, card, _without(self.state.hands[seat].reserve, card), additional=True)
        self._draw_project(seat)

    # What follows a move

    def _after_playing(self, card: Card, may_claim: bool) -> None:
        board, seat = self.board, self.seat
        hand = self.state.hands[seat]
        kept = _without(hand.cards, card)
        owners = self._claim_all() if may_claim else ()
        if board.winners:
            self._hold(seat, Hand(kept, hand.reserve))
            return
        self._draw_production(kept)
        if owners:
            board.choosing = owners
            board.again = seat in owners and board.scores[seat] < RUNAWAY
            self._replace_claimed()
        else:
            self._end_turn()

    def _claim_all(self) -> tuple[int, ...]:
        """Claim from the mover clockwise (20), until someone wins (26). Gives each one's owner."""
        board, seats = self.board, len(self.board.scores)
        owners: tuple[int, ...] = ()
        for step in range(seats):
            owner = (self.seat + step) % seats
            for project in board.projects[owner]:
                if not project.needs and project.complete:
                    self._claim(owner, project)
                    owners += (owner,)
                    if board.scores[owner] >= self.rules.target and not self.rules.finish_round:
                        self._end((owner,))
                        return owners
        return owners

    def _claim(self, owner: int, project: Project) -> None:
        board, points = self.board, self.rules.points[project.card]
        others = tuple([p for p in board.projects[owner] if p is not project])
        board.projects = put(board.projects, owner, others)
        board.scores = put(board.scores, owner, board.scores[owner] + points)
        board.discards += project.components
        if project.problem is not None:
            board.discards += (project.problem,)
        board.claimed += (project.card,)
        self.events.append(moves.Claimed(owner, project.card, points))

    def _replace_claimed(self) -> None:
        """The next owner draws and chooses (21). After the last, the turn goes on (22)."""
        board = self.board
        if board.choosing:
            # There is always one to draw: at worst, the Project that was just claimed.
            self._draw_project(board.choosing[0])
            board.phase = Phase.REPLACE
            return
        board.phase = PLAY
        if board.again:
            board.again = False
        else:
            self._end_turn()

    def _end_turn(self) -> None:
        board = self.board
        if self.rules.second_project:
            for place, project in enumerate(board.projects[board.turn]):
                if project.blocked:
                    counted = replace(project, blocked_turns=project.blocked_turns + 1)
                    self._update(board.turn, place, counted)
        board.turn = (board.turn + 1) % len(board.scores)
        if board.turn == board.first:
            self._end_round()

    def _end_round(self) -> None:
        """The `finish-round` option, and the limit on rounds (27)."""
        board, best = self.board, max(self.board.scores)
        alone_at_target = best >= self.rules.target and board.scores.count(best) == 1
        if alone_at_target or board.round >= self.rules.last_round:
            leaders = tuple(seat for seat, score in enumerate(board.scores) if score == best)
            self._end(leaders, out_of_rounds=not alone_at_target)
        else:
            board.round += 1

    def _end(self, winners: tuple[int, ...], out_of_rounds: bool = False) -> None:
        self.board.phase, self.board.winners = Phase.OVER, winners
        self.events.append(moves.Ended(winners, out_of_rounds))

    # The piles (25)

    def _draw_production(self, kept: tuple[Card, ...]) -> None:
        state, board = self.state, self.board
        if not state.pile and board.discards:
            state.pile, board.discards = self._shuffle(board.discards), ()
            self.events.append(moves.Reshuffled(production=True))
        self._hold(self.seat, Hand(kept + state.pile[-1:], state.hands[self.seat].reserve))
        state.pile = state.pile[:-1]
        board.pile_size = len(state.pile)

    def _draw_project(self, seat: int) -> None:
        state, board, hand = self.state, self.board, self.state.hands[seat]
        if not state.project_pile and board.claimed:
            state.project_pile, board.claimed = self._shuffle(board.claimed), ()
            self.events.append(moves.Reshuffled(production=False))
        self._hold(seat, Hand(hand.cards, hand.reserve + state.project_pile[-1:]))
        state.project_pile = state.project_pile[:-1]
        board.project_pile_size = len(state.project_pile)

    def _shuffle(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        pile = chance.shuffled(self.state.seed, self.state.draws, cards)
        self.state.draws += 1
        return pile

    # Moving cards

    def _start(
        self, seat: int, card: Card, reserve: tuple[Card, ...], additional: bool = False
    ) -> None:
        projects = (*self.board.projects[seat], Project(card, self.rules.icons[card]))
        self.board.projects = put(self.board.projects, seat, projects)
        self._hold(seat, Hand(self.state.hands[seat].cards, reserve))
        self.events.append(moves.Started(seat, card, additional))

    def _attach(self, card: Card, icons: str, target: Card) -> Project:
        """The target is one of the mover's own."""
        own, place = self.board.projects[self.seat], 0
        while own[place].card != target:
            place += 1
        project = own[place]
        needs = fill(project.needs, icons)
        grown = replace(project, needs=needs, components=(*project.components, card))
        self._update(self.seat, place, grown)
        return grown

    def _update(self, owner: int, place: int, project: Project) -> None:
        projects = self.board.projects
        own = put(projects[owner], place, project) if len(projects[owner]) > 1 else (project,)
        self.board.projects = put(projects, owner, own)

    def _hold(self, seat: int, hand: Hand) -> None:
        """Change a hand, and publish its sizes (7)."""
        board = self.board
        self.state.hands = put(self.state.hands, seat, hand)
        if board.hand_sizes[seat] != len(hand.cards):
            board.hand_sizes = put(board.hand_sizes, seat, len(hand.cards))
        if board.reserve_sizes[seat] != len(hand.reserve):
            board.reserve_sizes = put(board.reserve_sizes, seat, len(hand.reserve))
