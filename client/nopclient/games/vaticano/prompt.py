"""What Vaticano's table tells the player to do."""

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt
from nopclient.games.vaticano import event_text
from nopclient.games.vaticano.names import listed, names_of, odds_figure
from nopclient.games.vaticano.scene import between_rounds
from nopclient.games.vaticano.stages import Aiming, Arming, Exchanging, Stage
from nopclient.games.vaticano.text import powers, stalemate_warning
from nopclient.i18n import _, ngettext
from nopcore.games.vaticano.moves import GameWon
from nopcore.text import N_


def prompt_for(view: MatchView, stage: Stage | None) -> Prompt:
    if view.winners:
        return Prompt(event_text.match_won(view, view.winners[0]))
    match stage:
        case Aiming():
            return Prompt(_aiming(view, stage))
        case Arming(held=None):
            return Prompt(_("Your team is armed like this, unless you swap cards."), cue="arm")
        case Arming():
            return Prompt(_("Carry the card to another character, and swap the two cards."))
        case Exchanging() if stage.marked:
            marked = ngettext("{n} card is marked.", "{n} cards are marked.", len(stage.marked))
            return Prompt(marked, cue="exchange")
        case Exchanging():
            return Prompt(stalemate_warning(view) or _holder(view, stage), cue="keep")
    if view.seat is not None and view.decision is None and between_rounds(view):
        return Prompt(_("You are ready. The lot is drawn when the enemy has armed too."))
    return Prompt(stalemate_warning(view))


def after_game(view: MatchView, won: GameWon) -> Prompt:
    if view.winners:
        return Prompt(event_text.match_won(view, won.seat))
    return Prompt(f"{event_text.game_won(view, won)} {_('Two games win the match.')}", cue="next")


def _holder(view: MatchView, stage: Exchanging) -> str:
    names, place = names_of(view.game), stage.cursor
    character = view.public.teams[view.seat][place].card
    return f"{names.card(character)}: {powers(names, character, stage.cards[place])}."


def _aiming(view: MatchView, stage: Aiming) -> str:
    names, board, seat = names_of(view.game), view.public, view.sight.seat
    attacker, attack = names.fighter(board, seat, stage.cursor), names.attack(stage.kind)
    stoppers = listed(names.stoppers(stage.kind))
    if stage.target is None:
        if names.rules.unstoppable(board):
            return f"{stalemate_warning(view)} {_('Who attacks?')}"
        text = N_("Who attacks? {attacker} with {attack}, which is stopped by {defences}.")
        return _(text, attacker=attacker, attack=attack, defences=stoppers)
    target, chance = names.fighter(board, 1 - seat, stage.target), stage.chances[stage.target]
    text = N_("{attacker} attacks {target} with {attack}.")
    plan = _(text, attacker=attacker, target=target, attack=attack)
    if chance == 1:
        return f"{plan} {_('{target} is sure to fall.', target=target)}"
    if chance == 0:
        return f"{plan} {_('{target} is sure to stop it.', target=target)}"
    outlook = N_("Chance to fall: {odds}. A hidden {defences} would stop it.")
    return f"{plan} {_(outlook, odds=odds_figure(chance), defences=stoppers)}"
