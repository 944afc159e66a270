#!/usr/bin/env python3
"""Time the solving of Kalah's start beside Irving's solver, in CPU seconds on one thread, and compare the values."""

import argparse
import re
import resource
import subprocess
import sys
from pathlib import Path


def timed(command: list[str], stdin: str = "", folder: Path | None = None) -> tuple[str, float]:
    """What a program writes, and its user and system time, start-up included."""

    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    output = subprocess.run(command, input=stdin, cwd=folder, capture_output=True, text=True, check=True).stdout
    return output, spent() - before


def value_in(output: str, pattern: str) -> int:
    values = re.findall(pattern, output)
    if not values:
        sys.exit(f"no value in:\n{output}")
    return int(values[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the path of the sowflip binary")
    parser.add_argument("--irving", type=Path, metavar="PATH", help="Irving's kalah-s, with endgame.dat beside it")
    parser.add_argument("--seeds", type=int, default=4, help="in each pit (default: %(default)s)")
    parser.add_argument("--hash", type=int, default=1024, metavar="MIB")
    parser.add_argument("--irving-bits", type=int, default=24, metavar="N", help="its table has 2^N entries")
    parser.add_argument("--irving-seeds", type=int, default=18, metavar="N", help="the seeds of its endgame.dat")
    arguments = parser.parse_args()

    variant = f"kalah:seeds={arguments.seeds},capture=empty"
    output, seconds = timed([arguments.engine, "--variant", variant, "--set", f"hash={arguments.hash}"], "solve\n")
    value = value_in(output, r"([+-]\d+) nodes")
    print(f"Sowflip {seconds:8.2f} s  {value:+}  {value_in(output, r'nodes ([0-9]+)'):,} nodes", flush=True)
    if arguments.irving:
        sizes = ["-t", str(arguments.irving_bits), "-e", str(arguments.irving_seeds)]
        command = [str(arguments.irving.resolve()), *sizes, "s", str(arguments.seeds)]
        output, peer_seconds = timed(command, folder=arguments.irving.parent)
        peer_value = value_in(output, r"\br (-?\d+)")
        print(f"Irving  {peer_seconds:8.2f} s  {peer_value:+}  {peer_seconds / seconds:.2f} times as long")
        if peer_value != value:
            sys.exit("the values differ")


if __name__ == "__main__":
    main()
