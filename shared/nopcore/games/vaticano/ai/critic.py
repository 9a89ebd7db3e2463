"""Vaticano for the review: why one move is worse than another."""

from random import Random

from nopcore.games.critic import Critic, Reason
from nopcore.games.interface import Card
from nopcore.games.vaticano.ai.heuristic import Advisor, VaticanoSight
from nopcore.games.vaticano.ai.odds import chance_to_fall
from nopcore.games.vaticano.ai.sampler import Sampler
from nopcore.games.vaticano.moves import Arm, Attack, Exchange, Move
from nopcore.games.vaticano.rules import GAMES_TO_WIN, standing, team_of
from nopcore.games.vaticano.view import ARM, Board
from nopcore.text import N_

LONGER_ODDS = 0.1
"""A difference in the chance of a fall that is worth giving as the reason."""
DEALS = 60

FAULTS = {
    "missed-win": N_("Another attack was sure to put out {other} and win the game."),
    "stopped": N_("It was bound to be stopped, and another attack had a chance of {second}%."),
    "stopped-not-sure": N_("It was bound to be stopped, and {other} was sure to fall."),
    "longer-odds": N_("Its chance was {n}%, and another attack had {second}%."),
    "odds-not-sure": N_("Its chance was {n}%, and {other} was sure to fall."),
    "likely-shield": N_(
        "An enemy who arms well had likely prepared {card} for it: about {n}% to fall, "
        "against {second}% for another attack."
    ),
    "spent-target": N_("{card} had already attacked. {other} had not, and could fall first."),
    "wrong-attacker": N_("It was better to attack with {other} now, and keep {card} for later."),
    "doubled-defence": N_("{other} added nothing to {card}'s own defence."),
    "kept-poor": N_("{card} did little against these enemies."),
    "gave-up-good": N_("{card} served you better than a new card was likely to."),
}


class VaticanoCritic(Critic[Move]):
    """The `Critic` for one decision in Vaticano."""

    def __init__(self, advisor: Advisor, sight: VaticanoSight) -> None:
        self.advisor, self.rules, self.sight = advisor, advisor.rules, sight
        self.board, self.seat = sight.public, sight.seat
        self.guess = self.board.tasks[self.seat] is ARM
        self.stake = _stake(self.board)

    def sure_win(self) -> Move | None:
        """A win of this game, as nothing in one carries over to the next."""
        legal = self.rules.legal(self.board, self.sight.private, self.seat)
        return next(filter(self._wins, legal), None)

    def alike(self, one: Move, other: Move) -> bool:
        """Either of a character's attacks shows the same cards, so only their chances differ."""
        if isinstance(one, Attack) and isinstance(other, Attack):
            same_pair = (one.attacker, one.target) == (other.attacker, other.target)
            if same_pair and self._odds(one) == self._odds(other) in (0, 1):
                return True
            return one == other or (self._wins(one) and self._wins(other))
        assert not isinstance(one, Attack) and not isinstance(other, Attack)
        look = self.rules.lookalike
        return [look[card] for card in one.cards] == [look[card] for card in other.cards]

    def reason(self, played: Move, best: Move) -> Reason:
        match played, best:
            case Attack() as made, Attack() as better:
                return self._wrong_attack(made, better)
            case Arm(given), Arm(better_given):
                return self._wrong_arming(given, better_given)
            case Exchange(gone), Exchange(better_gone):
                if kept := [card for card in better_gone if card not in gone]:
                    return Reason("kept-poor", (min(kept, key=self._best_fit),))
                lost = [card for card in gone if card not in better_gone]
                return Reason("gave-up-good", (max(lost, key=self._best_fit),))
        return Reason()

    def spell(self, move: Move) -> str:
        faces, board, seat = self.rules.faces, self.board, self.seat
        if isinstance(move, Attack):
            attacker = faces[board.teams[seat][move.attacker].card].title
            target = faces[board.teams[1 - seat][move.target].card].title
            hand = self.sight.private
            weapon = self.rules.attack_of(board, hand, seat, move.attacker, move.with_card)
            return f"attack {target} with {attacker}'s {weapon}"
        cards = [faces[card].title for card in move.cards]
        if isinstance(move, Exchange):
            return f"exchange {'; '.join(cards) or 'nothing'}"
        team = [faces[who].title for who in team_of(board, seat)]
        return "arm " + "; ".join(map(": ".join, zip(team, cards, strict=True)))

    def _wrong_attack(self, made: Attack, better: Attack) -> Reason:
        odds, better_odds = self._odds(made), self._odds(better)
        ours, enemies = self.board.teams[self.seat], self.board.teams[1 - self.seat]
        target, other = enemies[made.target], enemies[better.target]
        targets, figures = (target.card, other.card), (_percent(odds), _percent(better_odds))
        if self._wins(better):
            return Reason("missed-win", targets, certain=odds == 0)
        if odds == 0 < better_odds:
            kind = "stopped-not-sure" if better_odds == 1 else "stopped"
            return Reason(kind, targets, figures=figures)
        if better_odds - odds >= LONGER_ODDS:
            kind = "odds-not-sure" if better_odds == 1 else "longer-odds"
            return Reason(kind, targets, figures=figures)
        if target.turned and not other.turned:
            return Reason("spent-target", targets)
        read, better_read = self._read_odds(made), self._read_odds(better)
        if target.shown is None and better_read - read >= LONGER_ODDS:
            return Reason("likely-shield", targets, figures=(_percent(read), _percent(better_read)))
        if made.target == better.target and made.attacker != better.attacker:
            return Reason("wrong-attacker", (ours[made.attacker].card, ours[better.attacker].card))
        return Reason()

    def _wrong_arming(self, given: tuple[Card, ...], better: tuple[Card, ...]) -> Reason:
        stops = self.advisor.stops
        for who, card, other in zip(team_of(self.board, self.seat), given, better, strict=True):
            if not stops[card] & ~stops[who] and stops[other] & ~stops[who]:
                return Reason("doubled-defence", (who, card))
        return Reason()

    def _best_fit(self, card: Card) -> float:
        return max(self.advisor.fit(who, card) for who in team_of(self.board, self.seat))

    def _odds(self, attack: Attack) -> float:
        return float(chance_to_fall(self.rules, self.sight, attack))

    def _read_odds(self, attack: Attack) -> float:
        """The chance of a fall as the search sees it. `_odds` supposes that the enemy drew lots."""
        if (odds := self._odds(attack)) in (0, 1):
            return odds
        rules, sight, enemy = self.rules, self.sight, 1 - self.seat
        weapon = rules.attack_of(
            self.board, sight.private, self.seat, attack.attacker, attack.with_card
        )
        sampler, rng = Sampler(self.advisor, sight), Random(0)
        shields = [sampler.deal(rng).hands[enemy].armed[attack.target] for _ in range(DEALS)]
        falls = sum(card is not None and not rules.stops(card, weapon) for card in shields)
        return (falls + 1) / (DEALS + 2)

    def _wins(self, move: Move) -> bool:
        last_enemy = len(standing(self.board, 1 - self.seat)) == 1
        return last_enemy and isinstance(move, Attack) and self._odds(move) == 1


def _percent(odds: float) -> int:
    """An uncertain chance is never rounded to a certain one."""
    return round(100 * odds) if odds in (0, 1) else min(max(round(100 * odds), 1), 99)


def _stake(board: Board) -> float:
    """What this game means for the match, between equals: all of it if it decides, or half."""
    return 1.0 if min(board.wins) == GAMES_TO_WIN - 1 else 0.5
