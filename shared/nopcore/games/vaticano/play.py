"""What a legal move of Vaticano does. Numbers are those of docs/vaticano.md."""

from msgspec.structs import replace

from nopcore import chance
from nopcore.games.interface import Card, put
from nopcore.games.vaticano import moves
from nopcore.games.vaticano.cards import SIDES
from nopcore.games.vaticano.moves import Event, Move
from nopcore.games.vaticano.rules import (
    GAMES_TO_WIN,
    QUIET_ROUNDS,
    TEAM,
    Rules,
    ready,
    side_of,
    standing,
)
from nopcore.games.vaticano.view import ARM, ATTACK, EXCHANGE, WAIT, Board, Fighter, Hand, State

SEATS = (0, 1)
NOBODY = (WAIT, WAIT)
ATTACKING = ((ATTACK, WAIT), (WAIT, ATTACK))


def deal(rules: Rules, seed: bytes) -> tuple[State, list[Event]]:
    """The creator, in seat 0, has a side by choice or by lot (4); then the first game (5)."""
    guards = SIDES.index(rules.side) if rules.side in SIDES else chance.lot(seed, 0, 2)
    step = Transition(rules, State(Board(guards, treasure=guards), (), (), seed, draws=1))
    step.begin_game()
    return step.state, step.events


