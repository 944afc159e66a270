#!/usr/bin/env python3
"""Uses the Windows build under Wine. `windows.sh` builds the programs, prepares Wine and calls this."""

import argparse
import json
import os
import pty
import select
import shlex
import shutil
import signal
import subprocess
import tempfile
import termios
import time
import tty
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from math import comb
from pathlib import Path
from typing import Any

PATIENCE = 120
MATCH = shlex.split("match --variant othello4 --games 2 --openings random:0 --each option.hash=1 --engine name=sound")
# The mock is named with a backslash and a space, and without `.exe`.
MOCK = ["--engine", "name=mock", r"cmd=my engines\mock_engine"]


def expect(found: object, wanted: object) -> None:
    assert found == wanted, f"{found!r} is not {wanted!r}"


def wait_until(what: str, holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.02)


class Desk:
    """An empty folder, but for the engines."""

    def __init__(self, folder: Path, programs: Path, native: Path) -> None:
        self.folder, self.native = folder, native
        self.engines = folder / "my engines"
        self.engines.mkdir()
        for name in ["sowflip.exe", "mock_engine.exe", "bcryptprimitives.dll"]:
            shutil.copy(programs / name, self.engines)
        self.command = ["wine", str(self.engines / "sowflip.exe")]
        self.environment = os.environ | {"REAL_ENGINE": f"Z:{self.engines}/sowflip.exe", "SOWFLIP_CACHE": "cache"}

    @contextmanager
    def start(self, *arguments: str, stream: int = subprocess.PIPE) -> Iterator[subprocess.Popen[bytes]]:
        with subprocess.Popen(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdin=stream,
            stdout=stream,
            stderr=stream,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *arguments: str, text: str = "", status: int = 0) -> str:
        """What it writes to stdout or, if it is meant to fail, to stderr."""
        with self.start(*arguments) as process:
            said, complaint = process.communicate(text.encode(), PATIENCE)
        assert process.returncode == status, f"{arguments} ended with {process.returncode}: {complaint!r}"
        return (complaint if status else said).decode()

    def games(self, folder: str) -> list[dict[str, Any]]:
        return [json.loads(line) for line in (self.folder / folder / "games.jsonl").read_text().splitlines()]

    def processes(self) -> int:
        """How many of this folder's programs are running. Under Wine each is a process of Linux."""
        count = 0
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                count += self.folder.name.encode() in (process / "cmdline").read_bytes().split(b"\0")[0]
        return count


def ask(engine: subprocess.Popen[bytes], command: str) -> str:
    assert engine.stdin and engine.stdout
    engine.stdin.write(f"{command}\n".encode())
    engine.stdin.flush()
    reply = ""
    while not reply.endswith("\n\n"):
        assert select.select([engine.stdout], [], [], PATIENCE)[0], f"no reply to {command}"
        piece = os.read(engine.stdout.fileno(), 4096)
        assert piece, f"the engine ended at {command}"
        reply += piece.decode()
    assert reply.startswith("="), f"{command}: {reply}"
    return reply


def the_protocol_answers_as_on_linux(desk: Desk) -> None:
    commands = ["perft 6", "setoption seed 1", "setoption depth 4", "playmoves e6f4e3d2d3e7", "analyze", "genmove"]
    commands += ["newgame othello4", "solve all", "newgame oware", "perft 5", "analyze", "state"]
    natively = subprocess.check_output([desk.native], input="\n".join(commands), text=True, env=desk.environment)
    expect(sum(line.startswith("=") for line in natively.splitlines()), len(commands))
    # As PowerShell may send it.
    expect(desk.run(text="\ufeff" + "\r\n".join(commands) + "\r\n"), natively)


def a_person_can_stop_a_search(desk: Desk) -> None:
    keyboard, terminal = pty.openpty()
    tty.setraw(terminal)
    termios.tcsetwinsize(terminal, (24, 120))

    def type_and_see(keys: bytes, wanted: bytes) -> None:
        os.write(keyboard, keys)
        screen = b""
        deadline = time.monotonic() + PATIENCE
        while wanted not in screen:
            assert time.monotonic() < deadline, f"no {wanted!r} after {keys!r}, but {screen[-500:]!r}"
            screen += os.read(keyboard, 4096) if select.select([keyboard], [], [], 1)[0] else b""

    with desk.start(stream=terminal) as engine:
        type_and_see(b"", b"sowflip>")
        type_and_see(b"solve\r", b"stops)")
        type_and_see(b"stop\r", b"sowflip>")
        type_and_see(b"solve\r", b"stops)")
        engine.send_signal(signal.SIGINT)
        type_and_see(b"", b"sowflip>")
        os.write(keyboard, b"quit\r")
        expect(engine.wait(PATIENCE), 0)


def a_fault_loses_one_game(desk: Desk) -> None:
    for fault, reason, detail in [
        ("crash", "crash", "out of cheese"),
        ("garbage", "illegal-move", "not a square"),
        ("stubborn", "time", "silent for 5 s"),
    ]:
        (desk.folder / "struck").unlink(missing_ok=True)
        desk.run(*MATCH, *MOCK, f"arg={fault}", "timeout=5", "--out", fault)
        first, second = desk.games(fault)
        expect((first["winner"], first["reason"], second["reason"]), ("black", reason, "no-moves"))
        assert detail in first["fault"], first
        wait_until(f"no engine is left after {fault}", lambda: desk.processes() == 0)


