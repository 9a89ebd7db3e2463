"""Both games as a PettingZoo environment. It is public: see docs/rl.md."""

import json
from collections.abc import Mapping
from itertools import accumulate, pairwise
from random import Random
from typing import Any, ClassVar

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as missing:
    raise ImportError(
        f"noplab.rl needs {missing.name}. In the project's folder, run: pip install '.[rl]'"
    ) from missing

from nopcore.bots.own import SeatLines
from nopcore.decks.choose import DeckPath, game_for
from nopcore.describe import Json, describe_move
from nopcore.errors import IllegalMove, NopError
from nopcore.games.interface import AnyGame
from nopcore.match import Match
from nopcore.options import Value

__all__ = ["env"]

HIGHEST = 1000
"""No observed number is higher."""
MOST_MOVES = 10_000
"""A match is truncated after these."""
Observation = dict[str, NDArray[Any]]


def env(
    game: str = "nop",
    players: int = 2,
    options: Mapping[str, Value] | None = None,
    deck: DeckPath = None,
    render_mode: str | None = None,
) -> Any:
    """An AEC environment. `deck` is a file. Raises `NopError` for what cannot be played."""
    if render_mode not in (None, "ansi"):
        raise NopError("The only render_mode is 'ansi'.")
    return OrderEnforcingWrapper(CardEnv(game_for(game, players, options, deck), render_mode))


class CardEnv(AECEnv):  # type: ignore[misc]
    """One match after another. Secret choices that are made at once come seat by seat."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "nop_cards_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, game: AnyGame, render_mode: str | None) -> None:
        super().__init__()
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(game.seats)]
        self._game, self._encoding, self._rng = game, game.encoding(), Random()
        self._moves: dict[int, Any] = {}
        """The selected agent's legal moves, by action."""
        parts = self._encoding.observe(Match(game, b"").sight(0))
        ends = [0, *accumulate(map(len, parts.values()))]
        self.layout = {name: slice(*span) for name, span in zip(parts, pairwise(ends), strict=True)}
        """Where each part of an observation lies."""
        actions = self._encoding.actions
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, HIGHEST, (ends[-1],), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal anew. The game's options are fixed by `env`, as the spaces depend on them."""
        if seed is not None:
            self._rng.seed(int(seed))
        self._match = Match(self._game, self._rng.randbytes(32))
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, Json] = {agent: {} for agent in agents}
        self._offer()

    def observe(self, agent: str) -> Observation:
        parts = self._encoding.observe(self._match.sight(self.possible_agents.index(agent)))
        numbers = np.array([number for part in parts.values() for number in part], np.float32)
        mask = np.zeros(self._encoding.actions, np.int8)
        if agent == self.agent_selection:
            mask[list(self._moves)] = 1
        return {"observation": numbers.clip(max=HIGHEST), "action_mask": mask}

    def step(self, action: int | None) -> None:
        agent, match = self.agent_selection, self._match
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None or int(action) not in self._moves:
            raise IllegalMove("Action {action} is not in the action mask.", action=action)
        match.play(self._seat, self._moves[int(action)])
        if winners := self._game.winners(match.public):
            seats = self._game.seats
            for seat, name in enumerate(self.possible_agents):
                self.rewards[name] = ((seat in winners) * seats / len(winners) - 1) / (seats - 1)
            self._accumulate_rewards()
            self.terminations, self._moves = dict.fromkeys(self.agents, True), {}
        elif len(match.moves) >= MOST_MOVES:
            self.truncations, self._moves = dict.fromkeys(self.agents, True), {}
        else:
            self._offer()

    def legal_moves(self) -> dict[int, Json]:
        """What each action that the selected agent may take stands for."""
        decision = self._match.answered[self._seat]
        return {action: describe_move(move, decision) for action, move in self._moves.items()}

    def render(self) -> str | None:
        """What the agent that was last selected sees, as JSON."""
        view = SeatLines(self._match, self._seat).view()["view"]
        return json.dumps(view) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing to release."""

    def _offer(self) -> None:
        match = self._match
        self._seat = seat = match.to_act[0]
        self.agent_selection, sight = self.possible_agents[seat], match.sight(seat)
        numbered = ((self._encoding.action(sight, move), move) for move in match.legal(seat))
        self._moves = {action: move for action, move in numbered if action is not None}
