#!/usr/bin/env python3
"""Read a folder of other people's game files, and compare the games with the files' own counts and scores."""

import argparse
import json
import re
import subprocess
from pathlib import Path
from typing import Any

Game = dict[str, Any]

# For each folder, a pattern that matches once for each game in a text file.
GAME_PATTERNS = {
    "ggf": r"\(;GM",
    "sgf": r"GM\[2\]",
    "pgn": r"\[Event ",
    "obf": r"(?m)^[-XO]{64} ",
    "oware": r"\[Event | moves ",
    "transcript": r"(?im)(^|,)([a-h][1-8]){2}",
    "xot": r"(?m)^f5",
}


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise SystemExit(f"{what}: found {found}, expected {wanted}")


def convert(binary: Path, source: Path | str, to: str) -> str:
    """Converts a file, or a text through stdin."""
    file, text = (source, None) if isinstance(source, Path) else ("-", source)
    command = [str(binary), "convert", str(file), "--to", to]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    expect(f"{file} to {to}: {done.stderr}", done.returncode, 0)
    return done.stdout


def read(binary: Path, source: Path | str) -> list[Game]:
    return [json.loads(line) for line in convert(binary, source, "jsonl").splitlines()]


def moves_and_scores(games: list[Game]) -> list[object]:
    return [(game["variant"], game["start"], game["moves"], game["score"]) for game in games]


def check_wthor(path: Path, games: list[Game]) -> str:
    """WTHOR's scores give the empty squares to the winner. The names come from the .JOU and .TRN files beside it."""
    data = path.read_bytes()
    expect(f"the games of {path}", len(games), int.from_bytes(data[4:8], "little"))
    finished = [(index, game) for index, game in enumerate(games) if game["reason"] == "no-moves"]
    for index, game in finished:
        black, white = game["score"]
        score = {"black": 64 - white, "white": black, "draw": 32}[game["winner"]]
        expect(f"the score of game {index + 1} of {path}", score, data[16 + 68 * index + 6])
    names = [name for game in games for name in [game["event"], *game["players"]]]
    expect(f"missing names in {path}", [name for name in names if name.startswith("#")], [])
    expect(f"most games of {path} are finished", 2 * len(finished) > len(games), True)
    return f", {len(finished)} finished with the recorded score"


def check_file(binary: Path, path: Path) -> None:
    games, remark = read(binary, path), ""
    if path.suffix == ".wtb":
        remark = check_wthor(path, games)
    else:
        expect(f"the games of {path}", len(games), len(re.findall(GAME_PATTERNS[path.parent.name], path.read_text())))
    for to in ["ogn"] if path.parent.name == "oware" else ["ggf", "pgn", "sgf"]:
        converted = read(binary, convert(binary, path, to))
        expect(f"{path} through {to}", moves_and_scores(converted), moves_and_scores(games))
    print(f"{path.parent.name}/{path.name}: {len(games)} games{remark}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    binary, data = arguments.binary, arguments.data
    # Other folders hold data that is not games.
    for folder in [*GAME_PATTERNS, "wthor"]:
        for path in sorted((data / folder).iterdir()):
            if path.suffix not in (".JOU", ".TRN"):
                check_file(binary, path)

    expect("1977", read(binary, data / "wthor/WTH_1977.wtb"), read(binary, data / "pgn/WTHOR-1977.pgn"))
    online = moves_and_scores(read(binary, data / "pgn/playok.pgn"))
    for kind in ("ggf", "pgn", "sgf"):
        expect(f"edax.{kind}", moves_and_scores(read(binary, data / kind / f"edax.{kind}")), online)
    suite, ogn = data / "oware/oware-bench.suite", data / "oware/game.ogn"
    expect("the suite's first game", moves_and_scores(read(binary, suite)[:1]), moves_and_scores(read(binary, ogn)))
    expect("Aualé's file, written again", convert(binary, ogn, "ogn").split(), ogn.read_text().split())
    print("Files that hold the same games give the same games.")


if __name__ == "__main__":
    main()
