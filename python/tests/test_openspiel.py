import random

import numpy as np
import pyspiel
import pytest

from sowflip import Game


@pytest.mark.parametrize(("variant", "name"), [("othello", "othello"), ("abapa", "oware"), ("kalah", "mancala")])
def test_actions_and_observations_agree_with_openspiel(variant, name):
    rng, actions_seen = random.Random(1), set()
    for _ in range(100):
        game, state = Game(variant), pyspiel.load_game(name).new_initial_state()
        while not state.is_terminal():
            player, seen = state.current_player(), game.observation()
            first_action = [1, 8][player] if variant == "kalah" else 0
            assert game.turn == game.sides[player]
            assert [action + first_action for action in game.legal_actions()] == state.legal_actions()
            theirs = np.array(state.observation_tensor(player))
            if variant == "othello":
                assert np.array_equal(seen, theirs.reshape(3, 8, 8))
            else:
                order = [*range(1, 7), *range(8, 14), 7, 0] if variant == "kalah" else list(range(14))
                south = game.observation("south")
                assert np.allclose(south, theirs[order] * (1 if variant == "kalah" else 48))
                assert np.array_equal(seen, south[[*range(6, 12), *range(6), 13, 12]] if player else south)
            action = rng.choice(game.legal_actions())
            actions_seen.add(action)
            game.play(action)
            state.apply_action(action + first_action)
        assert game.is_over
    assert len(actions_seen) == (61 if variant == "othello" else 6)
