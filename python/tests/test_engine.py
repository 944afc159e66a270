import json
import math
import pickle
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import sowflip
from sowflip import Engine, Game

FIELDS = ["move", "score", "proof", "result", "pv"]
OPENING = "f5d6c3d3c4"
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs signals and fork")


def as_json(lines):
    return [{name: getattr(line, name) for name in FIELDS} for line in lines]


@pytest.mark.parametrize("variant", sowflip.VARIANTS)
@pytest.mark.parametrize("depth", [3, 7])
def test_analysis_agrees_with_the_protocol(variant, depth, random_game, ask):
    game = random_game(variant, 4)
    setup = f"newgame {variant}", f"playmoves {' '.join(game.moves)}", f"setoption depth {depth}"
    assert as_json(Engine().analyze(game, depth=depth)) == ask(*setup, "analyze")["moves"]
    assert Engine().evaluate(game) == ask(*setup, "evaluate")["score"]


@pytest.mark.parametrize(
    ("variant", "position"),
    [
        ("othello4", "-----OX--XO----- X"),
        ("kalah", "1-2-0-3-1-1-2-0-1-3-0-2-17-15-N"),
        ("abapa", "1-2-0-0-1-0-2-0-1-1-0-0-23-17-N"),
        ("abapa", "0-0-0-0-0-1-0-0-0-0-0-1-23-23-S"),
    ],
)
def test_a_proof_agrees_with_the_protocol(variant, position, ask):
    line = Engine(depth=1).solve(Game(variant, position), nodes=10**8)
    assert line.proof and line.result
    assert as_json([line]) == ask(f"newgame {variant}", f"setposition {position}", "solve")["moves"]


def test_only_the_named_moves_are_valued():
    game, engine = Game(moves="f5"), Engine(depth=4)
    assert {(line.move, line.action) for line in engine.analyze(game, moves=["F4", 45])} == {("f4", 29), ("f6", 45)}
    for moves in ["f4", "a1"], []:
        with pytest.raises(ValueError):
            engine.analyze(game, moves=moves)


def test_a_finished_game_and_an_unfinished_proof_raise(random_game):
    engine = Engine()
    for call in engine.choose, engine.analyze, engine.solve, engine.evaluate:
        with pytest.raises(ValueError, match="game over"):
            call(random_game("othello"))
        with pytest.raises(TypeError):
            call("f5")
    with pytest.raises(TimeoutError):
        engine.solve(Game(), nodes=1000)


def test_limits_are_checked_and_any_size_will_do():
    engine, game = Engine(), Game(moves=OPENING)
    for name in "depth", "nodes", "movetime", "lines":
        for value, error in (-1, ValueError), (math.nan, (ValueError, TypeError)), ("3", TypeError), (True, TypeError):
            with pytest.raises(error, match=name):
                engine.analyze(game, **{name: value})
    huge = 10**400
    assert engine.analyze(game, huge, depth=np.int8(2), nodes=huge, movetime=math.inf)[-1].depth == 2
    assert len(engine.analyze(game, 2, depth=huge, nodes=1e3, movetime=huge)) == 2
    assert engine.analyze(game, nodes=np.int16(0), movetime=np.float32(0))


def test_options_are_checked_and_survive_a_pickle():
    engine = Engine(seed=7, book=False, depth=2)
    engine.set_option("level", 2)
    for name, value in ("level", 11), ("hash", 1 << 24), ("threads", -1), ("seed", 2**64), ("dept", 1), ("depth", 0.5):
        with pytest.raises(ValueError, match=name):
            engine.set_option(name, value)
    with pytest.raises(TypeError):
        Engine(level=None)
    assert Engine(seed=None).options == {"seed": None}
    copy = pickle.loads(pickle.dumps(engine))
    assert repr(copy) == "Engine(seed=7, book=False, depth=2, level=2)"
    choices = [engine.choose(Game()) for _ in range(20)]
    assert len(set(choices)) > 1 and choices == [copy.choose(Game()) for _ in range(20)]
    engine.forget()
    assert choices == [engine.choose(Game()) for _ in range(20)]


def test_books_and_tablebases_are_read_from_paths(run, command, tmp_path):
    run(command, "tablebase", "build", "--variant=abapa", "--seeds=4", "--out=small.table")
    run(command, "book", "learn", "--variant=kalah", "--positions=20", "--set=depth=2", "--out=small.book")
    engine, depths = Engine(tablebase=tmp_path / "small.table", bookfile=tmp_path / "small.book"), []
    engine.choose(Game("kalah"), depth=3, progress=lambda lines: depths.append(lines[0].depth))
    assert depths == [0]
    for option in "tablebase", "bookfile":
        with pytest.raises(ValueError, match="absent"):
            engine.set_option(option, tmp_path / "absent")


def test_progress_comes_on_the_callers_thread_and_may_stop_the_search():
    engine, game, seen = Engine(), Game(moves=OPENING), []

    def progress(lines):
        seen.append((lines[0].depth, len(lines), threading.current_thread()))
        if game.moves:
            game.undo()
        if lines[0].depth == 5:
            engine.stop()

    assert engine.analyze(game, 2, movetime=math.inf, progress=progress)[0].depth >= 5
    assert seen[:5] == [(depth, 2, threading.current_thread()) for depth in range(1, 6)]
    assert engine.analyze(Game(), depth=8)[0].depth == 8


