"""Vaticano's events as sentences."""

from nopclient.connection.view import MatchView
from nopclient.games.vaticano.names import names_of
from nopclient.i18n import _, ngettext
from nopcore.games.vaticano import moves
from nopcore.games.vaticano.moves import Attacked, Event, GameBegan, GameWon, RoundBegan
from nopcore.text import N_


def tell(view: MatchView, event: Event) -> str:
    match event:
        case GameBegan():
            return _game_began(view, event)
        case RoundBegan():
            return " ".join([*exchanges(view, event), lot(view, event)])
        case Attacked():
            return f"{blow(view, event)} {outcome(view, event)}"
        case moves.RoundEnded():
            return _("Round {round} is over.", round=event.round)
        case moves.StalemateWarned():
            return stalemate(event.rounds_left)
        case GameWon():
            return f"{game_won(view, event)} {treasure(view, event)}"
        case moves.Ended():
            return match_won(view, event.winner)


def _game_began(view: MatchView, event: GameBegan) -> str:
    if view.seat is None:
        guards, shadows = view.seats[event.guards].name, view.seats[1 - event.guards].name
        text = N_("Game {game} begins: {guards} leads the Guards, {shadows} the Shadows.")
        return _(text, game=event.game, guards=guards, shadows=shadows)
    if view.seat == event.guards:
        return _("Game {game} begins. You lead the Guards.", game=event.game)
    return _("Game {game} begins. You lead the Shadows.", game=event.game)


def exchanges(view: MatchView, event: RoundBegan) -> list[str]:
    """How many cards the others changed; the first round has no exchange."""
    others = [seat for seat in (0, 1) if seat != view.seat and event.round > 1]
    return [
        ngettext("{name} exchanged {n} card.", "{name} exchanged {n} cards.", count, name=name)
        if count
        else _("{name} kept every card.", name=name)
        for name, count in [(view.seats[seat].name, event.exchanged[seat]) for seat in others]
    ]


def lot(view: MatchView, event: RoundBegan) -> str:
    if event.first == view.seat:
        return _("Round {round}: by lot, you attack first.", round=event.round)
    name = view.seats[event.first].name
    return _("Round {round}: by lot, {name} attacks first.", round=event.round, name=name)


def blow(view: MatchView, event: Attacked) -> str:
    names = names_of(view.game)
    return _(
        "{attacker} attacked {defender} with {attack}.",
        attacker=names.card(event.attacker),
        defender=names.card(event.defender),
        attack=names.attack_of(event.wielded),
    )


def outcome(view: MatchView, event: Attacked) -> str:
    names = names_of(view.game)
    defender = names.card(event.defender)
    if event.stopped_by is not None:
        defence = names.defence_of(event.stopped_by)
        return _("{defender} stopped it with {defence}.", defender=defender, defence=defence)
    if event.unstoppable:
        return _("Nothing could stop it: {defender} fell.", defender=defender)
    return _("{defender} fell.", defender=defender)


def stalemate(rounds_left: int) -> str:
    if rounds_left <= 0:
        return _("Stalemate: the next attack cannot be stopped.")
    return _("Stalemate is near: if nobody falls this round, the next attack cannot be stopped.")


def game_won(view: MatchView, event: GameWon) -> str:
    game, name = sum(event.wins), view.seats[event.seat].name
    text = N_("You won game {game}.") if event.seat == view.seat else N_("{name} won game {game}.")
    won = _(text, name=name, game=game)
    return f"{won} {_('That makes one game each.')}" if event.wins == (1, 1) else won


def treasure(view: MatchView, event: GameWon) -> str:
    if event.seat == view.public.guards:
        if event.took_treasure:
            return _("The Guards win back the Treasure.")
        return _("The Guards keep the Treasure.")
    if event.took_treasure:
        return _("The Shadows seize the Treasure.")
    return _("The Shadows keep the Treasure.")


def match_won(view: MatchView, winner: int) -> str:
    if winner == view.seat:
        return _("You won the match!")
    return _("{name} won the match.", name=view.seats[winner].name)
