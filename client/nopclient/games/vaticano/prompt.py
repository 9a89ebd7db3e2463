"""What the table tells the player to do, and the keys that it offers."""

from nopclient.connection.view import MatchView
from nopclient.games.vaticano import event_text
from nopclient.games.vaticano.names import listed, names_of, odds_figure
from nopclient.games.vaticano.scene import between_rounds
from nopclient.games.vaticano.selection import Aiming, Arming, Exchanging, Stage
from nopclient.games.vaticano.text import powers, stalemate_warning
from nopclient.i18n import _, ngettext
from nopclient.tui.drawing.keybar import Key
from nopcore.games.vaticano.moves import GameWon


def prompt(view: MatchView, choice: Stage | None) -> str:
    if view.winners:
        return event_text.match_won(view, view.winners[0])
    match choice:
        case Aiming():
            return _aiming(view, choice)
        case Arming():
            return _arming(choice)
        case Exchanging():
            return _exchanging(view, choice)
    if view.seat is not None and view.decision is None and between_rounds(view):
        return _("You are ready. The lot is drawn when the enemy has armed too.")
    return stalemate_warning(view)


def after_game(view: MatchView, won: GameWon) -> str:
    if view.winners:
        return event_text.match_won(view, won.seat)
    onward = _("Two games win the match. Enter shows the next deal.")
    return f"{event_text.game_won(view, won)} {onward}"


def _exchanging(view: MatchView, choice: Exchanging) -> str:
    if choice.marked:
        return ngettext(
            "Enter exchanges {n} card for a new one. Then you arm.",
            "Enter exchanges {n} cards for new ones. Then you arm.",
            len(choice.marked),
        )
    if warning := stalemate_warning(view):
        return f"{warning} {_('Space marks a card; Enter keeps all.')}"
    return f"{_('Space marks a card to exchange; Enter keeps all.')} {_holder(view, choice)}"


def _arming(choice: Arming) -> str:
    if choice.held is not None:
        return _("Carry the card to another character, and swap the two cards.")
    return _("Enter arms your team like this. To swap two cards, lift one with Space or a click.")


def _holder(view: MatchView, choice: Exchanging) -> str:
    names, place = names_of(view.game), choice.cursor
    character = view.public.teams[view.seat][place].card
    return f"{names.card(character)}: {powers(names, character, choice.cards[place])}."


def _aiming(view: MatchView, choice: Aiming) -> str:
    names, board, seat = names_of(view.game), view.public, view.sight.seat
    attacker, attack = names.fighter(board, seat, choice.cursor), names.attack(choice.kind)
    stoppers = listed(names.stoppers(choice.kind))
    if choice.target is None:
        if names.rules.unstoppable(board):
            return f"{stalemate_warning(view)} {_('Who attacks?')}"
        return _(
            "Who attacks? {attacker} with {attack}, which is stopped by {defences}.",
            attacker=attacker,
            attack=attack,
            defences=stoppers,
        )
    target, chance = names.fighter(board, 1 - seat, choice.target), choice.chances[choice.target]
    plan = _(
        "{attacker} attacks {target} with {attack}.",
        attacker=attacker,
        target=target,
        attack=attack,
    )
    if chance == 1:
        return f"{plan} {_('{target} is sure to fall.', target=target)}"
    if chance == 0:
        return f"{plan} {_('{target} is sure to stop it.', target=target)}"
    outlook = _(
        "Chance to fall: {odds}. A hidden {defences} would stop it.",
        odds=odds_figure(chance),
        defences=stoppers,
    )
    return f"{plan} {outlook}"


def keys_for(choice: Stage) -> list[Key]:
    enter, space = _("Enter"), _("Space")
    back = Key("escape", "Esc", _("Back"), minor=True)
    across = Key("right", "←→", _("Card"), minor=True)
    weapon = Key("down", "↑↓", _("Weapon"), minor=True)
    match choice:
        case Aiming(target=None):
            return [Key("right", "←→", _("Attacker")), weapon, Key("enter", enter, _("Aim"))]
        case Aiming():
            return [Key("right", "←→", _("Target")), weapon, Key("enter", enter, _("Attack")), back]
        case Arming(held=None):
            return [across, Key("space", space, _("Lift")), Key("enter", enter, _("Arm"))]
        case Exchanging():
            action = _("Exchange") if choice.marked else _("Keep all")
            return [across, Key("space", space, _("Mark")), Key("enter", enter, action)]
    return [Key("right", "←→", _("Carry")), Key("space", space, _("Swap")), back]
