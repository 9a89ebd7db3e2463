"""Vaticano in plain sentences."""

from collections.abc import Sequence
from fractions import Fraction

from nopclient.connection.view import MatchView
from nopclient.games.interface import Deed, EventMark, GameText, MenuStep, Section
from nopclient.games.vaticano import event_text, rulebook
from nopclient.games.vaticano.names import Names, listed, names_of, odds_figure, side_name
from nopclient.games.vaticano.preview import kind_of, odds, sensible_arming
from nopclient.i18n import _
from nopcore.games.interface import AnyGame, Card
from nopcore.games.vaticano.moves import Arm, Attack, Attacked, Event, Exchange, GameWon, Move
from nopcore.games.vaticano.rules import QUIET_ROUNDS, side_of, standing
from nopcore.games.vaticano.view import Board, Task


class VaticanoText(GameText):
    """Vaticano in sentences."""

    def blurb(self) -> str:
        return _("A duel of hidden weapons, for two")

    def rules(self, game: AnyGame) -> Sequence[Section]:
        return rulebook.sections(names_of(game))

    def event(self, view: MatchView, event: Event) -> str:
        return event_text.tell(view, event)

    def gist(self, view: MatchView, event: Event) -> tuple[int | None, EventMark]:
        match event:
            case Attacked(stopped_by=None):
                return event.seat, "at-you" if view.seat == 1 - event.seat else "claim"
            case Attacked():
                return event.seat, "block"
            case GameWon():
                return event.seat, "claim"
        return None, ""

    def deeds(self, view: MatchView, seat: int) -> Sequence[Deed]:
        names = names_of(view.game)
        return [Deed(f.card, names.card(f.card), not f.fallen) for f in view.public.teams[seat]]

    def deeds_heading(self, counts: bool) -> str:
        return _("Stood") if counts else _("Fell")

    def survey(self, view: MatchView) -> Sequence[str]:
        board: Board = view.public
        names = names_of(view.game)
        lines = [
            _(
                "Game {game}, round {round}. Guards {guards}, Shadows {shadows}. Treasure: {side}.",
                game=board.game,
                round=board.round,
                guards=board.wins[board.guards],
                shadows=board.wins[1 - board.guards],
                side=side_name(side_of(board, board.treasure)),
            )
        ]
        near = board.guards if view.seat is None else view.seat
        for seat in (1 - near, near):
            who = _("you") if seat == view.seat else view.seats[seat].name
            lines.append(f"{side_name(side_of(board, seat))} ({who}):")
            lines += [_fighter(view, seat, place) for place in standing(board, seat)]
        if view.private is not None and view.private.cards:
            lines.append(_("Your weapon cards:"))
            lines += [f"{_card(names, card)}." for card in view.private.cards]
        return [*lines, *filter(None, [stalemate_warning(view)])]

    def move(self, view: MatchView, move: Move) -> str:
        names, board, seat = names_of(view.game), view.public, view.sight.seat
        match move:
            case Exchange(()):
                return _("Keep all your cards.")
            case Exchange(cards):
                return _("Exchange {cards}.", cards="; ".join(map(names.card, cards)))
            case Arm(cards):
                pairs = [
                    f"{names.fighter(board, seat, place)}: {names.card(card)}"
                    for place, card in zip(standing(board, seat), cards, strict=True)
                ]
                return _("Arm {pairs}.", pairs="; ".join(pairs))
        return _("Attack {target} with {attacker}'s {attack}.", **_attack_names(view, move))

    def past_move(self, view: MatchView, move: Move) -> str:
        match move:
            case Exchange(()):
                return _("You kept all your cards.")
            case Exchange(cards):
                names = names_of(view.game)
                return _("You exchanged {cards}.", cards="; ".join(map(names.card, cards)))
            case Arm():
                return _("You armed your characters.")
        return _("You attacked {target} with {attacker}'s {attack}.", **_attack_names(view, move))

    def card_name(self, view: MatchView, card: Card) -> str:
        return names_of(view.game).card(card)

    def steps(self, view: MatchView, move: Move) -> Sequence[MenuStep]:
        match move:
            case Exchange():
                return _exchange_steps(view, move)
            case Arm():
                return _arm_steps(view, move)
        return _attack_steps(view, move)

    def shortcut(self, view: MatchView) -> Move | None:
        match view.public.tasks[view.seat]:
            case Task.ARM:
                return sensible_arming(view)
            case Task.EXCHANGE:
                return Exchange(())
        return None