def no_engine_outlives_the_runner(desk: Desk) -> None:
    pids, struck = desk.folder / "pids", desk.folder / "struck"
    match = [*MATCH, *MOCK, "arg=stubborn", "--out", "m"]
    # Wine makes Ctrl-C of the first.
    for ending, status in [(signal.SIGINT, 1), (signal.SIGKILL, -signal.SIGKILL)]:
        struck.unlink(missing_ok=True)
        with desk.start(*match) as runner:
            wait_until("the game hangs", struck.exists)
            wait_until("the runner, two engines and the mock's two children run", lambda: desk.processes() == 5)
            assert "another runner is using m" in desk.run(*match, status=1)
            runner.send_signal(ending)
            expect(runner.wait(PATIENCE), status)
        wait_until(f"no engine is left after {ending.name}", lambda: desk.processes() == 0)
        # They would have left by themselves without this file.
        assert pids.exists()
        expect(desk.games("m"), [])
    with (desk.folder / "m/games.jsonl").open("a") as torn:
        torn.write('{"format":1,')
    desk.run(*match)
    expect([game["reason"] for game in desk.games("m")], ["no-moves"] * 2)


def games_are_saved_and_replaced(desk: Desk) -> None:
    folder = desk.folder / "my games"
    folder.mkdir()
    name = r'"my games\new é.txt"'
    replies = desk.run(text=f"play f5\nsave {name}\nplay d6\nsave {name}\nnewgame\nload {name}\nplay c3\nsave b.ggf\n")
    expect(replies.split(), ["="] * 8)
    expect({file.name: file.read_bytes() for file in folder.iterdir()}, {"new é.txt": b"f5d6\n"})
    # No shell of Windows expands a star.
    expect(desk.run("convert", r"my*\*.txt", "*.ggf", "--to", "transcript"), "f5d6\nf5d6c3\n")
    (desk.folder / "notes.txt").write_text("not a game")
    assert desk.run(text="save notes.txt\n").startswith("? ")
    expect((desk.folder / "notes.txt").read_text(), "not a game")


def analysis(engine: subprocess.Popen[bytes]) -> str:
    for command in ["newgame", "setoption depth 2", "setposition 1-0-0-0-0-1-0-1-0-0-0-0-22-23-S"]:
        ask(engine, command)
    return ask(engine, "analyze")


def rebuild_in_use(desk: Desk, table: Path, variant: str, is_mapped: bool) -> None:
    """Puts a table for `oware` in the place of one for `variant`, which an engine has in use."""
    name = str(table.relative_to(desk.folder)).replace("/", "\\")
    flags = [] if variant == "oware" else ["--force"]
    with desk.start("--variant", variant) as engine:
        ask(engine, f"setoption tablebase {name}")
        before = analysis(engine)
        expect(str(table) in Path(f"/proc/{engine.pid}/maps").read_text(), is_mapped)
        desk.run("tablebase", "build", "--variant", "oware", "--seeds", "4", "--out", name, *flags)
        assert table.read_bytes().startswith(b"sowflip-tablebase 1 oware 4 ")
        expect(table.stat().st_mode & 0o222, 0)
        desk.run("tablebase", "check", name)
        expect(analysis(engine), before)
        engine.communicate(b"quit\n", PATIENCE)
    wait_until("the old table is gone", lambda: list(table.parent.iterdir()) == [table])


def a_copied_table_is_rebuilt_in_use(desk: Desk) -> None:
    desk.run("tablebase", "build", "--variant", "oware", "--seeds", "3")
    rebuild_in_use(desk, desk.folder / "cache/oware.tablebase", "oware", is_mapped=False)


def a_mapped_table_is_rebuilt_in_use(desk: Desk) -> None:
    # A true table of this size would take minutes. This one is for the other variant, so a small build can replace it.
    seeds, table = 18, desk.folder / "tables/large.tablebase"
    values = bytes(comb(seeds + 12, 12))
    header = f"sowflip-tablebase 1 abapa {seeds} {len(values)} {zlib.crc32(values):08x}"
    table.parent.mkdir()
    table.write_bytes(f"{header:127}\n".encode() + values)
    table.chmod(0o444)
    rebuild_in_use(desk, table, "abapa", is_mapped=True)


def books_are_merged_at_once(desk: Desk) -> None:
    parts = ["1", "2", "3"]
    for part in parts:
        learn = f"book learn --variant othello --set depth=2 --positions 200 --shard {part}/3 --out {part}"
        subprocess.run([desk.native, *learn.split()], cwd=desk.folder, check=True, capture_output=True)
    desk.run("book", "merge", "--out", "all", *parts)
    for name in ["a", "b", "c"]:
        with ThreadPoolExecutor() as pool:
            list(pool.map(partial(desk.run, "book", "merge", "--out", name), parts))
        expect((desk.folder / name).stat().st_size, (desk.folder / "all").stat().st_size)
    expect(list(desk.folder.glob("*.lock")), [])


CHECKS = [
    the_protocol_answers_as_on_linux,
    a_person_can_stop_a_search,
    a_fault_loses_one_game,
    no_engine_outlives_the_runner,
    games_are_saved_and_replaced,
    a_copied_table_is_rebuilt_in_use,
    a_mapped_table_is_rebuilt_in_use,
    books_are_merged_at_once,
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder with sowflip.exe, mock_engine.exe and the DLL")
    parser.add_argument("native", type=Path, help="this system's sowflip")
    arguments = parser.parse_args()
    for check in CHECKS:
        started = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            check(Desk(Path(folder), arguments.programs, arguments.native))
        print(f"{check.__name__.replace('_', ' ')}: ok, {time.monotonic() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main()
