"""NOP in sentences, for the log and the plain mode."""

from collections.abc import Sequence
from typing import Any

from nopclient.connection.view import MatchView
from nopclient.games.interface import Deed, EventMark, GameText, MenuStep, Section, victory
from nopclient.games.nop import names, rulebook
from nopclient.games.nop.names import card_name, describe_card, describe_project, points, rules_of
from nopclient.games.nop.preview import locate, near_win, preview
from nopclient.i18n import _, ngettext
from nopcore.games.interface import AnyGame, Card
from nopcore.games.nop import moves
from nopcore.games.nop.cards import PROBLEM
from nopcore.games.nop.game import Nop
from nopcore.games.nop.moves import Event, Move, Solved, Troubled
from nopcore.games.nop.play import foresee
from nopcore.games.nop.view import Board
from nopcore.text import N_

# By whose move it was and whose Project it touched: you on yours, you on a rival's, a rival on
# yours, a rival on their own, a rival on another's.
_BLOCKED = (
    N_("You blocked your own {project} with {card}."),
    N_("You blocked {owner}'s {project} with {card}."),
    N_("{name} blocked your {project} with {card}."),
    N_("{name} blocked their own {project} with {card}."),
    N_("{name} blocked {owner}'s {project} with {card}."),
)
_SUPPLIED = (
    N_("You filled the Problem slot of {project} with {card}."),
    N_("You filled the Problem slot of {owner}'s {project} with {card}."),
    N_("{name} filled the Problem slot of your {project} with {card}."),
    N_("{name} filled the Problem slot of {project} with {card}."),
    N_("{name} filled the Problem slot of {owner}'s {project} with {card}."),
)
_SOLVED = (
    N_("You solved {problem} on {project} with {card}."),
    N_("You solved {problem} on {owner}'s {project} with {card}."),
    N_("{name} solved {problem} on your {project} with {card}."),
    N_("{name} solved {problem} on {project} with {card}."),
    N_("{name} solved {problem} on {owner}'s {project} with {card}."),
)


