"""What the player has picked so far on the way to a move of NOP, and the prompt that tells it."""

from collections.abc import Callable

from nopclient.connection.view import MatchView
from nopclient.games.interface import Prompt, Selection, victory
from nopclient.games.nop.names import card_name, card_use, points, rules_of
from nopclient.games.nop.preview import CardPlay, gift, preview, why_not
from nopclient.i18n import _, ngettext
from nopcore.games.interface import Card
from nopcore.games.nop.ai.heuristic import rate
from nopcore.games.nop.moves import ChooseProject, Move, OpenProject, Pass
from nopcore.games.nop.view import Phase


class NopSelection(Selection):
    """A cursor on the hand or the reserve, and one of the ways to play the card under it."""

    def __init__(
        self, view: MatchView, play: Callable[[Move], None], tell: Callable[[str], None]
    ) -> None:
        super().__init__(view, play, tell)
        self.opening = False
        """The reserve is laid out, for an additional Project."""
        self.passing = False
        """A pass is ready: the player asked for it, or no card is of use."""
        self.in_hand = 0
        self.in_reserve = 0
        self._way: int | None = None
        self._plays: dict[Card, list[CardPlay]] = {}
        self._worth: dict[Move | None, float] = {}
        self._tapped: Move | None = None
        """The move that the last tap set up. Only a second tap on it makes it."""
        self._begin()

    def follow(self, view: MatchView) -> None:
        old, self.view = self.view, view
        if (view.decision, view.private, view.public) != (old.decision, old.private, old.public):
            # While all choose at once, a rival's choice must not move this player's cursor.
            if view.decision is None or view.decision != old.decision:
                self.in_reserve = 0
            self._begin()

    def _begin(self) -> None:
        view = self.view
        self.opening = self.passing = False
        self._way, self._tapped, self._plays, self._worth = None, None, {}, {}
        self.in_hand = max(min(self.in_hand, len(self.hand) - 1), 0)
        self.in_reserve = max(min(self.in_reserve, len(self.reserve) - 1), 0)
        if view.seat is None or view.decision is None:
            return
        # Not `view.legal`: a locked table keeps its cursor and its dimmed cards.
        for move in view.game.legal(view.public, view.private, view.seat):
            if isinstance(move, CardPlay):
                self._plays.setdefault(move.card, []).append(move)
                worth = rate(rules_of(view), view.sight, move)[0]
                self._worth[move] = min(worth, -1) if gift(view, move) else worth
        for plays in self._plays.values():
            plays.sort(key=self._down_the_table)
        if self.card not in (useful := self.useful()) and useful:
            self.in_hand = self.hand.index(useful[0])
        self.back()

    def _down_the_table(self, play: CardPlay) -> tuple[int, int]:
        owner, place = self.view.public.find(play.project)
        return (owner - (self.view.seat or 0) - 1) % len(self.view.seats), place

    @property
    def hand(self) -> tuple[Card, ...]:
        return () if self.view.private is None else tuple(self.view.private.cards)

    @property
    def reserve(self) -> tuple[Card, ...]:
        return () if self.view.private is None else tuple(self.view.private.reserve)

    @property
    def picking(self) -> bool:
        """Whether the cursor is on the reserve."""
        choosing = self.view.public.phase is not Phase.PLAY
        return self.view.decision is not None and (self.opening or choosing)

    @property
    def may_open(self) -> bool:
        return any(isinstance(move, OpenProject) for move in self.view.legal)

    @property
    def second_thoughts(self) -> bool:
        """The player is being asked whether they mean this move, and may go `back`."""
        return self.asking or (self.passing and bool(self.useful()))

    @property
    def card(self) -> Card | None:
        if self.picking:
            return self.reserve[self.in_reserve]
        return self.hand[self.in_hand] if self.hand else None

    @property
    def ways(self) -> list[CardPlay]:
        return [] if self.picking or self.card is None else self._plays.get(self.card, [])

    @property
    def way(self) -> int:
        """Which of the `ways` is selected.

        Until the player picks, the one that they likely mean.
        """
        if self._way is not None:
            return self._way
        worths = [self._worth[play] for play in self.ways]
        # Which of the good ways is the best would be a hint.
        ranks = worths if self.view.hints else [float(worth > 0) for worth in worths]
        return ranks.index(max(ranks))

    @property
    def move(self) -> Move | None:
        if not self.view.legal:
            return None
        if self.picking:
            card = self.reserve[self.in_reserve]
            return OpenProject(card) if self.opening else ChooseProject(card)
        if self.passing or not self._plays:
            return Pass()
        return self.ways[self.way] if self.ways else None

    def playable(self, card: Card) -> bool:
        return card in self._plays

    def useful(self) -> list[Card]:
        return [c for c in self.hand if any(self._worth[p] > 0 for p in self._plays.get(c, ()))]

    # What the player does

    def point_at(self, place: int) -> None:
        self.passing, self._tapped = False, None
        if self.picking:
            self.in_reserve = place if place < len(self.reserve) else self.in_reserve
        elif place < len(self.hand) and place != self.in_hand:
            self.in_hand, self._way = place, None

    def step(self, by: int) -> None:
        if self.picking:
            self.point_at((self.in_reserve + by) % len(self.reserve))
        elif self.hand:
            self.point_at((self.in_hand + by) % len(self.hand))

    def next_way(self, by: int) -> None:
        self.passing, self._tapped = False, None
        if self.ways:
            self._way = (self.way + by) % len(self.ways)

    def select(self, move: Move) -> None:
        self.opening, self.passing = isinstance(move, OpenProject), isinstance(move, Pass)
        self._tapped = None
        if isinstance(move, ChooseProject | OpenProject):
            self.in_reserve = self.reserve.index(move.card)
        elif not isinstance(move, Pass):
            self.in_hand = self.hand.index(move.card)
            self._way = self.ways.index(move)

    def tap_card(self, place: int) -> None:
        tapped = self._tapped
        self.point_at(place)
        self._tap(tapped)

    def tap_project(self, project: Card) -> bool:
        """Aim at a Project, and play on a second tap.

        False if the selected card cannot go there.
        """
        if aimed := self.aim_at(project):
            self._tap(self._tapped)
        return aimed

    def aim_at(self, project: Card) -> bool:
        """Aim at a Project, and never play. False if the selected card cannot go there."""
        ways = [play for play in self.ways if play.project == project and self.view.legal]
        if ways and self.move not in ways:
            self.select(ways[0])
        return bool(ways)

    def _tap(self, before: Move | None) -> None:
        self._tapped = self.move
        if before == self.move and not isinstance(before, Pass):
            self.confirm()

    def confirm(self) -> None:
        if (move := self.move) is not None:
            self._commit(move)

    def back(self) -> None:
        """Put away the reserve and any warning, and leave a harmful move for a useful one."""
        self.opening, self._asked, self._tapped = False, None, None
        useful = self.useful()
        self.passing = bool(self._plays) and not useful
        if useful and self._worth.get(self.move, 1) <= 0:
            self.in_hand, self._way = (
                self.hand.index(self.card if self.card in useful else useful[0]),
                None,
            )

    def pass_turn(self) -> None:
        """Pass. With a useful card in hand, the player is asked first."""
        if Pass() in self.view.legal:
            if self.passing or not self.useful():
                self._play(Pass())
            else:
                self.select(Pass())

    def open_another(self) -> None:
        if self.may_open:
            opening = not self.opening
            self.back()
            self.opening = opening
        elif self.view.legal and not self.picking:
            self._tell(_("You cannot open another Project now. The rules say when you can."))

    # What the player is told

    def warning(self, move: Move) -> str:
        scored = gift(self.view, move) if isinstance(move, CardPlay) else ""
        return scored and _("Careful: {outcome} Are you sure?", outcome=scored)

    def verb(self) -> str:
        if (move := self.move) is None:
            return ""
        return (
            _("Play") if isinstance(move, CardPlay) else _("Pass") if move == Pass() else _("Start")
        )

    def heading(self) -> str:
        """The title of the reserve, while the player is `picking` from it."""
        if self.opening:
            return _("Open another Project")
        if self.view.public.phase is Phase.SETUP:
            return _("Choose your first Project, in secret")
        return _("Choose your next Project")

    def prompt(self) -> Prompt:
        view, move, card = self.view, self.move, self.card
        if view.winners:
            return Prompt(victory(view, view.winners), "strong")
        if view.own_seat is None:
            return Prompt("" if view.locked else _("You are watching."), "quiet")
        if isinstance(move, CardPlay):
            harmful = self._worth[move] < 0
            return Prompt(preview(view, move).text, "warning" if harmful else "plain", "play")
        if isinstance(move, ChooseProject | OpenProject):
            return Prompt(self._terms(move.card), cue="start")
        if isinstance(move, Pass):
            if useful := self.useful():
                name = card_name(view, useful[0])
                return Prompt(
                    _("{card} could be of use. Pass all the same?", card=name), "urgent", "pass"
                )
            if self._plays or card is None:
                return Prompt(_("None of your cards is of use now."), cue="draw")
            return Prompt(why_not(view, card), cue="draw")
        if view.legal and card is not None:
            return Prompt(why_not(view, card), "quiet")
        if view.private is not None and view.private.chosen is not None:
            name = card_name(view, view.private.chosen)
            return Prompt(
                _("You chose {project}. It is shown when all have chosen.", project=name), "quiet"
            )
        return Prompt("" if card is None or view.locked else card_use(view, card), "quiet")

    def _terms(self, project: Card) -> str:
        rules = rules_of(self.view)
        return ngettext(
            "{project}: {points} for {n} slot.",
            "{project}: {points} for {n} slots.",
            len(rules.icons[project]),
            project=card_name(self.view, project),
            points=points(rules.points[project]),
        )


SELECTION = NopSelection
