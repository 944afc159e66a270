"""Sowflip as a bot in OpenSpiel, against its Monte Carlo tree search. It needs `pip install open-spiel`."""

import pyspiel

import sowflip

# Our names for OpenSpiel's games.
VARIANTS = {"othello": "othello", "oware": "abapa", "mancala": "kalah"}


class SowflipBot(pyspiel.Bot):  # type: ignore[misc]
    def __init__(self, variant: str, depth: int) -> None:
        super().__init__()
        self.variant = variant
        self.engine = sowflip.Engine(depth=depth, seed=1)

    def restart_at(self, state: pyspiel.State) -> None:
        """There is nothing to reset, since `step` replays the game."""

    def step(self, state: pyspiel.State) -> int:
        game = sowflip.Game(self.variant)
        for action in state.history():
            game.play(action - self.first_action(game))
        return game.action_of(self.engine.choose(game)) + self.first_action(game)

    def first_action(self, game: sowflip.Game) -> int:
        """OpenSpiel's mancala numbers the pits 1 to 6 and 8 to 13. Its other games number their moves as we do."""
        if self.variant != "kalah":
            return 0
        return 1 if game.turn == "south" else 8


for name, variant in VARIANTS.items():
    rules = pyspiel.load_game(name)
    rollouts = pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1)
    search = pyspiel.MCTSBot(rules, rollouts, 2, 100, 100, False, 1, False)
    ours, theirs = pyspiel.evaluate_bots(rules.new_initial_state(), [SowflipBot(variant, depth=8), search], seed=1)
    print(f"{name}: Sowflip {ours:+.0f}, tree search {theirs:+.0f}")
