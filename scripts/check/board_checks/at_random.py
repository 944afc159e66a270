"""Random actions never lose a move, or change a finished game, in a way that Back does not undo.

The actions are seeded. The engine's choices are not, so a failure prints what was done and how the game stood.
"""

from collections import Counter
from random import Random

from playwright.sync_api import Locator

from .finished import outcome
from .harness import Record, Tab, Trial, check, check_equal, lines_of

SEED = 1
ROUNDS = 4
# A round has each of these once, in a random order.
ACTIONS = [
    *["move"] * 7,
    *["step", "list", "go on", "take back", "resign"] * 2,
    *["reply", "tab", "reload", "back", "flag", "opponent", "review", "comment", "promote", "delete", "try"],
]
# Each button, with the tab that has it.
BUTTONS = {
    "go on": ("Play", "#go-on"),
    "take back": ("Play", "#take-back"),
    "resign": ("Play", "#resign"),
    "promote": ("Analyse", "#promote"),
    "delete": ("Analyse", "#delete"),
    "try": ("Analyse", "#play-from-here"),
}


def all_moves(record: Record) -> set[tuple[str, ...]]:
    """Each move, as the way to it."""
    return {tuple(line[: ply + 1]) for line in lines_of(record) for ply in range(len(line))}


class Player:
    def __init__(self, tab: Tab, random: Random) -> None:
        self.tab, self.random = tab, random
        # The game in each entry of the history, up to the present one.
        self.entries: list[Record] = []
        self.done: list[str] = []

    def begin(self) -> None:
        self.tab.start("Othello 4×4", self.random.choice(["", "1"]), clock="180+2")
        self.entries = [self.tab.record()]

    def click_any(self, controls: Locator) -> bool:
        count = controls.count()
        if count > 0:
            controls.nth(self.random.randrange(count)).dispatch_event("click")
        return count > 0

    def act(self, action: str) -> bool:
        """Says whether the page offered the action."""
        tab = self.tab
        match action:
            case "move":
                tab.let_engine_move()
                return self.click_any(tab["#board .legal, #pass:visible"])
            case "reply":
                tab.let_engine_move()
            case "step":
                return self.click_any(tab["#first, #previous, #next, #last"])
            case "list":
                return self.click_any(tab["#moves button"])
            case "tab":
                tab.choose(self.random.choice(["Play", "Analyse", "Openings", "Practice"]))
            case "reload":
                tab.reload()
            case "flag":
                tab.choose("Play")
                tab.page.clock.fast_forward(600_000)
            case "opponent":
                tab.choose("Play")
                tab["#opponent"].select_option(self.random.choice(["", "1", "2"]))
            case "review":
                tab.choose("Review")
                tab["#reviewing"].wait_for(state="hidden")
                self.click_any(tab["#worst button:visible"])
            case "comment":
                tab.choose("Analyse")
                tab["#comment"].fill(f"Note {len(self.done)}")
            case _:
                panel, button = BUTTONS[action]
                tab.choose(panel)
                return self.click_any(tab[f"{button}:visible:enabled"])
        return True

    def go_back(self) -> None:
        self.entries.pop()
        self.tab.go_back()
        check_equal(self.tab.record(), self.entries[-1], "the game after Back")

    def take_turn(self, action: str) -> None:
        if action == "back":
            if len(self.entries) > 1:
                self.done.append(action)
                self.go_back()
            return
        before, entry = self.entries[-1], self.tab.entry()
        if self.act(action):
            self.done.append(action)
        after = self.tab.record()
        check_equal(self.tab.moves(), after["moves"], "the list of moves")
        has_lost_moves = not all_moves(before) <= all_moves(after)
        has_changed_outcome = before["winner"] is not None and outcome(before) != outcome(after)
        is_withdrawal = action == "take back" and before["reason"] in ("resign", "time")
        check(not has_lost_moves or action == "delete", f"no move is lost: {after}")
        check(not has_changed_outcome or action in ("delete", "promote") or is_withdrawal, f"the game stays: {after}")
        if self.tab.entry() == entry:
            check(not has_lost_moves and not has_changed_outcome, "the game as it was stays in the history")
            self.entries[-1] = after
            return
        self.entries.append(after)
        self.go_back()
        self.tab.go_forward()
        self.entries.append(after)
        check_equal(self.tab.record(), after, "the game after Forward")


def survives_random_actions(trial: Trial) -> None:
    random = Random(SEED)
    with trial.tab() as tab:
        tab.freeze_time()
        player = Player(tab, random)
        for _ in range(ROUNDS):
            player.begin()
            for action in ["move"] * random.choice([3, 12]) + random.sample(ACTIONS, len(ACTIONS)):
                try:
                    player.take_turn(action)
                except BaseException:
                    print(f"After {player.done}, at {action!r} in {player.entries[-1]}")
                    raise
        print(f"  {', '.join(f'{action} {count}' for action, count in Counter(player.done).most_common())}")


CHECKS = [
    survives_random_actions,
]
