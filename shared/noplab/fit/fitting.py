"""The course of a fit: for each size of table, first how to move, and then who is likely to win."""

from collections import deque
from collections.abc import Callable, Iterator
from random import Random

from nopcore.errors import NopError
from nopcore.games import GAMES
from nopcore.games.deck import Deck
from nopcore.games.interface import AnyGame
from nopcore.games.network import Network
from nopcore.games.weights import TableWeights, shipped_weights
from nopcore.match import Match
from noplab.fit.self_play import MOST_MOVES, Episode, SelfPlay
from noplab.fit.training import Trainer, TrainingSet

MOVES_UNITS, CHANCES_UNITS = 32, 16
ROUND = 250
"""The matches that are played with one network before it is trained again."""
MEMORY = 8000
"""How many of the newest episodes are trained on."""
NEW_RATE, KNOWN_RATE = 0.003, 0.0012
"""Adam's first step, for a new network and for one that has been fitted before."""
MOVES_TRACE, CHANCES_TRACE = 0.7, 0.75
"""TD's λ. A low one learns small differences sooner, and a high one keeps closer to the results."""
LEARNING_RIVALS = 0.25
"""The mean number of a learner's rivals who are learners too. The others play as `normal`."""
SKILLED_MATCHES = 0.25
"""The share of the matches for chances in which `normal` gives way to a better player. It is
halved where that is not a network, as `skilled` may cost forty times as much."""
CHANCES_PASSES = 12
_Advance = Callable[[int], None]


class Fit:
    """One run of fitting for a deck.

    `matches` are played to learn the moves at the smallest table. The other stages take shares of
    that number. A bigger table starts from the networks of the one before it. A custom deck starts
    from the game's own, so it needs fewer matches.
    """

    def __init__(self, deck: Deck, seed: int, matches: int) -> None:
        self._deck, self._seed, self._matches = deck, seed, matches
        self._kind = GAMES[deck.game]
        game = self._kind(deck, {}, self._kind.seat_range[0])
        if not game.features(game.start(bytes(32))[0]):
            raise NopError("{game} has no weights to fit.", game=game.title)

    def planned(self, seats: int) -> tuple[int, int]:
        """How many matches a size of table gets, for its moves and for its chances."""
        bigger = seats - self._kind.seat_range[0]
        moves = self._matches // (8 * (1 + bigger) if bigger else 1)
        chances = self._matches // (8 if bigger else 3)
        learns_moves = _count_inputs(self._kind(self._deck, {}, seats)) > 0
        return max(1, moves) * learns_moves, max(1, chances)

    def tables(
        self, sizes: range, from_shipped: bool, advance: _Advance
    ) -> Iterator[tuple[int, TableWeights]]:
        """Fit each size of table in turn. `advance` is told of every match that is played."""
        chances: Network | None = None
        moves: Network | None = None
        for seats in sizes:
            if from_shipped:
                shipped = shipped_weights(self._deck.game).tables[seats]
                chances, moves = shipped.chances, shipped.moves
            game = self._kind(self._deck, {}, seats)
            moves = self._fit_moves(game, moves, advance)
            chances = self._fit_chances(game, chances, moves, advance)
            yield seats, TableWeights(chances, moves)

    def _fit_moves(self, game: AnyGame, start: Network | None, advance: _Advance) -> Network | None:
        """Play a round with the network, train it on the newest matches, and repeat."""
        matches, rng = self.planned(game.seats)[0], Random(f"{self._seed} moves {game.seats}")
        if not matches:
            return None
        network = start or Network(((0,) * (_count_inputs(game) + 1),), (0,))
        play, episodes, trainer = SelfPlay(game, rng), deque[Episode](maxlen=MEMORY), None
        for played in range(0, matches, ROUND):
            # A beginner would lose every match against `normal`, and learn nothing from it.
            rivals = LEARNING_RIVALS / (game.seats - 1) if start or played else 1.0
            for _ in range(min(ROUND, matches - played)):
                episodes += play.for_moves(network, rivals)
                advance(1)
            examples = _training_set(list(episodes))
            trainer = trainer or Trainer(examples, start or MOVES_UNITS, rng.getrandbits(64))
            rate = (KNOWN_RATE if start else NEW_RATE) * (1.05 - played / matches)
            for _ in range(4 if len(episodes) < MEMORY / 4 else 2):
                trainer.train(examples, MOVES_TRACE, rate)
            network = trainer.network()
        return network

    def _fit_chances(
        self, game: AnyGame, start: Network | None, moves: Network | None, advance: _Advance
    ) -> Network:
        """Play all the matches and then train, as no player goes by this network."""
        rng = Random(f"{self._seed} chances {game.seats}")
        play, episodes = SelfPlay(game, rng), list[Episode]()
        for _ in range(self.planned(game.seats)[1]):
            episodes += play.for_chances(moves, SKILLED_MATCHES if moves else SKILLED_MATCHES / 2)
            advance(1)
        examples = _training_set(episodes)
        trainer = Trainer(examples, start or CHANCES_UNITS, rng.getrandbits(64))
        for done in range(CHANCES_PASSES):
            rate = (KNOWN_RATE if start else NEW_RATE) * (1 - done / CHANCES_PASSES)
            trainer.train(examples, CHANCES_TRACE, rate)
        return trainer.network()


def _count_inputs(game: AnyGame) -> int:
    """How many features the game gives for a move: none, if its bots do not learn to choose."""
    match = Match(game, bytes(32))
    outlooks = game.outlooks(match.sight(match.to_act[0])).values()
    return next((len(outlook) for outlook in outlooks if isinstance(outlook, bytes)), 0)


def _training_set(episodes: list[Episode]) -> TrainingSet:
    if not episodes:
        raise NopError(
            "There is nothing to learn from: no match ended within {moves} moves. "
            "Try this deck with noplab simulate.",
            moves=MOST_MOVES,
        )
    return TrainingSet(episodes)