class NopText(GameText):
    """NOP in sentences."""

    def blurb(self) -> str:
        return _("Finish your videos, and sabotage your rivals'.")

    def rules(self, game: AnyGame) -> Sequence[Section]:
        assert isinstance(game, Nop)
        return rulebook.sections(game.rules)

    def event(self, view: MatchView, event: Event) -> str:
        def by(seat: int, you: str, other: str, **fields: str) -> str:
            return _(you if seat == view.seat else other, name=view.seats[seat].name, **fields)

        match event:
            case moves.Dealt(first):
                return by(first, N_("You will play first."), N_("{name} will play first."))
            case moves.Passed(seat):
                return by(seat, N_("You passed."), N_("{name} passed."))
            case moves.Added(seat, card, project):
                you = N_("You added {card} to {project}.")
                other = N_("{name} added {card} to {project}.")
                return by(seat, you, other, **names.play_names(view, card, project, seat))
            case Troubled():
                return _meddling(view, event, _BLOCKED if event.blocks else _SUPPLIED)
            case Solved():
                solved = _meddling(view, event, _SOLVED, problem=card_name(view, event.problem))
                return " ".join([solved, *_aftermath(view, event)])
            case moves.Started(seat, project, False):
                you, other = N_("You started {project}."), N_("{name} started {project}.")
                return by(seat, you, other, project=card_name(view, project))
            case moves.Started(seat, project):
                you = N_("You opened another Project, {project}.")
                other = N_("{name} opened another Project, {project}.")
                return by(seat, you, other, project=card_name(view, project))
            case moves.Claimed(seat, project, worth):
                you = N_("You claimed {project} for {points}!")
                other = N_("{name} claimed {project} for {points}!")
                return by(seat, you, other, project=card_name(view, project), points=points(worth))
            case moves.Reshuffled(production):
                if production:
                    return _("The discards were shuffled into a new pile.")
                return _("The claimed Projects were shuffled into a new pile.")
            case moves.Ended(winners, out_of_rounds):
                won = victory(view, winners)
                return _("The last round is over.") + f" {won}" if out_of_rounds else won

    def gist(self, view: MatchView, event: Event) -> tuple[int | None, EventMark]:
        match event:
            case moves.Dealt() | moves.Reshuffled() | moves.Ended():
                return None, ""
            case moves.Claimed():
                return event.seat, "claim"
            case Troubled() | Solved() if event.seat != event.owner == view.seat:
                return event.seat, "at-you"
            case Troubled(blocks=True):
                return event.seat, "block"
        return event.seat, ""

    def deeds(self, view: MatchView, seat: int) -> Sequence[Deed]:
        claims = [e for e in view.events if isinstance(e, moves.Claimed) and e.seat == seat]
        return [Deed(claim.project, card_name(view, claim.project), True) for claim in claims]

    def deeds_heading(self, counts: bool) -> str:
        return _("Films")

    def survey(self, view: MatchView) -> Sequence[str]:
        board: Board = view.public
        opening = N_("Round {round}. First to {target} points. Cards in the pile: {pile}.")
        lines = [_(opening, round=board.round, target=rules_of(view).target, pile=board.pile_size)]
        for seat in sorted(range(len(view.seats)), key=lambda seat: seat == view.seat):
            lines.append(_standing(view, seat))
            lines += [describe_project(view, project) for project in board.projects[seat]]
            if view.open_hands and seat != view.seat:
                lines.append(_("In hand: {cards}.", cards=_list(view, view.open_hands[seat].cards)))
        if (hand := view.private) is not None:
            if hand.chosen is not None:
                lines.append(_("You have chosen {project}.", project=card_name(view, hand.chosen)))
            lines.append(_("Your reserve: {cards}.", cards=_list(view, hand.reserve)))
            lines.append(_("Your hand: {cards}.", cards=_list(view, hand.cards)))
        return lines

    def move(self, view: MatchView, move: Move) -> str:
        if isinstance(move, moves.Pass):
            return _("Pass.")
        card = card_name(view, move.card)
        if isinstance(move, moves.ChooseProject):
            return _("Start {project}.", project=card)
        if isinstance(move, moves.OpenProject):
            return _("Open {project} as another Project.", project=card)
        owner, _project = locate(view.public, move.project)
        mine = owner == view.seat
        fields = names.play_names(view, move.card, move.project, owner)
        match move:
            case moves.AddComponent():
                return _("Add {card} to {project}.", **fields)
            case moves.CauseProblem() if mine:
                return _("Play {card} on your {project}.", **fields)
            case moves.CauseProblem():
                return _("Play {card} on {owner}'s {project}.", **fields)
            case moves.SolveProblem():
                solve = (
                    _("Solve the Problem on your {project} with {card}.", **fields)
                    if mine
                    else _("Solve the Problem on {owner}'s {project} with {card}.", **fields)
                )
                if move.onto is None:
                    return solve
                then = _("Then add it to {project}.", project=card_name(view, move.onto))
                return f"{solve} {then}"

    def past_move(self, view: MatchView, move: Move) -> str:
        if isinstance(move, moves.ChooseProject):
            return self.event(view, moves.Started(view.sight.seat, move.card))
        return self.event(view, foresee(rules_of(view), view.sight, move)[1][0])

    def card_name(self, view: MatchView, card: Card) -> str:
        return card_name(view, card)

    def steps(self, view: MatchView, move: Any) -> Sequence[MenuStep]:
        what, which = _("What do you do?"), _("Which Project do you start?")
        match move:
            case moves.Pass():
                if view.legal == [move]:
                    what = _("None of your cards has anywhere to go. What do you do?")
                return [MenuStep(what, _("Pass, and draw a card"))]
            case moves.ChooseProject(card):
                return [MenuStep(which, describe_card(view, card))]
            case moves.OpenProject(card):
                another = MenuStep(what, _("Open another Project"))
                return [another, MenuStep(which, describe_card(view, card))]
        play = _("Play {card}", card=describe_card(view, move.card))
        if any(isinstance(m, moves.SolveProblem) and m.card == move.card for m in view.legal):
            play = _("Play {card}, which can solve a Problem", card=describe_card(view, move.card))
        return [MenuStep(what, play), MenuStep(_("How do you play it?"), preview(view, move).text)]


def _meddling(
    view: MatchView, event: Troubled | Solved, sentences: Sequence[str], **fields: str
) -> str:
    if event.seat == view.seat:
        sentence = sentences[0 if event.owner == view.seat else 1]
    elif event.owner == view.seat:
        sentence = sentences[2]
    else:
        sentence = sentences[3 if event.owner == event.seat else 4]
    fields |= names.play_names(view, event.card, event.project, event.owner)
    return _(sentence, name=view.seats[event.seat].name, **fields)


def _aftermath(view: MatchView, event: Solved) -> list[str]:
    said = []
    if PROBLEM in rules_of(view).icons[event.project]:
        said.append(_("That empties its Problem slot."))
    if event.onto is not None:
        card, project = card_name(view, event.card), card_name(view, event.onto)
        said.append(_("{card} stays on {project}.", card=card, project=project))
    return said


def _standing(view: MatchView, seat: int) -> str:
    board: Board = view.public
    score, name = points(board.scores[seat]), view.seats[seat].name
    if seat == view.seat:
        return _("You have {points}.", points=score)
    standing = ngettext(
        "{name} has {points} and {n} card.",
        "{name} has {points} and {n} cards.",
        board.hand_sizes[seat],
        name=name,
        points=score,
    )
    warning = _("{name} is near a win.", name=name)
    return f"{standing} {warning}" if near_win(view, seat) else standing


def _list(view: MatchView, cards: Sequence[Card]) -> str:
    return ", ".join(describe_card(view, card) for card in cards) or _("nothing")


TEXT = NopText()
