"""NOP for the review: why one move is worse than another."""

from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from nopcore.games.critic import Critic, Reason
from nopcore.games.interface import Card
from nopcore.games.nop import moves
from nopcore.games.nop.ai.heuristic import NopSight
from nopcore.games.nop.ai.pace import pace_of
from nopcore.games.nop.cards import POWER_UP, PROBLEM
from nopcore.games.nop.moves import Move
from nopcore.games.nop.play import Transition
from nopcore.games.nop.rules import BIG_HAND, DEALT, Rules
from nopcore.games.nop.view import Board, Hand, Phase, State




class NopFault(StrEnum):
    """The kinds of `Reason`. Its card, where it has one, is a Project unless said otherwise."""

    MISSED_WIN = "missed-win"
    GAVE_WIN = "gave-win"
    GAVE_POINTS = "gave-points"
    """The figure is the points that the rival scored."""
    HELPED_RIVAL = "helped-rival"
    """It unblocked a rival's Project, or filled its Problem slot."""
    HURT_SELF = "hurt-self"
    """It blocked the seat's own Project, or emptied its Problem slot."""
    MISSED_CLAIM = "missed-claim"
    """The figure is the points that were there to be scored."""
    LEFT_WINNER = "left-winner"
    """The better move holds up a Project that would win. The figure is its open slots."""
    LEFT_RIVAL = "left-rival"
    """Likewise, for a Project that would not win."""
    STAYED_BLOCKED = "stayed-blocked"
    MISSED_PROJECT = "missed-project"
    """An additional Project could have been opened."""
    TOO_BIG = "too-big"
    """The figures are the points of the Project that was started, and the points still needed."""
    TOO_SMALL = "too-small"
    """The better Project would win, and the one that was started would not."""
    POOR_FIT = "poor-fit"
    """Two Projects, the one started and the better, and the slots that the hand leaves on each."""
    FEWER_POINTS = "fewer-points"
    """The same two Projects, and the points of each."""
    SPENT_PROBLEM = "spent-problem"
    """The card is a Problem that was worth more in hand."""
    SPENT_POWER_UP = "spent-power-up"
    """The card is a Power Up that was worth more in hand."""
    SMALL_HAND = "small-hand"
    """Passing builds up the hand. The figure is the passes to a big one, or 0 if that is moot."""
    FEWER_SLOTS = "fewer-slots"
    """The figures are the slots filled by the move played, and by the better one."""
    WRONG_CARD = "wrong-card"
    """The card, which was played, would have been of more use later than the other."""


class _Effect(NamedTuple):
    """What a move does at once, which no hidden card has a part in."""

    board: Board
    claims: list[moves.Claimed]
    helps: tuple[int, Card] | None
    """The owner and the Project, if a Problem came or went to that Project's good."""
    hinders: tuple[int, Card] | None
    slots: int
    """How many the seat's own Projects have had filled."""


