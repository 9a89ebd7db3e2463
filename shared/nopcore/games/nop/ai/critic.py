"""NOP for the review: why one move is worse than another."""

from typing import NamedTuple

from msgspec.structs import replace

from nopcore.games.critic import Critic, Reason
from nopcore.games.interface import Card
from nopcore.games.nop import moves
from nopcore.games.nop.ai.heuristic import NopSight
from nopcore.games.nop.ai.pace import pace_of
from nopcore.games.nop.cards import POWER_UP, PROBLEM
from nopcore.games.nop.moves import Move
from nopcore.games.nop.play import foresee
from nopcore.games.nop.rules import BIG_HAND, Rules
from nopcore.games.nop.view import Board, Phase
from nopcore.text import N_

FAULTS = {
    "missed-win": N_("You could have won there and then."),
    "gave-win": N_("That finished {card} for {rival}, and gave away the match."),
    "gave-points": N_("That finished {card} for {rival}, who scored {points}."),
    "helped-rival": N_("That helped {rival} with {card}."),
    "hurt-self": N_("That set back your own {card}."),
    "missed-claim": N_("You could have finished {card}, for {points}."),
    "left-winner": N_("{card} would win the match for {rival}, and you could hold it up."),
    "left-rival": N_("It was the moment to hold up {rival}'s {card}."),
    "stayed-blocked": N_("{card} stayed blocked, though you could free it."),
    "missed-project": N_("You could open another Project, which costs no turn."),
    "too-big": N_("{card} gives {points}, and you needed only {second}."),
    "too-small": N_("{card} would leave you short of the target, and {other} would win."),
    "poor-fit": N_("Your cards left {slots} to fill on {card}, and {second} on {other}."),
    "fewer-points": N_("{card} gives {points}, and {other} gives {second} with as good a fit."),
    "spent-problem": N_("{card} was worth keeping for a better moment."),
    "spent-power-up": N_("{card} was worth keeping, to solve a Problem later."),
    "small-hand": N_("A pass draws a card and spends none, and a bigger hand was worth more."),
    "no-big-hand": N_("Passing builds your hand, and with {n} cards you may open another Project."),
    "no-slots": N_("You could have filled {slots}."),
    "fewer-slots": N_("That filled {slots}, and you could fill {second}."),
    "wrong-card": N_("{card} would have been of more use later than {other}."),
}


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

    effort = 0.4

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

    def spell(self, move: Move) -> str:
        faces = self.rules.faces
        match move:
            case moves.Pass():
                return "pass"
            case moves.ChooseProject(card) | moves.OpenProject(card):
                return f"start {faces[card].name}"
            case moves.AddComponent(card, project):
                return f"add {faces[card].name} to {faces[project].name}"
            case moves.CauseProblem(card, project):
                return f"play {faces[card].name} on {faces[project].name}"
            case moves.SolveProblem(card, project, onto):
                then = "" if onto is None else f", and add it to {faces[onto].name}"
                return f"solve the Problem on {faces[project].name} with {faces[card].name}{then}"

    def _harm(self, did: _Effect, could: _Effect) -> Reason | None:
        seat, winners = self.seat, did.board.winners
        gifts = [claim for claim in did.claims if claim.seat != seat]
        if winners and seat not in winners and not could.board.winners and gifts:
            return Reason("gave-win", (gifts[-1].project,), gifts[-1].seat, certain=True)
        if could.board.winners == (seat,):
            return Reason("missed-win", certain=True)
        if gifts and gifts[0] not in could.claims:
            gift = gifts[0]
            return Reason("gave-points", (gift.project,), gift.seat, (gift.points,))
        if did.helps and did.helps[0] != seat and did.helps != could.helps:
            return Reason("helped-rival", (did.helps[1],), did.helps[0])
        if did.hinders and did.hinders[0] == seat and did.hinders != could.hinders:
            return Reason("hurt-self", (did.hinders[1],))
        return None

    def _omission(self, best: Move, did: _Effect, could: _Effect) -> Reason | None:
        seat = self.seat
        if isinstance(best, moves.OpenProject):
            return Reason("missed-project", (best.card,))
        for claim in could.claims:
            if claim.seat == seat and claim not in did.claims:
                return Reason("missed-claim", (claim.project,), figures=(claim.points,))
        if could.hinders and could.hinders[0] != seat and could.hinders != did.hinders:
            rival, card = could.hinders
            wins = self.board.scores[rival] + self.rules.points[card] >= self.rules.target
            return Reason("left-winner" if wins else "left-rival", (card,), rival)
        if could.helps and could.helps != did.helps:
            owner, _, project = self.board.locate(could.helps[1])
            if owner == seat and project.blocked:
                return Reason("stayed-blocked", (project.card,))
        return None

    def _waste(self, played: Move, best: Move, did: _Effect, could: _Effect) -> Reason:
        spent, other = _card_played(played), _card_played(best)
        icons = "" if spent is None else self.rules.icons[spent]
        other_icons = "" if other is None else self.rules.icons[other]
        if could.slots > did.slots and icons != PROBLEM:
            if not did.slots:
                return Reason("no-slots", figures=(could.slots,))
            return Reason("fewer-slots", figures=(did.slots, could.slots))
        if spent is None:
            return Reason()
        if icons == PROBLEM != other_icons:
            return Reason("spent-problem", (spent,))
        if POWER_UP in icons and POWER_UP not in other_icons:
            return Reason("spent-power-up", (spent,))
        if isinstance(best, moves.Pass):
            if self.board.opened_extra[self.seat] or len(self.sight.private.cards) >= BIG_HAND:
                return Reason("small-hand")
            return Reason("no-big-hand", figures=(BIG_HAND,))
        if other is not None and icons != other_icons:
            return Reason("wrong-card", (spent, other))
        return Reason()

    def _wrong_project(self, started: Card, better: Card) -> Reason:
        rules, cards = self.rules, (started, better)
        needed = rules.target - self.board.scores[self.seat]
        points = tuple(rules.points[card] for card in cards)
        left = tuple(self._left_open(card) for card in cards)
        if points[0] < needed <= points[1]:
            return Reason("too-small", cards, figures=(points[0], needed))
        if 0 < needed <= points[1] < points[0]:
            return Reason("too-big", cards, figures=(points[0], needed))
        if left[0] > left[1]:
            return Reason("poor-fit", cards, figures=left)
        if points[0] < points[1]:
            return Reason("fewer-points", cards, figures=points)
        return Reason()

    def _left_open(self, project: Card) -> int:
        icons = self.rules.icons
        pace = pace_of(tuple(icons[card] for card in self.rules.production))
        held = tuple(sorted(icons[card] for card in self.sight.private.cards))
        return len(pace.plan(icons[project], held).missing)

    def _effect(self, move: Move) -> _Effect:
        after, events = foresee(self.rules, self.sight, move)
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
