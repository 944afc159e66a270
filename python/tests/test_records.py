import dataclasses
import datetime
import io
import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import sowflip
from sowflip import Game, Record

SGF = "(;GM[2]PB[Zoë]EV[Open]DT[2024-05-31]BR[2100]RE[B+R]XY[odd];B[f5]C[usual](;W[d6])(;W[f6]))"


def test_a_record_gives_what_its_file_says_and_keeps_the_rest():
    record = Record.parse(SGF)
    assert (record.players, record.event, record.date) == (("Zoë", None), "Open", "2024-05-31")
    assert (record.winner, record.reason, record.comments, record.tags["BR"]) == (
        "black",
        "resign",
        {1: "usual"},
        "2100",
    )
    record.game.play("c3")
    assert record.game == Game(moves="f5d6")
    copy = pickle.loads(pickle.dumps(record))
    assert copy == record and copy.write("sgf") == record.write("sgf")
    assert all(part in copy.write("sgf") for part in ("W[ff]", "XY[odd]"))
    assert "variations" in record.left_out("ggf")
    copy.players = None, "Bob"
    assert copy != record and repr(copy) == "<Record of othello, 2 moves, players=(None, 'Bob')>"


@pytest.mark.parametrize(
    ("variant", "format"),
    [*(("othello", format) for format in ("transcript", "ggf", "pgn", "sgf")), ("abapa", "ogn"), ("kalah", "jsonl")],
)
def test_games_are_written_and_read_back(variant, format, random_game, tmp_path):
    games = [random_game(variant, seed=seed) for seed in range(3)]
    text = "".join(Record(game, players=['a "b" ]', "é"]).write(format) for game in games)
    path = tmp_path / "games"
    path.write_text(text, "utf-8")
    for source in path, str(path), io.StringIO(text), io.BytesIO(text.encode("utf-16")):
        records = list(sowflip.read(source, variant))
        assert [record.game for record in records] == games
        assert records[0].players == ((None, None) if format == "transcript" else ('a "b" ]', "é"))


def test_a_damaged_game_raises_or_is_logged(tmp_path, caplog):
    path = tmp_path / "games.txt"
    path.write_text("f5d6\nf5f5\nf5f6\n")
    with pytest.raises(ValueError, match=r"games\.txt:2: illegal move 'f5'"):
        list(sowflip.read(path))
    assert [record.game.moves[1] for record in sowflip.read(path, strict=False)] == ["d6", "f6"]
    assert "games.txt:2" in caplog.text


def test_games_are_chosen_from_a_folder(tmp_path, caplog):
    with pytest.raises(OSError, match="has no game files"):
        list(sowflip.read(tmp_path))
    games = [("Ann Lee", "Oslo Open", "2023.05.01"), ("Bo", "Oslo Cup", "2024.02.03"), ("Cy Lee", "Rome", "2024.06.01")]
    for name, event, date in games:
        (tmp_path / f"{name}.pgn").write_text(f'[Black "{name}"]\n[Event "{event}"]\n[Date "{date}"]\n\nf5 *\n')

    def chosen(**conditions):
        return [record.players[0] for record in sowflip.read(tmp_path, **conditions)]

    assert chosen() == ["Ann Lee", "Bo", "Cy Lee"]
    assert chosen(player="lee") == ["Ann Lee", "Cy Lee"] and "is taken to mean" in caplog.text
    assert chosen(event="oslo", since=2024) == ["Bo"]
    assert chosen(until=datetime.date(2024, 2, 3)) == ["Ann Lee", "Bo"]


def test_mistakes_and_hints_have_reasons():
    missed = sowflip.review(Game("othello4", moves="b1c1d3")).moves[1].reasons
    assert (missed[-1].kind, missed[-1].places) == ("corner", ["a1"])
    game = Game("othello4", moves="b1")
    assert sowflip.Engine().why_good(game, "a1") == [sowflip.Reason("corner", "takes the corner a1", ["a1"], ["a1"])]
    with pytest.raises(ValueError):
        sowflip.Engine().why_good(game, "d4")


def test_bad_arguments_raise_at_once(tmp_path):
    for call, error in [
        (lambda: sowflip.read(tmp_path / "absent"), FileNotFoundError),
        (lambda: sowflip.read(io.StringIO(), since="May"), ValueError),
        (lambda: sowflip.read(io.StringIO(), since=2024, until=2023), ValueError),
        (lambda: sowflip.read(0), TypeError),
        (lambda: sowflip.read(io.StringIO(), "chess"), ValueError),
        (lambda: Record.parse(""), ValueError),
        (lambda: Record(Game(), players="AB"), TypeError),
        (lambda: Record(Game(), players=["A"]), ValueError),
        (lambda: Record(Game()).write("doc"), ValueError),
        (lambda: Record(Game("kalah")).write("sgf"), ValueError),
        (lambda: sowflip.review(Game()), ValueError),
        (lambda: sowflip.review(Game(moves="f5"), skip=-1), ValueError),
        (lambda: sowflip.review("f5"), TypeError),
    ]:
        with pytest.raises(error):
            call()


def test_the_reading_may_go_on_in_another_thread():
    records = sowflip.read(io.StringIO("f5d6\n" * 1000))
    next(records)
    with ThreadPoolExecutor() as pool:
        assert len(pool.submit(list, records).result()) == 999


@pytest.mark.skipif(sys.platform == "win32", reason="it needs fork")
def test_the_reading_cannot_go_on_after_a_fork(python):
    script = """
import io, os
records = sowflip.read(io.StringIO("f5d6\\n" * 1000))
if os.fork():
    os.wait()
print(len(list(records)))
"""
    done = python(script)
    assert done.stdout == "1000\n" and "call read() again" in done.stderr


def test_a_review_agrees_with_the_command(random_game, run, command):
    record, counts = Record(random_game("othello6"), players=["Ann", "Bob"]), []
    review = sowflip.review(record, skip=2, exact_empties=10, depth=3, progress=lambda *count: counts.append(count))
    words = command, "review", "-", "--from=2", "--exact=10", "--set=depth=3"
    theirs = json.loads(run(*words, "--json", input=record.write()).stdout.splitlines()[0])
    for key in "moves", "totals":
        assert all(
            dataclasses.asdict(ours).items() <= its.items()
            for ours, its in zip(getattr(review, key), theirs[key], strict=True)
        )
    assert review.turning_points == theirs["turning_points"]
    assert str(review) in run(*words, input=record.write()).stdout
    assert counts[-1] == (len(review.moves) - 2,) * 2
    assert any("is better by" in comment for comment in review.annotated.comments.values())
    assert pickle.loads(pickle.dumps(review)) == review
