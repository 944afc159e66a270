"""Whenever a random action deletes a move or changes a finished game, the Back button must undo it.

The actions are seeded. The engine's choices are not, so a failure prints the actions and the game.
"""

from collections import Counter
from random import Random

from playwright.sync_api import Locator

from .finished_games import outcome
from .harness import BoardPage, Environment, Record, check, check_equal, lines_of

SEED = 1
ROUNDS = 4
# A round performs this list in a random order.
ACTIONS = [
    *["move"] * 7,
    *["step", "list", "go on", "take back", "resign"] * 2,
    *["reply", "tab", "reload", "back", "flag", "opponent", "review", "comment", "promote", "delete", "try"],
]
# Each button, with the tab that has it.
BUTTONS = {
    "go on": ("Play", "#go-on"),
    "take back": ("Play", "#take-back"),
    "promote": ("Analyse", "#promote"),
    "delete": ("Analyse", "#delete"),
    "try": ("Analyse", "#play-from-here"),
}


def all_moves(record: Record) -> set[tuple[str, ...]]:
    """Return every move of the tree, each as the line that leads to it."""
    return {tuple(line[: ply + 1]) for line in lines_of(record) for ply in range(len(line))}


class RandomUser:
    def __init__(self, board: BoardPage, random: Random) -> None:
        self.board = board
        self.random = random
        # The game in each entry of the history, up to the current one.
        self.history: list[Record] = []
        self.performed: list[str] = []

    def begin(self) -> None:
        self.board.new_game("Othello 4×4", self.random.choice(["", "1"]), clock="180+2")
        self.history = [self.board.record()]

    def click_any(self, controls: Locator) -> bool:
        count = controls.count()
        if count > 0:
            controls.nth(self.random.randrange(count)).dispatch_event("click")
        return count > 0

    def act(self, action: str) -> bool:
        """Perform an action, and return whether the page offered it."""
        board = self.board
        match action:
            case "move":
                board.let_engine_move()
                return self.click_any(board["#board .legal, #pass:visible"])
            case "reply":
                board.let_engine_move()
            case "step":
                return self.click_any(board["#first, #previous, #next, #last"])
            case "list":
                return self.click_any(board["#moves button"])
            case "tab":
                board.select_tab(self.random.choice(["Play", "Analyse", "Openings", "Practice"]))
            case "reload":
                board.reload()
            case "flag":
                board.select_tab("Play")
                board.page.clock.fast_forward(600_000)
            case "opponent":
                board.select_tab("Play")
                board["#opponent"].select_option(self.random.choice(["", "rating 200", "level 2"]))
            case "review":
                board.select_tab("Review")
                board["#reviewing"].wait_for(state="hidden")
                self.click_any(board["#worst button:visible"])
            case "resign":
                board.select_tab("Play")
                return self.click_any(board["#resign:enabled"]) and self.click_any(board["#answers button"])
            case "comment":
                board.select_tab("Analyse")
                board["#comment"].fill(f"Note {len(self.performed)}")
            case _:
                panel, button = BUTTONS[action]
                board.select_tab(panel)
                return self.click_any(board[f"{button}:visible:enabled"])
        return True

    def go_back(self) -> None:
        self.history.pop()
        self.board.go_back()
        check_equal(self.board.record(), self.history[-1], "the game after Back")

    def act_and_check(self, action: str) -> None:
        if action == "back":
            if len(self.history) > 1:
                self.performed.append(action)
                self.go_back()
            return
        before, history_key = self.history[-1], self.board.history_key()
        if self.act(action):
            self.performed.append(action)
        after = self.board.record()
        check_equal(self.board.moves(), after["moves"], "the list of moves")
        has_lost_moves = not all_moves(before) <= all_moves(after)
        has_changed_outcome = before["winner"] is not None and outcome(before) != outcome(after)
        is_withdrawal = action == "take back" and before["reason"] in ("resign", "time")
        check(not has_lost_moves or action == "delete", f"no move is lost: {after}")
        check(not has_changed_outcome or action in ("delete", "promote") or is_withdrawal, f"the game stays: {after}")
        if self.board.history_key() == history_key:
            check(not has_lost_moves and not has_changed_outcome, "the game as it was stays in the history")
            self.history[-1] = after
            return
        self.history.append(after)
        self.go_back()
        self.board.go_forward()
        self.history.append(after)
        check_equal(self.board.record(), after, "the game after Forward")


def survives_random_actions(env: Environment) -> None:
    random = Random(SEED)
    with env.open_board() as board:
        board.freeze_time()
        user = RandomUser(board, random)
        for _ in range(ROUNDS):
            user.begin()
            for action in ["move"] * random.choice([3, 12]) + random.sample(ACTIONS, len(ACTIONS)):
                try:
                    user.act_and_check(action)
                except BaseException:
                    print(f"After {user.performed}, at {action!r} in {user.history[-1]}")
                    raise
        print(f"  {', '.join(f'{action} {count}' for action, count in Counter(user.performed).most_common())}")


CHECKS = [
    survives_random_actions,
]
