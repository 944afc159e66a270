import json
import random
import shutil
import subprocess
import sys
import sysconfig

import pytest

import sowflip

# No test waits this long unless it has hung.
PATIENCE = 120


@pytest.fixture
def command():
    """The path of the installed `sowflip` command."""
    return shutil.which("sowflip", path=sysconfig.get_path("scripts"))


@pytest.fixture
def run(tmp_path):
    """Runs a program in an empty folder."""

    def run(*words, input="", code=0):
        done = subprocess.run(
            words, input=input, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=PATIENCE, check=False
        )
        assert done.returncode == code, done.stderr
        return done

    return run


@pytest.fixture
def python(run):
    """Runs a script in a new interpreter, where a crash or a hang cannot end the tests."""
    return lambda script, **arguments: run(sys.executable, "-c", "import sowflip\n" + script, **arguments)


@pytest.fixture
def ask(run, command):
    """The protocol's JSON reply to the last of some commands."""
    return lambda *lines: json.loads(
        run(command, input="\n".join(["setoption json on", *lines])).stdout.split("= ")[-1]
    )


@pytest.fixture
def random_game():
    def play(variant, plies=10_000, seed=1):
        game, rng = sowflip.Game(variant), random.Random(seed)
        while not game.is_over and len(game.moves) < plies:
            game.play(rng.choice(game.legal_actions()))
        return game

    return play
