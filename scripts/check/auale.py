#!/usr/bin/python3
"""Have Aualé's own UCI client play whole games with Sowflip, compare their rules, and open our files.

Aualé's client needs PyGObject (Debian's python3-gi), but no display.
"""

import argparse
import importlib
import json
import logging
import queue
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from types import ModuleType
from typing import Any

REPLY_SECONDS = 8.0  # As long as Aualé waits.
RANDOM_PLIES = 4
FILES = 200
# South has 24 seeds, and F captures two more.
WIN_IN_ONE = "3-3-2-2-2-1-1-2-2-2-2-2-24-0-S"


class Mismatch(Exception):
    """Aualé and Sowflip disagree, or one did not understand the other."""


def expect(what: str, auale: object, sowflip: object) -> None:
    if auale != sowflip:
        raise Mismatch(f"{what}: Aualé has {auale}, Sowflip has {sowflip}")


class Warnings(logging.Handler):
    """Collects the client's warnings: its only sign of a line that it cannot read."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


class Player:
    """Sowflip behind Aualé's client, driven in the order that Aualé's window uses."""

    def __init__(self, uci: ModuleType, binary: Path, movetime: int) -> None:
        self.replies: queue.Queue[dict[str, Any]] = queue.Queue()
        self.reports: list[dict[str, Any]] = []
        self.ponder_move: str | None = None
        self.movetime = movetime
        self.client = uci.Engine([str(binary)])
        self.client.connect("move-received", lambda _, reply: self.replies.put(reply))
        self.client.connect("info-received", lambda _, info: self.reports.append(info))

    def close(self) -> None:
        self.client.quit()

    def set_strength(self, strength: Any) -> None:
        self.client.set_playing_strength(strength)
        self.client.set_search_timeout(self.movetime)

    def think(self, match: Any) -> str:
        self.client.start_new_match(match)
        self.client.start_thinking(match)
        reply = self.best_move()
        self.ponder_move = reply["ponder"]
        return str(reply["move"])

    def ponder(self, match: Any) -> None:
        ponder_move = None if self.ponder_move is None else match.get_game().to_move(self.ponder_move)
        if ponder_move is not None and not match.is_legal_move(ponder_move):
            raise Mismatch(f"the ponder move {self.ponder_move} is illegal")
        self.client.start_new_match(match)
        self.client.start_pondering(match, ponder_move)

    def stop_pondering(self) -> None:
        if not self.replies.empty():
            raise Mismatch("bestmove came while pondering, before stop")
        self.client.stop_thinking()
        self.best_move()

    def best_move(self) -> dict[str, Any]:
        try:
            reply = self.replies.get(timeout=self.movetime / 1000 + REPLY_SECONDS)
        except queue.Empty:
            raise Mismatch("no bestmove came") from None
        # The client announces the move before it is ready, and drops requests until then.
        while self.client.is_searching():
            time.sleep(0.001)
        return reply


class Referee:
    """Sowflip's rules, asked through its own protocol."""

    def __init__(self, binary: Path) -> None:
        self.process = subprocess.Popen([binary], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def close(self) -> None:
        self.process.communicate("quit\n")

    def ask(self, command: str) -> str:
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        reply = ""
        while (line := self.process.stdout.readline()).strip():
            reply += line
        if not reply.startswith("="):
            raise Mismatch(f"{command}: {reply.strip() or 'no reply'}")
        return reply[1:].strip()

    def compare(self, match: Any) -> dict[str, Any]:
        """Check that both see the same position or result, and return Sowflip's state."""
        state: dict[str, Any] = json.loads(self.ask("state"))
        rules = match.get_game()
        expect("game over", match.has_ended(), state["over"])
        stores = [match.get_south_store(), match.get_north_store()]
        expect("score", stores, state["score"])
        if match.has_ended():
            names = {rules.SOUTH: "south", rules.NORTH: "north", rules.DRAW: "draw"}
            expect("winner", names[match.get_winner()], state["winner"])
            expect("repetition", match.is_repetition(), state["reason"] == "repetition")
        else:
            position = rules.to_board_notation(match.get_board(), match.get_turn())
            expect("position", position, state["position"])
            legal = sorted(map(rules.to_move_notation, match.get_legal_moves()))
            expect("legal moves", legal, sorted(state["legal"]))
        return state


def play_game(match: Any, players: list[Player], referee: Referee, ponder: bool, seed: int) -> str:
    """Play from a random opening to the end, comparing the rules after each move."""
    rules = match.get_game()
    rng = random.Random(seed)
    referee.ask("newgame abapa")
    state = referee.compare(match)
    while not match.has_ended():
        ply = match.get_length()
        mover, opponent = players[ply % 2], players[1 - ply % 2]
        if ply < RANDOM_PLIES:
            move = rng.choice(state["legal"])
        elif ponder and ply > RANDOM_PLIES:
            opponent.ponder(match)
            move = mover.think(match)
            opponent.stop_pondering()
        else:
            move = mover.think(match)
        if move not in state["legal"]:
            raise Mismatch(f"bestmove {move} is illegal in {state['position']}")
        match.add_move(rules.to_move(move))
        referee.ask(f"play {move}")
        state = referee.compare(match)
    south, north = state["score"]
    return f"{south}-{north}, {state['reason']}, {match.get_length()} plies"


def check_reports(match: Any, player: Player) -> None:
    """Check that the client reads a refusal and the score of a won position."""
    match.set_position(*match.get_game().to_position(WIN_IN_ONE))
    player.reports.clear()
    player.client.set_option("NoSuchOption", "true")
    player.think(match)
    if not any(report["string"] for report in player.reports):
        raise Mismatch("the client read no info string for an unknown option")
    scores = [report["mate"] or report["cp"] for report in player.reports]
    if not any(score and int(score) > 0 for score in scores):
        raise Mismatch("the client read no winning score for a win in one")


def check_files(referee: Referee, seed: int) -> None:
    """Check that Aualé opens our OGN, whatever its variations and comments."""
    reader = importlib.import_module("serialize").OGNSerializer()
    rules, rng = importlib.import_module("game").Oware, random.Random(seed)
    comments = ["a (bad) idea", "face :)", "One.\n\nA deaf bee.", "{ace}"]
    for _ in range(FILES):
        referee.ask("newgame abapa")
        for _ in range(60):
            state = json.loads(referee.ask("state"))
            if state["over"] or rng.random() < 0.2:
                referee.ask(f"goto {rng.randint(0, len(state['moves']))}")
            else:
                referee.ask(f"play {rng.choice(state['legal'])}")
            if rng.random() < 0.3:
                referee.ask(f"comment {json.dumps(rng.choice(comments))}")
        referee.ask("goon")
        text = json.loads(referee.ask("export ogn tree"))
        main_line = json.loads(json.loads(referee.ask("export jsonl tree")))["moves"]
        try:
            read = rules.to_moves_notation(reader.loads(text).get_moves())
        except (IndexError, ValueError) as error:
            raise Mismatch(f"Aualé cannot open ({error!r}):\n{text}") from None
        if read != "".join(main_line):
            raise Mismatch(f"Aualé reads the moves {read} in:\n{text}")
    print(f"{FILES} games with variations open with their main lines")


def run(args: argparse.Namespace) -> None:
    game, uci = importlib.import_module("game"), importlib.import_module("uci")
    warnings = Warnings()
    logging.getLogger("uci").addHandler(warnings)
    strengths = list(uci.Strength)
    with ExitStack() as stack:
        referee = stack.enter_context(closing(Referee(args.binary)))
        check_files(referee, args.seed)
        players = [stack.enter_context(closing(Player(uci, args.binary, args.movetime))) for _ in range(2)]
        # Until its first search, the client warns of any info line, however well formed,
        # so an option set before then could not be told from a real failure.
        for player in players:
            player.think(game.Match(game.Oware))
        for number in range(args.games):
            strength = strengths[number % len(strengths)]
            ponder = strength.allows_pondering
            for player in players:
                player.set_strength(strength)
            match = game.Match(game.Oware)
            try:
                result = play_game(match, players, referee, ponder, args.seed + number)
            except Mismatch as mismatch:
                moves = game.Oware.to_moves_notation(match.get_moves())
                raise Mismatch(f"{mismatch}, after {moves}") from None
            mode = "pondering" if ponder else "not pondering"
            print(f"game {number + 1} ({strength.nick}, {mode}): {result}", flush=True)
        reports = [report for player in players for report in player.reports]
        kinds = Counter(k for r in reports for k in ("cp", "mate") if r[k])
        kinds.update(repr(r["string"]) for r in reports if r["string"])
        print("info lines read:", ", ".join(f"{n} {k}" for k, n in kinds.items()))
        check_reports(game.Match(game.Oware), players[0])
    if warnings.messages:
        raise Mismatch(f"the client warned: {dict(Counter(warnings.messages))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("auale", type=Path, help="a checkout of joansalasoler/auale")
    parser.add_argument("binary", type=Path, help="the sowflip binary")
    parser.add_argument("--games", type=int, default=4, help="Aualé's four strengths take turns")
    parser.add_argument("--movetime", type=int, default=50, help="milliseconds a move")
    parser.add_argument("--seed", type=int, default=1, help="chooses the openings")
    parser.add_argument("--verbose", action="store_true", help="log the exchange")
    args = parser.parse_args()
    source = args.auale / "src" / "auale"
    if not (source / "uci").is_dir():
        parser.error(f"{args.auale} is not a checkout of Aualé")
    if not args.binary.is_file():
        parser.error(f"{args.binary} is not a file")
    args.binary = args.binary.resolve()
    logging.basicConfig(level=logging.DEBUG if args.verbose else logging.WARNING)
    sys.path.insert(0, str(source))
    try:
        run(args)
    except ModuleNotFoundError as error:
        sys.exit(f"{error}: use a Python that has PyGObject, such as /usr/bin/python3")
    except Mismatch as mismatch:
        sys.exit(f"failed: {mismatch}")
    print("Aualé and Sowflip agree")


if __name__ == "__main__":
    main()
