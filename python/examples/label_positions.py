"""Label positions for a network: observations, the engine's values and its best moves, as NumPy arrays.

Usage: python label_positions.py labels.npz
"""

import random
import sys

import numpy as np

import sowflip

rng = random.Random(1)
positions = []
for _ in range(20):
    game = sowflip.Game("othello")
    while not game.is_over:
        positions.append(game.copy())
        game.play(rng.choice(game.legal_actions()))

best = [lines[0] for lines in sowflip.analyze_many(positions, depth=6)]

observations = np.stack([game.observation() for game in positions])
values = np.array([line.score for line in best], dtype=np.float32)
actions = np.array([line.action for line in best])
np.savez_compressed(sys.argv[1], observations=observations, values=values, actions=actions)
print(f"observations {observations.shape}, values from {values.min():+.0f} to {values.max():+.0f} discs")
