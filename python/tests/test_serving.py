import json
import subprocess
import sys

import pytest

NOISY_BOT = """
import os, sowflip
print("loading")
def choose(game):
    print("thinking")
    os.write(1, b"from C\\n")
    action = game.legal_actions()[0]
    game.play(action)
    return action
sowflip.serve(choose)
"""


def replies(done):
    return [reply.strip() for reply in done.stdout.split("\n\n") if reply]


@pytest.mark.parametrize(
    ("variant", "dialect", "limit"),
    [
        ("othello6", "native", "depth=1"),
        ("kalah", "native", "tc=600+1"),
        ("abapa", "uci", "depth=1"),
        ("othello", "gtp", "movetime=60000"),
        ("othello", "nboard", "depth=1"),
    ],
)
def test_a_function_plays_a_match_in_any_dialect(variant, dialect, limit, run, command, tmp_path):
    (tmp_path / "bot.py").write_text(NOISY_BOT)
    bot = "--engine", "name=bot", f"cmd={sys.executable}", "arg=bot.py", f"proto={dialect}", limit
    run(command, "match", f"--variant={variant}", "--games=2", "--out=match", *bot, "--engine", "depth=1")
    games = [json.loads(line) for line in (tmp_path / "match/games.jsonl").read_text().splitlines()]
    assert len(games) == 2 and all(game["reason"] in ("no-moves", "majority", "repetition") for game in games)


def test_prints_go_to_stderr_and_the_bot_has_its_scripts_name(run, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    (tmp_path / "first.py").write_text(NOISY_BOT + "print('after')")
    done = run(sys.executable, "first.py", input="name\ngenmove\ngenmove\nquit\nname\n")
    assert replies(done) == ["= first", "= d3", "= c3", "=", "after"]
    assert done.stderr.splitlines() == ["loading", *["thinking", "from C"] * 2]


def test_a_failure_is_an_error_reply_and_the_session_goes_on(python):
    script = """
answers = iter(["a1", 99, None, ValueError("two\\n\\nlines"), "f5"])
def choose(game):
    if isinstance(answer := next(answers), Exception):
        raise answer
    return answer
sowflip.serve(choose)
"""
    done = python(script, input="genmove\n" * 5)
    assert replies(done) == [
        "? ValueError: illegal move 'a1': it flips no disc",
        "? ValueError: an action is a number from 0 to 64",
        "? TypeError: expected a move's name or an action number, not NoneType",
        "? ValueError: two\\n\\nlines",
        "= f5",
    ]
    assert "in choose" in done.stderr


def test_the_function_may_ask_for_the_limits(python):
    script = """
import json
engine = sowflip.Engine(depth=1)
def choose(game, **limits):
    print(json.dumps(limits))
    return engine.choose(game, **limits)
sowflip.serve(choose, variant="oware", limits=True)
"""
    done = python(script, input="setoption depth 2\ngenmove\nclock 60 0\ngenmove\n")
    fixed, clocked = map(json.loads, done.stderr.splitlines())
    assert fixed == {"depth": 2, "nodes": None, "movetime": None} and 100 < clocked["movetime"] < 10_000
    assert replies(done)[1][2] in "ABCDEF"


def test_an_exit_from_the_function_ends_the_program(python):
    python("import sys\nsowflip.serve(lambda game: sys.exit(5))", input="genmove\nname\n", code=5)


def test_it_ends_quietly_when_the_client_stops_reading():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", "import sowflip; sowflip.serve(print)"], **pipes) as child:
        child.stdout.close()
        child.stdin.write(b"name\n")
        child.stdin.flush()
        assert (child.wait(120), child.stderr.read()) == (0, b"")
