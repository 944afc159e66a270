#!/usr/bin/env python3
"""Time `sowflip explore` on a database of WTHOR's size in several formats, and show its peak memory. For Unix."""

import argparse
import json
import os
import struct
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TypedDict, cast

BATCH = 1000
PLAYERS = 200
QUERIES = {"the start": [], "f5 d6 c3": ["--moves", "f5d6c3"], "a player": ["--player", "player 7"]}


class Game(TypedDict):
    players: list[str]
    moves: list[str]
    score: list[int]


def whole_games(binary: str, folder: Path) -> list[Game]:
    """Play games, and keep only what WTHOR stores: names, an event, a year and the moves."""
    engines = ["--each", "depth=1", "option.hash=1", "--engine", "name=one", "--engine", "name=another"]
    subprocess.run([binary, "match", "--games", str(BATCH), "--out", folder, *engines], check=True, capture_output=True)
    games = []
    for index, line in enumerate((folder / "games.jsonl").read_text().splitlines()):
        game = json.loads(line)
        kept = {key: value for key, value in game.items() if key != "thinking"}
        kept |= {"players": [f"Player {(index + side) % PLAYERS}" for side in (0, 1)], "event": "Cup", "date": "2000"}
        games.append(cast(Game, kept))
    return games


def wthor_header(games: int, names: int) -> bytes:
    return struct.pack("<4BIHH4B", 20, 0, 1, 1, games, names, 2000, 8, 0, 0, 0)


def wthor_game(game: Game) -> bytes:
    black, white = (int(name.split()[1]) for name in game["players"])
    squares = bytes(10 * int(move[1]) + ord(move[0]) - ord("a") + 1 for move in game["moves"] if move != "pass")
    return struct.pack("<3H2B60s", 0, black, white, game["score"][0], game["score"][0], squares)


def write_wthor_names(folder: Path) -> None:
    players = b"".join(struct.pack("20s", f"Player {number}".encode()) for number in range(PLAYERS))
    (folder / "WTHOR.JOU").write_bytes(wthor_header(0, PLAYERS) + players)
    (folder / "WTHOR.TRN").write_bytes(wthor_header(0, 1) + struct.pack("26s", b"Cup"))


def batch_as(binary: str, games: list[Game], file_format: str) -> bytes:
    if file_format == "wtb":
        return b"".join(map(wthor_game, games))
    lines = "".join(json.dumps(game) + "\n" for game in games).encode()
    return subprocess.run([binary, "convert", "--to", file_format], input=lines, check=True, capture_output=True).stdout


def measure(binary: str, file: Path, flags: list[str]) -> tuple[float, float, int]:
    """CPU seconds, megabytes, and the games that were found."""
    command = [binary, "explore", str(file), "--json", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        answer = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{' '.join(command)} failed")
    # A child's peak is never below the size of the Python that started it.
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return usage.ru_utime + usage.ru_stime, megabytes, json.loads(answer)["games"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--thousands", type=int, nargs="+", default=[130, 1300], help="the numbers of games")
    parser.add_argument("--runs", type=int, default=3, help="the runs of each query, of which the median is shown")
    arguments = parser.parse_args()
    print("| format | games | asked | found | CPU seconds | MB at most |\n|---|---:|---|---:|---:|---:|")
    with tempfile.TemporaryDirectory() as name:
        games, file = whole_games(arguments.binary, Path(name)), Path(name) / "many"
        write_wthor_names(Path(name))
        for file_format in ("wtb", "transcript", "pgn"):
            batch = batch_as(arguments.binary, games, file_format)
            for thousands in arguments.thousands:
                with file.open("wb") as out:
                    out.write(wthor_header(thousands * BATCH, 0) if file_format == "wtb" else b"")
                    out.writelines(batch for _ in range(thousands))
                for query, flags in QUERIES.items():
                    runs = sorted(measure(arguments.binary, file, flags) for _ in range(arguments.runs))
                    seconds, megabytes, found = runs[len(runs) // 2]
                    figures = f"{found:,} | {seconds:.2f} | {megabytes:.0f}"
                    print(f"| {file_format} | {thousands * BATCH:,} | {query} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
