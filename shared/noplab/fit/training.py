"""Trains a `Network` on episodes, by temporal differences. Only this module needs NumPy.

A position should be worth what followed it. That is mostly luck, while two moves seldom differ by
more than a point or two. So a move is also compared with a branch that met the same luck.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nopcore.games.network import ONE, Network
from noplab.fit.self_play import Episode

Floats = NDArray[np.float32]
Bytes = NDArray[np.uint8]

BATCH = 256
BRANCH_WEIGHT = 1.5
"""How much an error in the difference between two moves counts, where a position's counts 1."""
DECAY = 0.2
"""How strongly weights are drawn to zero, as in AdamW."""
AVERAGED = 0.003
"""The network given out is a running mean of the steps, in which each new one counts this much."""
_CHUNK, _SAMPLE = 1024, 100_000


class TrainingSet:
    """Episodes as NumPy arrays. `features` is indexed by position, seat and measure."""

    def __init__(self, episodes: Sequence[Episode]) -> None:
        self.lengths = np.array([len(episode.positions) for episode in episodes])
        self.results = np.array([episode.result for episode in episodes], np.float32)
        self.regrets = np.array([r for episode in episodes for r in episode.regrets], np.float32)
        data = b"".join([position for episode in episodes for position in episode.positions])
        shape = len(self.regrets), self.results.shape[1], -1
        self.features = np.frombuffer(data, np.uint8).reshape(shape)
        starts = (np.cumsum(self.lengths) - self.lengths).tolist()
        branches = [
            (start + branch.at, branch.first, branch.second)
            for start, episode in zip(starts, episodes, strict=True)
            for branch in episode.branches
        ]
        self.branch_at = np.full(len(self.features), -1)
        """For each position, the number of its branch, or -1."""
        self.branch_at[[at for at, _, _ in branches]] = np.arange(len(branches))
        self.firsts = self._rows([first for _, first, _ in branches])
        self.seconds = self._rows([s if isinstance(s, bytes) else f for _, f, s in branches])
        self.endings = np.array([np.nan if isinstance(s, bytes) else s for _, _, s in branches])
        """The result of each branch in which the match ended."""

    def _rows(self, positions: list[bytes]) -> Bytes:
        return np.frombuffer(b"".join(positions), np.uint8).reshape(-1, *self.features.shape[1:])

    def targets(self, values: Floats, trace: float) -> Floats:
        """The λ-returns: each position should be worth what followed it, and at last the result."""
        targets, ends = np.empty_like(values), np.cumsum(self.lengths) - 1
        targets[ends] = self.results
        for back in range(1, int(self.lengths.max())):
            here = ends[self.lengths > back] - back
            after = here + 1
            onward = trace * targets[after] + (1 - trace) * values[after]
            targets[here] = onward + self.regrets[after, None]
        return targets


class Trainer:
    """Trains a network with Adam, in floats and on features brought to a common scale.

    `start` is a network to go on from, or the number of units of a new one.
    """

    def __init__(self, sample: TrainingSet, start: Network | int, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        rows = sample.features.reshape(-1, sample.features.shape[2])[:_SAMPLE]
        self._mean = rows.mean(0).astype(np.float32)
        self._spread = np.maximum(rows.std(0), 0.5).astype(np.float32)
        if isinstance(start, int):
            hidden = self._rng.normal(0, 0.5 / np.sqrt(rows.shape[1]), (rows.shape[1], start))
            # What never varies here would keep its random weights, and may vary at a bigger table.
            hidden[rows.min(0) == rows.max(0)] = 0
            parts = [hidden, np.full(start, 0.2), self._rng.normal(0, 0.05, start)]
        else:
            units = np.array(start.units).T / ONE
            bias = units[-1] + self._mean @ units[:-1]
            parts = [units[:-1] * self._spread[:, None], bias, np.array(start.output) / ONE]
        self._parts: list[Floats] = [part.astype(np.float32) for part in parts]
        self._averages = [part.copy() for part in self._parts]
        self._moments = [(np.zeros_like(part), np.zeros_like(part)) for part in self._parts]
        self._steps = 0

    def network(self) -> Network:
        hidden, bias, output = (part.astype(np.float64) for part in self._averages)
        whole = np.rint(ONE * hidden / self._spread[:, None])
        units = np.vstack([whole, np.rint(ONE * bias - self._mean @ whole)]).T.astype(int)
        outputs = np.rint(ONE * output).astype(int)
        return Network(tuple(map(tuple, units.tolist())), tuple(outputs.tolist()))

    def train(self, examples: TrainingSet, trace: float, rate: float) -> None:
        """One pass over the examples, in a random order."""
        values = self._values(examples.features)
        targets, next_values = examples.targets(values, trace), examples.targets(values, 0.0)
        endings = examples.endings[:, None].astype(np.float32)
        seconds = np.where(np.isnan(endings), self._values(examples.seconds), endings)
        order = self._rng.permutation(len(values))
        for start in range(0, len(order), BATCH):
            batch = order[start : start + BATCH]
            forked = np.flatnonzero(examples.branch_at[batch] >= 0)
            branches = examples.branch_at[batch[forked]]
            features = np.concatenate([examples.features[batch], examples.firsts[branches]])
            inputs, active, chances = self._forward(self._parts, features)
            gaps = chances[forked] - chances[len(batch) :]
            gaps -= next_values[batch[forked]] - seconds[branches]
            errors = np.concatenate([chances[: len(batch)] - targets[batch], -BRANCH_WEIGHT * gaps])
            errors[forked] += BRANCH_WEIGHT * gaps
            errors = errors.reshape(-1) / len(batch)
            back = errors[:, None] * self._parts[2] * (active > 0)
            self._step([inputs.T @ back, back.sum(0), errors @ active], rate)

    def _values(self, features: Bytes) -> Floats:
        chunks = np.array_split(features, 1 + len(features) // _CHUNK)
        return np.concatenate([self._forward(self._averages, chunk)[2] for chunk in chunks])

    def _forward(self, parts: list[Floats], features: Bytes) -> tuple[Floats, Floats, Floats]:
        """The scaled features, the units' values, and the chances."""
        hidden, bias, output = parts
        inputs = (features.reshape(-1, features.shape[2]) - self._mean) / self._spread
        active = np.maximum(inputs @ hidden + bias, 0)
        scores = (active @ output).reshape(features.shape[:2])
        if scores.shape[1] == 1:
            return inputs, active, (1 + np.tanh(scores / 2)) / 2
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return inputs, active, odds / odds.sum(1, keepdims=True)

    def _step(self, gradients: list[Floats], rate: float) -> None:
        self._steps += 1
        size = rate * (1 - 0.999**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        newest = max(AVERAGED, 4 / (3 + self._steps))
        for part, average, (mean, square), gradient in zip(
            self._parts, self._averages, self._moments, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            part -= size * mean / (np.sqrt(square) + 1e-8) + rate * DECAY * part
            average += newest * (part - average)
