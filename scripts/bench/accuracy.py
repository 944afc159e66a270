#!/usr/bin/env python3
"""Compare the engine's answers at a series of node limits with the exact values in an OBF file."""

import argparse
import re
import subprocess
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import mean

# A position counts as worse if its error grows by this many discs from one limit to the next.
MUCH_WORSE = 5


@dataclass
class Problem:
    position: str
    values: dict[str, int]

    @property
    def best(self) -> int:
        return max(self.values.values())


@dataclass
class Answer:
    error: float
    # None if the file has no value for the move.
    is_best: bool | None
    plies: int


def read_problems(path: Path) -> list[Problem]:
    problems = []
    for number, line in enumerate(path.read_text().splitlines(), 1):
        position, _, moves = line.partition("%")[0].partition(";")
        values = {move.lower(): int(value) for move, value in re.findall(r"([A-Ha-h][1-8]):([+-]?\d+)", moves)}
        if position.strip() and not values:
            sys.exit(f"{path}:{number}: the position has no values")
        if values:
            problems.append(Problem(position, values))
    return problems


def judge(problem: Problem, reply: str) -> Answer:
    found = re.fullmatch(r"= (\S+) score (\S+) depth (\S+) nodes \d+ pv (.*)", reply)
    if not found:
        sys.exit(f"{problem.position}: the engine said {reply!r}")
    is_best = problem.values[found[1]] == problem.best if found[1] in problem.values else None
    answer = Answer(abs(float(found[2]) - problem.best), is_best, len(found[4].split()))
    if found[3] == "exact" and (answer.error or is_best is False):
        sys.exit(f"{problem.position} is worth {problem.best:+}, but the engine claims {reply!r}")
    return answer


def ask(engine: str, problems: list[Problem], nodes: int) -> list[Answer]:
    commands = "".join(f"newgame\nsetposition {problem.position}\nanalyze 1\n" for problem in problems)
    replies = subprocess.check_output([engine, "--set", f"nodes={nodes}"], input=commands, text=True).split("\n\n")
    return [judge(problem, reply) for problem, reply in zip(problems, replies[2::3], strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("file", type=Path, help="positions, with their moves' exact values")
    parser.add_argument("--nodes", type=int, nargs="+", default=[10_000 * 4**step for step in range(5)], metavar="N")
    parser.add_argument("--check", action="store_true", help="fail unless the mean error falls at each step")
    arguments = parser.parse_args()
    problems = read_problems(arguments.file)
    if not problems:
        sys.exit(f"{arguments.file} holds no positions")

    print(f"{len(problems)} positions\n{'nodes':>10}  mean error  best move  {MUCH_WORSE} discs worse  shortest line")
    before: list[Answer] = []
    errors = []
    for nodes in arguments.nodes:
        answers = ask(arguments.engine, problems, nodes)
        errors.append(mean(answer.error for answer in answers))
        judged = [answer.is_best for answer in answers if answer.is_best is not None]
        best = f"{mean(judged):.1%}" if len(judged) == len(answers) else "unknown"
        worse = sum(now.error >= then.error + MUCH_WORSE for now, then in zip(answers, before))
        shortest = min(answer.plies for answer in answers)
        print(f"{nodes:10,}  {errors[-1]:10.2f}  {best:>9}  {worse:13}  {shortest:13}", flush=True)
        before = answers
    if arguments.check and any(later >= earlier for earlier, later in pairwise(errors)):
        sys.exit("more search did not give a smaller error")


if __name__ == "__main__":
    main()