class Transition:
    """One move, worked out on a private copy of the state."""

    __slots__ = ("board", "events", "rules", "state")

    def __init__(self, rules: Rules, state: State) -> None:
        self.rules = rules
        self.board = replace(state.board)
        self.state = replace(state, board=self.board)
        self.events: list[Event] = []

    def take(self, seat: int, move: Move) -> tuple[State, list[Event]]:
        match move:
            case moves.Attack():
                self._attack(seat, move)
            case moves.Arm():
                self._arm(seat, move.cards)
            case moves.Exchange():
                self._exchange(seat, move.cards)
        return self.state, self.events

    def begin_game(self) -> None:
        """All cards return (17), and each side draws five of each kind (6)."""
        board, state = self.board, self.state
        sides = [side_of(board, seat) for seat in SEATS]
        teams = tuple(self._shuffle(self.rules.characters[side])[:TEAM] for side in sides)
        weapons = [self._shuffle(self.rules.weapons[side]) for side in sides]
        board.teams = tuple(tuple(map(Fighter, team)) for team in teams)
        state.hands = tuple(Hand(pile[:TEAM]) for pile in weapons)
        state.piles = tuple(pile[TEAM:] for pile in weapons)
        board.game += 1
        board.round, board.quiet_rounds, board.someone_fell = 1, 0, False
        board.tasks = (ARM, ARM)
        self.events.append(moves.GameBegan(board.game, board.guards, teams))

    def _exchange(self, seat: int, discards: tuple[Card, ...]) -> None:
        """Replacements are drawn before the discards go under the pile (14)."""
        state, count = self.state, len(discards)
        drawn = iter(state.piles[seat])
        cards = tuple(next(drawn) if card in discards else card for card in state.hands[seat].cards)
        state.hands = put(state.hands, seat, Hand(cards, exchanged=count))
        state.piles = put(state.piles, seat, state.piles[seat][count:] + discards)
        self.board.tasks = put(self.board.tasks, seat, ARM)

    def _arm(self, seat: int, cards: tuple[Card, ...]) -> None:
        """In secret (7). Once both have armed, the lot picks the first attacker (8)."""
        board, state = self.board, self.state
        given = iter(cards)
        armed = tuple([None if fighter.fallen else next(given) for fighter in board.teams[seat]])
        state.hands = put(state.hands, seat, Hand((), armed, state.hands[seat].exchanged))
        board.tasks = put(board.tasks, seat, WAIT)
        if board.tasks == NOBODY:
            first = chance.lot(state.seed, self._next_draw(), 2)
            board.tasks = ATTACKING[first]
            exchanged = tuple([hand.exchanged for hand in state.hands])
            self.events.append(moves.RoundBegan(board.round, first, exchanged))

    def _attack(self, seat: int, move: moves.Attack) -> None:
        """Both cards are shown (10), and either defence may stop the attack (11, 15)."""
        board, rules, enemy = self.board, self.rules, 1 - seat
        attack = rules.attack_of(board, self.state.hands[seat], seat, move.attacker, move.with_card)
        attacker, weapon = self._show(seat, move.attacker, turn=True)
        defender, shield = self._show(enemy, move.target, turn=False)
        unstoppable = rules.unstoppable(board)
        stopped_by = None if unstoppable else rules.stopper(defender, shield, attack)
        self.events.append(
            moves.Attacked(
                seat, attacker, weapon, move.with_card, defender, shield, stopped_by, unstoppable
            )
        )
        if stopped_by is None:
            self._fall(enemy, move.target)
        if ready(board, enemy):
            board.tasks = ATTACKING[enemy]
        elif standing(board, enemy):
            self._end_round()
        else:
            self._win_game(seat)

    def _show(self, seat: int, place: int, turn: bool) -> tuple[Card, Card]:
        fighter, weapon = self.board.teams[seat][place], self.state.hands[seat].armed[place]
        assert weapon is not None
        shown = self.rules.lookalike[weapon]
        if turn or fighter.shown is None:
            self._update(seat, place, Fighter(fighter.card, shown, fighter.turned or turn))
        return fighter.card, shown

    def _fall(self, seat: int, place: int) -> None:
        """The character is out, and its card goes under its side's pile (12)."""
        state, board, hand = self.state, self.board, self.state.hands[seat]
        weapon = hand.armed[place]
        assert weapon is not None
        state.piles = put(state.piles, seat, (*state.piles[seat], weapon))
        state.hands = put(state.hands, seat, replace(hand, armed=put(hand.armed, place, None)))
        self._update(seat, place, Fighter(board.teams[seat][place].card, fallen=True))
        board.quiet_rounds, board.someone_fell = 0, True

    def _end_round(self) -> None:
        """The side due to attack cannot (13), so both take back their cards (14)."""
        board, state = self.board, self.state
        self.events.append(moves.RoundEnded(board.round))
        if not board.someone_fell:
            board.quiet_rounds += 1
            if self.rules.stalemate_rule and board.quiet_rounds >= QUIET_ROUNDS - 1:
                self.events.append(moves.StalemateWarned(QUIET_ROUNDS - board.quiet_rounds))
        board.round += 1
        board.someone_fell = False
        board.tasks = (EXCHANGE, EXCHANGE)
        board.teams = tuple(
            [tuple([f if f.fallen else Fighter(f.card) for f in t]) for t in board.teams]
        )
        state.hands = tuple(
            [Hand(tuple([c for c in hand.armed if c is not None])) for hand in state.hands]
        )

    def _win_game(self, seat: int) -> None:
        """The winner takes the Treasure (16), and two games win the match (17)."""
        board = self.board
        board.wins = put(board.wins, seat, board.wins[seat] + 1)
        self.events.append(moves.GameWon(seat, board.wins, took_treasure=board.treasure != seat))
        board.treasure = seat
        if board.wins[seat] < GAMES_TO_WIN:
            self.begin_game()
        else:
            board.tasks, board.winners = NOBODY, (seat,)
            self.events.append(moves.Ended(seat))

    def _update(self, seat: int, place: int, fighter: Fighter) -> None:
        teams = self.board.teams
        self.board.teams = put(teams, seat, put(teams[seat], place, fighter))

    def _shuffle(self, cards: tuple[Card, ...]) -> tuple[Card, ...]:
        return chance.shuffled(self.state.seed, self._next_draw(), cards)

    def _next_draw(self) -> int:
        self.state.draws += 1
        return self.state.draws - 1
