#!/usr/bin/env python3
"""Test the Windows build under Wine. `windows.sh` builds the programs, prepares Wine and calls this."""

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

TIMEOUT_SECONDS = 120
MATCH = shlex.split("match --variant othello4 --games 2 --openings random:0 --each option.hash=1 --engine name=sound")
# The mock is named with a backslash and a space, and without `.exe`.
MOCK = ["--engine", "name=mock", r"cmd=my engines\mock_engine"]


def expect(found: object, wanted: object) -> None:
    assert found == wanted, f"{found!r} is not {wanted!r}"


def wait_until(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"timed out waiting until {what}"
        time.sleep(0.02)


class Workspace:
    """A temporary folder that holds only the Windows programs."""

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
        """Return Sowflip's stdout or, if it is meant to fail, its stderr."""
        with self.start(*arguments) as process:
            stdout, stderr = process.communicate(text.encode(), TIMEOUT_SECONDS)
        assert process.returncode == status, f"{arguments} ended with {process.returncode}: {stderr!r}"
        return (stderr if status else stdout).decode()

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
        assert select.select([engine.stdout], [], [], TIMEOUT_SECONDS)[0], f"no reply to {command}"
        piece = os.read(engine.stdout.fileno(), 4096)
        assert piece, f"the engine ended at {command}"
        reply += piece.decode()
    assert reply.startswith("="), f"{command}: {reply}"
    return reply


def the_protocol_answers_as_on_linux(workspace: Workspace) -> None:
    commands = ["perft 6", "setoption seed 1", "setoption depth 4", "playmoves e6f4e3d2d3e7", "analyze", "genmove"]
    commands += ["newgame othello4", "solve all", "newgame oware", "perft 5", "analyze", "state"]
    script = "\n".join(commands)
    natively = subprocess.check_output([workspace.native], input=script, text=True, env=workspace.environment)
    expect(sum(line.startswith("=") for line in natively.splitlines()), len(commands))
    # PowerShell may send a byte order mark and CRLF line endings.
    expect(workspace.run(text="\ufeff" + "\r\n".join(commands) + "\r\n"), natively)


def a_person_can_stop_a_search(workspace: Workspace) -> None:
    keyboard, terminal = pty.openpty()
    tty.setraw(terminal)
    termios.tcsetwinsize(terminal, (24, 120))

    def type_and_see(keys: bytes, wanted: bytes) -> None:
        os.write(keyboard, keys)
        screen = b""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while wanted not in screen:
            assert time.monotonic() < deadline, f"no {wanted!r} after {keys!r}, but {screen[-500:]!r}"
            screen += os.read(keyboard, 4096) if select.select([keyboard], [], [], 1)[0] else b""

    with workspace.start(stream=terminal) as engine:
        type_and_see(b"", b"sowflip>")
        type_and_see(b"solve\r", b"stops)")
        type_and_see(b"stop\r", b"sowflip>")
        type_and_see(b"solve\r", b"stops)")
        engine.send_signal(signal.SIGINT)
        type_and_see(b"", b"sowflip>")
        os.write(keyboard, b"quit\r")
        expect(engine.wait(TIMEOUT_SECONDS), 0)


def a_fault_loses_one_game(workspace: Workspace) -> None:
    for fault, reason, detail in [
        ("crash", "crash", "out of cheese"),
        ("garbage", "illegal-move", "not a square"),
        ("stubborn", "time", "silent for 5 s"),
    ]:
        (workspace.folder / "struck").unlink(missing_ok=True)
        workspace.run(*MATCH, *MOCK, f"arg={fault}", "timeout=5", "--out", fault)
        first, second = workspace.games(fault)
        expect((first["winner"], first["reason"], second["reason"]), ("black", reason, "no-moves"))
        assert detail in first["fault"], first
        wait_until(f"no engine is left after {fault}", lambda: workspace.processes() == 0)


def no_engine_outlives_the_runner(workspace: Workspace) -> None:
    pids, struck = workspace.folder / "pids", workspace.folder / "struck"
    match = [*MATCH, *MOCK, "arg=stubborn", "--out", "m"]
    # Wine turns SIGINT into Ctrl-C.
    for ending, status in [(signal.SIGINT, 1), (signal.SIGKILL, -signal.SIGKILL)]:
        struck.unlink(missing_ok=True)
        with workspace.start(*match) as runner:
            wait_until("the game hangs", struck.exists)
            wait_until("the runner, two engines and the mock's two children run", lambda: workspace.processes() == 5)
            assert "another runner is using m" in workspace.run(*match, status=1)
            runner.send_signal(ending)
            expect(runner.wait(TIMEOUT_SECONDS), status)
        wait_until(f"no engine is left after {ending.name}", lambda: workspace.processes() == 0)
        # The mock's children exit by themselves once this file is gone. It is still there, so they were killed.
        assert pids.exists()
        expect(workspace.games("m"), [])
    with (workspace.folder / "m/games.jsonl").open("a") as partial_line:
        partial_line.write('{"format":1,')
    workspace.run(*match)
    expect([game["reason"] for game in workspace.games("m")], ["no-moves"] * 2)


def games_are_saved_and_replaced(workspace: Workspace) -> None:
    folder = workspace.folder / "my games"
    folder.mkdir()
    name = r'"my games\new é.txt"'
    commands = f"play f5\nsave {name}\nplay d6\nsave {name}\nnewgame\nload {name}\nplay c3\nsave b.ggf\n"
    replies = workspace.run(text=commands)
    expect(replies.split(), ["="] * 8)
    expect({file.name: file.read_bytes() for file in folder.iterdir()}, {"new é.txt": b"f5d6\n"})
    # Windows shells do not expand wildcards, so Sowflip must.
    expect(workspace.run("convert", r"my*\*.txt", "*.ggf", "--to", "transcript"), "f5d6\nf5d6c3\n")
    (workspace.folder / "notes.txt").write_text("not a game")
    assert workspace.run(text="save notes.txt\n").startswith("? ")
    expect((workspace.folder / "notes.txt").read_text(), "not a game")


def analysis(engine: subprocess.Popen[bytes]) -> str:
    for command in ["newgame", "setoption depth 2", "setposition 1-0-0-0-0-1-0-1-0-0-0-0-22-23-S"]:
        ask(engine, command)
    return ask(engine, "analyze")


def rebuild_in_use(workspace: Workspace, table: Path, variant: str, is_mapped: bool) -> None:
    """Replace a tablebase for `variant`, while an engine is using it, with one for `oware`."""
    name = str(table.relative_to(workspace.folder)).replace("/", "\\")
    flags = [] if variant == "oware" else ["--force"]
    with workspace.start("--variant", variant) as engine:
        ask(engine, f"setoption tablebase {name}")
        before = analysis(engine)
        expect(str(table) in Path(f"/proc/{engine.pid}/maps").read_text(), is_mapped)
        workspace.run("tablebase", "build", "--variant", "oware", "--seeds", "4", "--out", name, *flags)
        assert table.read_bytes().startswith(b"sowflip-tablebase 2 oware 4 ")
        expect(table.stat().st_mode & 0o222, 0)
        workspace.run("tablebase", "check", name)
        expect(analysis(engine), before)
        engine.communicate(b"quit\n", TIMEOUT_SECONDS)
    wait_until("the old table is gone", lambda: list(table.parent.iterdir()) == [table])


def a_copied_table_is_rebuilt_in_use(workspace: Workspace) -> None:
    workspace.run("tablebase", "build", "--variant", "oware", "--seeds", "3")
    rebuild_in_use(workspace, workspace.folder / "cache/oware.tablebase", "oware", is_mapped=False)


def a_mapped_table_is_rebuilt_in_use(workspace: Workspace) -> None:
    # A real tablebase of this size would take minutes to build, so this one is all zeros. It is for the other variant,
    # so that a smaller one is allowed to replace it.
    seeds, table = 18, workspace.folder / "tables/large.tablebase"
    values = bytes(comb(seeds + 12, 12))
    header = f"sowflip-tablebase 1 abapa {seeds} {len(values)} {zlib.crc32(values):08x}"
    table.parent.mkdir()
    table.write_bytes(f"{header:127}\n".encode() + values)
    table.chmod(0o444)
    rebuild_in_use(workspace, table, "abapa", is_mapped=True)


def books_are_merged_at_once(workspace: Workspace) -> None:
    parts = ["1", "2", "3"]
    for part in parts:
        learn = f"book learn --variant othello --set depth=2 --positions 200 --shard {part}/3 --out {part}"
        subprocess.run([workspace.native, *learn.split()], cwd=workspace.folder, check=True, capture_output=True)
    workspace.run("book", "merge", "--out", "all", *parts)
    for name in ["a", "b", "c"]:
        with ThreadPoolExecutor() as pool:
            list(pool.map(partial(workspace.run, "book", "merge", "--out", name), parts))
        expect((workspace.folder / name).stat().st_size, (workspace.folder / "all").stat().st_size)
    expect(list(workspace.folder.glob("*.lock")), [])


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
            check(Workspace(Path(folder), arguments.programs, arguments.native))
        print(f"{check.__name__.replace('_', ' ')}: ok, {time.monotonic() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main()