class NopCritic(Critic[Move]):
    """The `Critic` for one decision in NOP."""

    def __init__(self, rules: Rules, sight: NopSight) -> None:
        self.rules, self.sight, self.seat, self.board = rules, sight, sight.seat, sight.public

    def sure_win(self) -> Move | None:
        if self.board.phase is not Phase.PLAY:
            return None
        legal = self.rules.legal(self.board, self.sight.private, self.seat)
        return next((m for m in legal if self._effect(m).board.winners == (self.seat,)), None)

    def alike(self, one: Move, other: Move) -> bool:
        if isinstance(one, moves.Pass) or isinstance(other, moves.Pass):
            return one == other
        icons, points = self.rules.icons, self.rules.points
        same_card = (icons[one.card], points[one.card]) == (icons[other.card], points[other.card])
        if same_card and replace(one, card=other.card) == other:
            return True
        if self.board.phase is not Phase.PLAY:
            return False
        return self._effect(one).board.winners == self._effect(other).board.winners == (self.seat,)

    def reason(self, played: Move, best: Move) -> Reason:
        starts = moves.ChooseProject | moves.OpenProject
        if isinstance(played, starts) and isinstance(best, starts):
            return self._wrong_project(played.card, best.card)
        did, could = self._effect(played), self._effect(best)
        return (
            self._harm(did, could)
            or self._omission(best, did, could)
            or self._waste(played, best, did, could)
        )

    def _harm(self, did: _Effect, could: _Effect) -> Reason | None:
        seat, winners = self.seat, did.board.winners
        gifts = [claim for claim in did.claims if claim.seat != seat]
        if winners and seat not in winners and not could.board.winners and gifts:
            return Reason(NopFault.GAVE_WIN, (gifts[-1].project,), gifts[-1].seat, certain=True)
        if could.board.winners == (seat,):
            return Reason(NopFault.MISSED_WIN, certain=True)
        if gifts and gifts[0] not in could.claims:
            gift = gifts[0]
            return Reason(NopFault.GAVE_POINTS, (gift.project,), gift.seat, (gift.points,))
        if did.helps and did.helps[0] != seat and did.helps != could.helps:
            return Reason(NopFault.HELPED_RIVAL, (did.helps[1],), did.helps[0])
        if did.hinders and did.hinders[0] == seat and did.hinders != could.hinders:
            return Reason(NopFault.HURT_SELF, (did.hinders[1],))
        return None

    def _omission(self, best: Move, did: _Effect, could: _Effect) -> Reason | None:
        seat = self.seat
        if isinstance(best, moves.OpenProject):
            return Reason(NopFault.MISSED_PROJECT, (best.card,))
        for claim in could.claims:
            if claim.seat == seat and claim not in did.claims:
                return Reason(NopFault.MISSED_CLAIM, (claim.project,), figures=(claim.points,))
        if could.hinders and could.hinders[0] != seat and could.hinders != did.hinders:
            rival, card = could.hinders
            wins = self.board.scores[rival] + self.rules.points[card] >= self.rules.target
            slots = len(self.board.locate(card)[2].needs)
            kind = NopFault.LEFT_WINNER if wins else NopFault.LEFT_RIVAL
            return Reason(kind, (card,), rival, (slots,))
        if could.helps and could.helps != did.helps:
            owner, _, project = self.board.locate(could.helps[1])
            if owner == seat and project.blocked:
                return Reason(NopFault.STAYED_BLOCKED, (project.card,))
        return None

    def _waste(self, played: Move, best: Move, did: _Effect, could: _Effect) -> Reason:
        spent, other = _card_played(played), _card_played(best)
        icons = "" if spent is None else self.rules.icons[spent]
        other_icons = "" if other is None else self.rules.icons[other]
        if could.slots > did.slots and icons != PROBLEM:
            return Reason(NopFault.FEWER_SLOTS, figures=(did.slots, could.slots))
        if spent is None:
            return Reason()
        if icons == PROBLEM != other_icons:
            return Reason(NopFault.SPENT_PROBLEM, (spent,))
        if POWER_UP in icons and POWER_UP not in other_icons:
            return Reason(NopFault.SPENT_POWER_UP, (spent,))
        if isinstance(best, moves.Pass):
            passes = max(0, BIG_HAND - len(self.sight.private.cards))
            moot = self.board.opened_extra[self.seat]
            return Reason(NopFault.SMALL_HAND, figures=(0 if moot else passes,))
        if other is not None and icons != other_icons:
            return Reason(NopFault.WRONG_CARD, (spent, other))
        return Reason()

    def _wrong_project(self, started: Card, better: Card) -> Reason:
        rules, cards = self.rules, (started, better)
        needed = rules.target - self.board.scores[self.seat]
        points = tuple(rules.points[card] for card in cards)
        left = tuple(self._left_open(card) for card in cards)
        if points[0] < needed <= points[1]:
            return Reason(NopFault.TOO_SMALL, cards, figures=(points[0], needed))
        if 0 < needed <= points[1] < points[0]:
            return Reason(NopFault.TOO_BIG, cards, figures=(points[0], needed))
        if left[0] > left[1]:
            return Reason(NopFault.POOR_FIT, cards, figures=left)
        if points[0] < points[1]:
            return Reason(NopFault.FEWER_POINTS, cards, figures=points)
        return Reason()

    def _left_open(self, project: Card) -> int:
        icons = self.rules.icons
        pace = pace_of(tuple(icons[card] for card in self.rules.production))
        held = tuple(sorted(icons[card] for card in self.sight.private.cards))
        return len(pace.plan(icons[project], held).missing)

    def _effect(self, move: Move) -> _Effect:
        seats = range(len(self.board.scores))
        hands = tuple(self.sight.private if s == self.seat else Hand((), ()) for s in seats)
        state = State(self.board, hands, (), (), b"", 0)
        after, events = Transition(self.rules, state, self.seat).take(move)
        helps = hinders = None
        for event in events:
            if isinstance(event, moves.Troubled | moves.Solved):
                needs_one = PROBLEM in self.rules.icons[event.project]
                if needs_one == isinstance(event, moves.Troubled):
                    helps = event.owner, event.project
                else:
                    hinders = event.owner, event.project
        still_open = {project.card: project.needs for project in after.board.projects[self.seat]}
        slots = sum(
            max(0, len(project.needs) - len(still_open.get(project.card, "")))
            for project in self.board.projects[self.seat]
        )
        claims = [event for event in events if isinstance(event, moves.Claimed)]
        return _Effect(after.board, claims, helps, hinders, slots)


def _card_played(move: Move) -> Card | None:
    plays = moves.AddComponent | moves.CauseProblem | moves.SolveProblem
    return move.card if isinstance(move, plays) else None


def before_any_choice(sight: NopSight) -> NopSight:
    """In the set-up, the sight from before any rival had chosen a first Project."""
    board = sight.public
    if board.phase is not Phase.SETUP:
        return sight
    seats = len(board.scores)
    board = replace(board, choosing=tuple(range(seats)), reserve_sizes=(DEALT,) * seats)
    return NopSight(sight.seat, board, sight.private, sight.events)


