"""Any variant as a PettingZoo environment. It needs `pip install pettingzoo`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.test import api_test

import sowflip


class SowflipEnv(AECEnv):  # type: ignore[misc]
    def __init__(self, variant: str = "othello") -> None:
        super().__init__()
        self.metadata = {"name": "sowflip_v0", "render_modes": ["ansi"]}
        self.render_mode = "ansi"
        self.game = sowflip.Game(variant)
        self.sides = dict(zip(("player_0", "player_1"), self.game.sides, strict=True))
        self.possible_agents = list(self.sides)
        start, actions = self.game.observation(), self.game.action_count
        board = spaces.Box(0, 1 if start.ndim == 3 else start.sum(), start.shape, np.float32)
        mask = spaces.Box(0, 1, (actions,), np.int8)
        self.observation_spaces = {agent: spaces.Dict(observation=board, action_mask=mask) for agent in self.sides}
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.sides}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.game = sowflip.Game(self.game.variant)
        self.agents = list(self.sides)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

    def observe(self, agent: str) -> dict[str, Any]:
        mask = np.zeros(self.game.action_count, np.int8)
        mask[self.game.legal_actions()] = self.game.turn == self.sides[agent]
        return {"observation": self.game.observation(self.sides[agent]), "action_mask": mask}

    def step(self, action: int) -> None:
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(action)
        for agent, side in self.sides.items():
            self.terminations[agent] = self.game.is_over
            self.rewards[agent] = 0 if self.game.winner in (None, "draw") else 1 if self.game.winner == side else -1
            if self.game.turn == side:
                self.agent_selection = agent
        self._accumulate_rewards()

    def render(self) -> str:
        return str(self.game)

    def close(self) -> None:
        """It holds nothing that needs closing."""


if __name__ == "__main__":
    for variant in sowflip.VARIANTS:
        api_test(SowflipEnv(variant))
