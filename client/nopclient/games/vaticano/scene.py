"""What each of the ten places shows, worked out from a view and the player's selection."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from nopclient.connection.view import MatchView
from nopclient.games.vaticano.names import names_of
from nopclient.games.vaticano.stages import Aiming, Arming, Exchanging, Stage
from nopclient.games.vaticano.text import verdict
from nopclient.i18n import _, ngettext
from nopcore.games.interface import Card
from nopcore.games.vaticano.moves import Attacked, GameBegan, GameWon, RoundBegan
from nopcore.games.vaticano.rules import QUIET_ROUNDS, Rules, standing
from nopcore.games.vaticano.view import Board, Hand, Task


class Lie(Enum):
    """How a character's weapon card lies."""

    ABSENT = auto()
    FACE_DOWN = auto()
    SECRET = auto()
    """Face down, but known to whoever is looking."""
    OPEN = auto()
    """Face down in the match, but in a replay that hides nothing."""
    FACE_UP = auto()
    LAST_ROUND = auto()
    IN_HAND = auto()
    LIFTED = auto()
    DISCARD = auto()


@dataclass
class FighterView:
    """One place. `wields` and `parries` are the cards whose attack and defence stand out."""

    place: int | None
    character: Card
    weapon: Card | None = None
    lie: Lie = Lie.ABSENT
    turned: bool = False
    fallen: bool = False
    selected: bool = False
    wields: Card | None = None
    parries: Card | None = None
    struck: bool = False
    """It made the latest attack."""
    chance: Fraction | None = None
    threat: str = ""
    """The kind of attack that is being aimed at it."""

    def lie_label(self) -> str:
        """A word on how its weapon card lies."""
        labels = {
            Lie.SECRET: _("hidden"),
            Lie.FACE_UP: _("shown"),
            Lie.LAST_ROUND: _("last round"),
            Lie.IN_HAND: _("in hand"),
            Lie.LIFTED: _("moving"),
            Lie.DISCARD: _("exchange"),
        }
        return labels.get(self.lie, "")

    def why_no_weapon(self) -> str:
        if self.lie is Lie.FACE_DOWN:
            return _("Its weapon card is face down.")
        return _("It holds no weapon card.")

    def defends_with(self, rules: Rules, card: Card) -> bool:
        """Whether that card stopped the latest attack, or would stop the one that is aimed."""
        return card == self.parries or bool(self.threat and rules.stops(card, self.threat))

    def news(self) -> str:
        """Its odds while it could be attacked, or else what it has been through."""
        if self.fallen:
            return _("FELL")
        if self.chance is not None:
            return verdict(self.chance)
        if self.parries is not None:
            return _("stopped it")
        return _("has attacked") if self.struck or self.turned else ""


def near_seat(view: MatchView) -> int:
    """The seat drawn at the bottom."""
    return view.public.guards if view.seat is None else view.seat


def between_rounds(view: MatchView) -> bool:
    return Task.ATTACK not in view.public.tasks and not view.public.winners


def game_and_round(view: MatchView, finale: bool) -> str:
    """During a game's `finale`, the board is already at the next game."""
    board: Board = view.public
    if finale:
        return _("Game {game}", game=sum(board.wins))
    return _("Game {game} · Round {round}", game=board.game, round=board.round)


def stalemate_warning(view: MatchView) -> str:
    """Empty until one more round with no fall would make an attack unstoppable."""
    left = QUIET_ROUNDS - view.public.quiet_rounds
    if not names_of(view.game).rules.stalemate_rule or left > 1 or view.winners:
        return ""
    return _("STALEMATE NEAR") if left > 0 else _("UNSTOPPABLE")


def side_news(view: MatchView, seat: int) -> list[str]:
    words = [ngettext("{n} left", "{n} left", len(standing(view.public, seat)))]
    if between_rounds(view) and not view.winners:
        words.append(_("ready") if view.public.tasks[seat] is Task.WAIT else _("choosing"))
    elif view.events and isinstance(lot := view.events[-1], RoundBegan) and lot.first == seat:
        words.append(_("first by lot"))
    return words


