"""What the player has picked so far on the way to a move of Vaticano."""

from collections.abc import Callable
from functools import partial

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt, Selection
from nopclient.games.vaticano.names import names_of
from nopclient.games.vaticano.preview import odds
from nopclient.games.vaticano.prompt import after_game, prompt_for
from nopclient.games.vaticano.scene import game_just_won
from nopclient.games.vaticano.stages import Aiming, Arming, Exchanging, Stage, begin
from nopclient.i18n import _
from nopcore.bots.hints import Hint
from nopcore.games.vaticano.moves import Attack, Attacked, GameWon, Move
from nopcore.text import N_


class VaticanoSelection(Selection):
    """The `stage` of the open decision, and the end of a game that may lie over it."""

    def __init__(
        self, view: MatchView, play: Callable[[Move], None], tell: Callable[[str], None]
    ) -> None:
        super().__init__(view, play, tell)
        self.stage: Stage | None = None
        self._decision: object = None
        self._finale_seen: object = None
        self.follow(view)

    def follow(self, view: MatchView) -> None:
        self.view = view
        # The enemy's move while both are arming must not undo the player's work.
        decision = (view.seat, view.decision, view.private, view.public.teams)
        if decision != self._decision or view.decision is None:
            self._decision, self.stage = decision, None
        if self.stage is None and view.legal:
            self.stage = begin(view)

    @property
    def finale(self) -> tuple[Attacked, GameWon] | None:
        """The end of a game, which stays over the next deal until the player puts it away."""
        view = self.view
        moved_on = view.seat is not None and view.decision is None and not view.winners
        resigned = view.winners != view.public.winners
        if moved_on or resigned or self._finale_seen == view.public.teams:
            return None
        return game_just_won(view)

    @property
    def live(self) -> Stage | None:
        """The stage, while the player can work on it."""
        return None if self.view.locked or self.finale else self.stage

    @property
    def move(self) -> Move | None:
        return None if self.live is None else self.live.move

    def warning(self, move: Move) -> str:
        stage = self.stage
        if not (isinstance(move, Attack) and isinstance(stage, Aiming)):
            return ""
        if odds(self.view, move) or not stage.can_fell:
            return ""
        name = names_of(self.view.game).fighter(
            self.view.public, 1 - self.view.sight.seat, move.target
        )
        return _("{target} is sure to stop that, and another attack could work.", target=name)

    def checked(self, advice: Hint) -> Hint:
        """The advice, or the best odds instead if it is an attack that is known to be stopped."""
        if not self.warning(advice.move):
            return advice
        best = max(self.view.legal, key=partial(odds, self.view))
        return Hint(best, N_("It has the best odds that are known."))

    def verb(self) -> str:
        if self.finale:
            return _("See the table") if self.view.winners else _("Next game")
        match stage := self.live:
            case Aiming():
                return _("Aim") if stage.target is None else _("Attack")
            case Arming():
                return _("Arm") if stage.held is None else _("Swap")
            case Exchanging():
                return _("Exchange") if stage.marked else _("Keep all")
        return ""

    def interlude(self) -> str:
        return _("END OF GAME {game}", game=sum(self.view.public.wins)) if self.finale else ""

    def prompt(self) -> Prompt:
        finale = self.finale
        return after_game(self.view, finale[1]) if finale else prompt_for(self.view, self.live)

    def select(self, move: Move) -> None:
        self.back()
        if self.stage is not None:
            self.stage.adopt(move)

    def confirm(self) -> None:
        if self.finale:
            self.back()
        elif (move := self.move) is not None:
            self._commit(move)
        elif self.live is not None:
            self.live.go_on()

    def back(self) -> None:
        self._asked = None
        if self.finale:
            self._finale_seen = self.view.public.teams
        elif self.live is not None:
            self.live.back()

    def toggle(self) -> None:
        if isinstance(stage := self.live, Aiming):
            self.wield(not stage.with_card)
        elif stage is not None:
            stage.toggle()

    def wield(self, with_card: bool) -> None:
        """The attacker's own attack, or its card's."""
        if isinstance(stage := self.live, Aiming):
            stage.wield(with_card)
            if with_card and not stage.with_card:
                self._tell(_("That card has no attack."))

    def pick(self, place: int) -> None:
        """A place by its number: in one's own team, or in the enemy's while aiming."""
        if (stage := self.live) is not None:
            seat, aiming = self.view.sight.seat, isinstance(self.move, Attack)
            if self._may_pick(1 - seat if aiming else seat, place, stage):
                stage.pick(place)

    def tap(self, seat: int, place: int, on_card: bool, confirms: bool = True) -> bool:
        """A character or its weapon card. False if it has no part in this decision.

        A tap on the enemy that is aimed at `confirms` the attack.
        """
        stage, mine = self.live, seat == self.view.seat
        if stage is None or not (mine or isinstance(stage, Aiming)):
            return False
        if not self._may_pick(seat, place, stage):
            return True
        if not isinstance(stage, Aiming):
            stage.pick(place)
        elif mine:
            stage.back()
            stage.pick(place)
            self.wield(on_card)
        elif stage.target == place and confirms:
            self.confirm()
        else:
            stage.aim(place)
        return True

    def _may_pick(self, seat: int, place: int, stage: Stage) -> bool:
        """Whether a character can be picked. If not, the player is told why."""
        board = self.view.public
        name = names_of(self.view.game).fighter(board, seat, place)
        if board.teams[seat][place].fallen:
            self._tell(_("{name} has fallen.", name=name))
        elif seat == self.view.seat and place not in stage.places:
            self._tell(_("{name} has already attacked in this round.", name=name))
        else:
            return True
        return False


SELECTION = VaticanoSelection
