import hashlib
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import sowflip


def test_the_command_and_the_module_are_the_program(run, command):
    for program in [command], [sys.executable, "-m", "sowflip"]:
        assert run(*program, "--version").stdout == f"sowflip {sowflip.__version__}\n"
        assert run(*program, input="perft 5").stdout == "= 1396\n\n"
        assert "Usage: sowflip" in run(*program, "--nonsense", code=2).stderr
        assert "absent" in run(*program, "review", "absent", code=1).stderr


def test_a_match_starts_sowflip_whatever_its_folder_holds(run, command, tmp_path):
    for name in "sowflip.py", "signal.py":
        (tmp_path / name).write_text("raise SystemExit(1)")
    engines = "--each", "depth=1", "--engine", "name=a", "--engine", "name=b", "arg=--set=level=2"
    run(command, "match", "--games=2", "--out=match", *engines)
    assert [record.reason for record in sowflip.read(tmp_path / "match/games.jsonl")] == ["no-moves"] * 2
    library_hash = hashlib.sha256(Path(sowflip._native.__file__).read_bytes()).hexdigest()
    assert any(library_hash in file.read_text() for file in (tmp_path / "match").glob("*.json"))


@pytest.mark.skipif(sys.platform == "win32", reason="it needs signals")
@pytest.mark.parametrize(
    ("end", "code"), [(lambda child: child.send_signal(signal.SIGINT), -2), (lambda child: child.stdout.close(), 0)]
)
def test_ctrl_c_and_a_closed_pipe_end_a_search_quietly(end, code, command):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    # A shell starts a background job, as these tests may be, with Ctrl-C ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([command], **pipes) as child:
        signal.signal(signal.SIGINT, before)
        child.stdin.write(b"name\nanalyze 1 infinite\n")
        child.stdin.flush()
        child.stdout.readline()
        end(child)
        assert (child.wait(120), child.stderr.read()) == (code, b"")