def blows(view: MatchView) -> list[Attacked]:
    """The attacks of this round, or of the one just ended, from the latest."""
    found = []
    for event in reversed(view.events):
        if isinstance(event, RoundBegan | GameBegan):
            break
        if isinstance(event, Attacked):
            found.append(event)
    return found


def game_just_won(view: MatchView) -> tuple[Attacked, GameWon] | None:
    """A game's last blow and its result, until the next game's first lot."""
    match view.events[-3:]:
        case Attacked() as blow, GameWon() as won, _:
            return blow, won
    return None


def fighters(view: MatchView, seat: int, stage: Stage | None) -> list[FighterView]:
    board: Board = view.public
    team = [
        FighterView(place, fighter.card, turned=fighter.turned, fallen=fighter.fallen)
        for place, fighter in enumerate(board.teams[seat])
    ]
    _lay_cards(view, seat, team)
    _recall(view, seat, team)
    if stage is not None:
        if seat == view.seat:
            _select(team, stage, active=not view.locked)
        elif isinstance(stage, Aiming) and not view.locked:
            threat = "" if names_of(view.game).rules.unstoppable(board) else stage.kind
            for place, chance in stage.chances.items():
                fighter = team[place]
                fighter.chance, fighter.threat, fighter.parries = chance, threat, None
                fighter.selected = place == stage.target
    return team


def _lay_cards(view: MatchView, seat: int, team: list[FighterView]) -> None:
    board: Board = view.public
    hand: Hand | None = view.private if seat == view.seat else None
    if view.open_hands:
        hand = view.open_hands[seat]
    for number, place in enumerate(standing(board, seat)):
        fighter, face_up = team[place], board.teams[seat][place].shown
        if face_up is not None:
            fighter.weapon, fighter.lie = face_up, Lie.FACE_UP
        elif hand is not None and hand.cards:
            fighter.weapon, fighter.lie = hand.cards[number], Lie.IN_HAND
        elif hand is not None:
            fighter.weapon = hand.armed[place]
            fighter.lie = Lie.OPEN if view.open_hands else Lie.SECRET
        elif not between_rounds(view) or board.tasks[seat] is Task.WAIT:
            fighter.lie = Lie.FACE_DOWN


def _recall(view: MatchView, seat: int, team: list[FighterView]) -> None:
    """Mark each side's latest attack. The board forgets a round's last one at once."""
    by_card = {fighter.character: fighter for fighter in team}
    recent = blows(view)
    for age, blow in enumerate(recent):
        attacking = blow.seat == seat
        fighter = by_card[blow.attacker if attacking else blow.defender]
        weapon = blow.attacker_weapon if attacking else blow.defender_weapon
        if fighter.fallen:
            if age < 2 and not attacking:
                fighter.weapon, fighter.lie = weapon, Lie.FACE_UP
            continue
        if fighter.weapon is None and between_rounds(view):
            fighter.weapon, fighter.lie = weapon, Lie.LAST_ROUND
        if fighter.lie not in (Lie.FACE_UP, Lie.LAST_ROUND):
            continue
        if attacking and age == 0:
            fighter.struck, fighter.wields = True, blow.wielded
        elif not attacking and age < 2:
            fighter.parries = blow.stopped_by


def _select(team: list[FighterView], stage: Stage, active: bool) -> None:
    chosen = team[stage.cursor]
    chosen.selected = active
    if isinstance(stage, Aiming):
        chosen.wields = chosen.weapon if stage.with_card else chosen.character
    if isinstance(stage, Exchanging):
        for place, card in stage.cards.items():
            team[place].weapon = card
            team[place].lie = Lie.DISCARD if card in stage.marked else Lie.IN_HAND
    if isinstance(stage, Arming):
        for place, card in stage.cards.items():
            team[place].weapon, team[place].lie = card, Lie.SECRET
        if stage.held is not None:
            chosen.lie = Lie.LIFTED