def test_a_callback_that_raises_or_uses_the_engine_ends_the_search():
    engine, game = Engine(), Game(moves=OPENING)
    for progress, error in (
        (lambda _: 1 / 0, ZeroDivisionError),
        (lambda _: engine.choose(game), RuntimeError),
        (1, TypeError),
    ):
        with pytest.raises(error):
            engine.analyze(game, movetime=math.inf, progress=progress)
    with pytest.raises(ZeroDivisionError):
        sowflip.analyze_many([game] * 100_000, depth=9, progress=lambda done, total: 1 / 0)
    assert engine.choose(game, depth=2) in game.legal_moves()


def test_other_threads_run_during_a_search_and_cannot_share_the_engine():
    engine, has_begun, found = Engine(threads=2), threading.Event(), []
    limits = {"movetime": math.inf, "progress": lambda _: has_begun.set()}
    search = threading.Thread(target=lambda: found.extend(engine.analyze(Game(), 1, **limits)), daemon=True)
    search.start()
    assert has_begun.wait(120)
    for call in lambda: engine.choose(Game()), lambda: engine.set_option("hash", 1), engine.forget:
        with pytest.raises(RuntimeError, match="busy"):
            call()
    engine.stop()
    search.join(120)
    assert len(found) == 1


def test_a_line_is_a_value():
    line = Engine().solve(Game("othello4"))
    assert pickle.loads(pickle.dumps(line)) == eval(repr(line), vars(sowflip)) == sowflip.Line(**line.to_dict()) == line
    assert line != Engine().analyze(Game(), depth=1)[0]


def test_a_batch_agrees_with_the_command_in_any_order(random_game, run, command):
    games = [random_game(variant, plies) for variant in ("othello", "abapa", "kalah") for plies in (0, 9, 30, 999)]
    records = [sowflip.Record(game) for game in games]
    file = "".join(record.write() for record in records)
    output = run(command, "analyze", "-", "--json", "--lines=2", "--set=depth=5", input=file).stdout
    counts = []
    answers = sowflip.analyze_many(games, 2, depth=5, threads=2, progress=lambda *count: counts.append(count))
    assert [as_json(lines) for lines in answers] == [json.loads(line)["moves"] for line in output.splitlines()]
    assert answers[3] == [] and counts == [(done, 12) for done in range(1, 13)]
    assert sowflip.analyze_many(reversed(records), 2, depth=5, threads=1) == answers[::-1]
    assert sowflip.analyze_many([]) == []
    with pytest.raises(TypeError):
        sowflip.analyze_many([Game(), "f5"])


def test_a_batch_takes_each_game_as_it_stood_when_it_was_given():
    def positions():
        game = Game()
        for move in "f5", "d6":
            game.play(move)
            yield game

    assert [len(lines) for lines in sowflip.analyze_many(positions(), 9, depth=1)] == [3, 5]


@on_unix
@pytest.mark.parametrize(
    "call",
    [
        "Engine(threads=2).solve(Game(), progress=begun)",
        "analyze_many([Game('othello4')] + [Game()] * 9, depth=60, threads=1, progress=begun)",
        "review(Game(moves='f5d6c3'), skip=2, exact_empties=60, progress=begun())",
        "next(read('/dev/stdin', begun()))",
        "serve(print, name=begun())",
    ],
)
def test_ctrl_c_ends_any_wait(call):
    script = f"""
import signal
from sowflip import *
signal.signal(signal.SIGINT, signal.default_int_handler)
def begun(*_): print(flush=True)
try:
    {call}
except KeyboardInterrupt:
    raise SystemExit(42)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        try:
            child.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                child.wait(0.2)
            child.send_signal(signal.SIGINT)
            assert child.wait(120) == 42
        finally:
            child.kill()


@on_unix
def test_a_busy_engine_works_after_a_fork_and_does_not_hold_up_the_exit(python):
    script = """
import multiprocessing, threading
engine, has_begun = sowflip.Engine(level=1, threads=2), threading.Event()
search = lambda: engine.solve(sowflip.Game(), progress=lambda _: has_begun.set())
threading.Thread(target=search, daemon=True).start()
has_begun.wait()
def choices(game):
    return "".join(engine.choose(game) for _ in range(30))
with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
    print(len(set(pool.map(choices, [sowflip.Game()] * 4, chunksize=1))))
"""
    assert python(script).stdout == "4\n"


def test_a_prediction_has_every_move_and_a_rating_weakens_the_engine():
    game = sowflip.Game("othello")
    game.play("f5")
    engine = sowflip.Engine(rating=0, seed=1)
    prediction = engine.predict(game)
    assert sorted(prediction.moves) == sorted(game.legal_moves())
    assert prediction.moves["f4"] < 0.1 and 0.4 < prediction.win_chance < 0.6
    assert list(engine.predict(game, 0).moves.values()) == pytest.approx([1 / 3] * 3)
    assert {engine.choose(game) for _ in range(40)} == {"f4", "d6", "f6"}
    with pytest.raises(ValueError, match="rating must be 0 to 4000"):
        engine.predict(game, -1)