def verdict(chance: Fraction) -> str:
    """A target's chance to fall, in words short enough for the edge of a card."""
    if chance == 0:
        return _("stops it")
    return _("will fall") if chance == 1 else _("{odds} to fall", odds=odds_figure(chance))


def stalemate_warning(view: MatchView) -> str:
    rounds_left = QUIET_ROUNDS - view.public.quiet_rounds
    near = names_of(view.game).rules.stalemate_rule and rounds_left <= 1 and not view.winners
    return event_text.stalemate(rounds_left) if near else ""


def powers(names: Names, *cards: Card) -> str:
    return _(
        "attacks with {attacks}; stops {stopped}",
        attacks=listed(names.strikes(*cards)),
        stopped=listed(names.stopped_by(*cards)),
    )


def _attack_names(view: MatchView, move: Attack) -> dict[str, str]:
    names, board, seat = names_of(view.game), view.public, view.sight.seat
    return {
        "target": names.fighter(board, 1 - seat, move.target),
        "attacker": names.fighter(board, seat, move.attacker),
        "attack": names.attack(kind_of(view, move.attacker, move.with_card)),
    }


def _card(names: Names, card: Card) -> str:
    return f"{names.card(card)}: {powers(names, card)}"


def _fighter(view: MatchView, seat: int, place: int) -> str:
    names, fighter = names_of(view.game), view.public.teams[seat][place]
    armed = view.private.armed if seat == view.seat and view.private is not None else ()
    weapon = armed[place] if armed else fighter.shown
    cards = [fighter.card] if weapon is None else [fighter.card, weapon]
    sentences = [f"{names.fighter(view.public, seat, place)}: {powers(names, *cards)}."]
    if Task.ATTACK in view.public.tasks:
        sentences.append(_("Card face down.") if fighter.shown is None else _("Card face up."))
    if fighter.turned:
        sentences.append(_("Has attacked."))
    return " ".join(sentences)


def _exchange_steps(view: MatchView, move: Exchange) -> list[MenuStep]:
    names, hand = names_of(view.game), view.sight.private.cards
    steps = []
    for number, card in enumerate(hand, 1):
        asked = _("Card {n} of {all}. {card}.", n=number, all=len(hand), card=_card(names, card))
        steps.append(MenuStep(asked, _("Exchange it") if card in move.cards else _("Keep it")))
    return steps


def _arm_steps(view: MatchView, move: Arm) -> list[MenuStep]:
    names, board, seat = names_of(view.game), view.public, view.sight.seat
    return [
        MenuStep(
            _(
                "Which card for {name} ({powers})?",
                name=names.fighter(board, seat, place),
                powers=powers(names, board.teams[seat][place].card),
            ),
            _card(names, card),
        )
        for place, card in zip(standing(board, seat), move.cards, strict=True)
    ]


def _attack_steps(view: MatchView, move: Attack) -> list[MenuStep]:
    names, board, seat = names_of(view.game), view.public, view.sight.seat
    way = _(
        "{attacker} with {attack}",
        attacker=names.fighter(board, seat, move.attacker),
        attack=names.attack(kind_of(view, move.attacker, move.with_card)),
    )
    target = f"{names.fighter(board, 1 - seat, move.target)}: {verdict(odds(view, move))}"
    return [MenuStep(_("Who attacks, and with what?"), way), MenuStep(_("Which enemy?"), target)]


TEXT = VaticanoText()
