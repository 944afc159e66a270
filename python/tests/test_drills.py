"""Puzzles and drills."""

import pytest

import sowflip

REPERTOIRE = "1. f5 d6 {The usual reply.} (1... f6 2. e6) 2. c3"


def test_puzzles_are_records_that_a_drill_asks():
    game = sowflip.Game("othello4", moves="b1 c1 d3")
    (puzzle,) = sowflip.puzzles(game, side="white", threads=1)
    assert (puzzle.game.start, puzzle.game.moves) == ("-X---XX--XO----- O", ["a1"])
    drill = sowflip.Drill([sowflip.Record.parse(puzzle.write("pgn"))])
    assert drill.next_exercise().turn == "white" and "played c1" in drill.comment
    assert not drill.play("c1").is_accepted and drill.game.moves == []
    assert drill.play(0) == sowflip.Answer(True, "right", "Right: a1. This one will come back.", [])
    assert not drill.is_asking and drill.left == 1


def test_a_repertoire_goes_on_from_its_progress():
    drill = sowflip.Drill(sowflip.Record.parse(REPERTOIRE))
    drill.next_exercise()
    assert (drill.play("f5").reply, drill.comment) == (["d6"], "The usual reply.")
    drill.play("c3")
    later = sowflip.Drill(sowflip.Record.parse(REPERTOIRE))
    later.progress = drill.progress
    later.next_exercise()
    assert (later.left, later.total, later.play("f5").reply, later.hint()) == (1, 3, ["f6"], ["e6"])


def test_an_endgame_is_played_to_its_end():
    drill = sowflip.Drill.endgames("kalah", 8, seed=1)
    side = drill.next_exercise().turn
    while drill.is_asking:
        assert drill.play(drill.hint()[0]).grade == "best"
    assert drill.game.winner in (side, "draw")


def test_misuse_is_refused():
    drill = sowflip.Drill(sowflip.Game(moves="f5"))
    with pytest.raises(ValueError, match="next exercise first"):
        drill.play("f5")
    drill.next_exercise()
    with pytest.raises(ValueError, match="illegal move"):
        drill.play("a1")
    with pytest.raises(ValueError, match="format 9"):
        drill.progress = '{"format":9}'
    with pytest.raises(ValueError, match="no move to ask"):
        sowflip.Drill([])
    with pytest.raises(ValueError, match="2 to 24"):
        sowflip.Drill.endgames(left=30)
