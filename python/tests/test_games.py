import copy
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import sowflip
from sowflip import Game

VARIANTS = [*sowflip.VARIANTS, "kalah:seeds=6", "abapa:cycle=none"]
BLACK_MUST_PASS = "d3c3b3b2f5a3a1c1"


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("plies", [0, 5, 10_000])
def test_a_game_agrees_with_the_protocol(variant, plies, random_game, ask):
    game = random_game(variant, plies)
    state = ask(f"newgame {variant}", *(f"play {move}" for move in game.moves), "state")
    names = ["variant", "position", "turn", "moves", "score", "winner", "reason", "opening"]
    assert [getattr(game, name) for name in names] == [state[name] for name in names]
    assert (game.is_over, game.legal_moves()) == (state["over"], state["legal"])


@pytest.mark.parametrize("variant", VARIANTS)
def test_names_and_numbers_convert_all_through_a_game(variant, random_game):
    game = random_game(variant)
    while game.moves:
        last = game.moves[-1]
        assert game.undo() == last
        assert [game.move_of(action) for action in game.legal_actions()] == game.legal_moves()
        assert all(game.action_of(game.move_of(action)) == action for action in range(game.action_count))
    assert game == Game(variant)
    with pytest.raises(IndexError):
        game.undo()


def test_a_pass_is_a_move_that_only_a_list_may_leave_out():
    game = Game(moves=BLACK_MUST_PASS)
    assert (game.legal_moves(), game.legal_actions()) == (["pass"], [64])
    with pytest.raises(ValueError, match="black has no move and must pass"):
        game.play("e3")
    game.play_moves(["e3"])
    assert game.moves[-2:] == ["pass", "e3"]


@pytest.mark.parametrize("variant", ["othello", "othello10", "oware"])
def test_a_bad_move_changes_nothing(variant):
    game = Game(variant)
    for move in "a1", "pass", "", "z9", "\0", "\ud800", "f5" * 9999, 101, -1, 2**64, -(10**5000), np.int8(-1):
        with pytest.raises(ValueError):
            game.play(move)
    for move in None, 1.0, True, b"f5", ["f5"], game:
        with pytest.raises(TypeError):
            game.play(move)
    with pytest.raises(ValueError, match="move 2 of the list"):
        game.play_moves([game.legal_moves()[0], "z9"])
    with pytest.raises(ValueError):
        game.play_moves([game.legal_actions()[0], 999])
    assert game == Game(variant)


def test_bad_arguments_are_named():
    for call, token in [
        (lambda: Game("chess"), "'chess'"),
        (lambda: Game("kalah:seeds=9"), "'9'"),
        (lambda: Game("oware", "4-4"), "bad position"),
        (lambda: Game().observation("south"), "'south'"),
        (lambda: Game("oware").action_of("pass"), "no passing"),
        (lambda: Game("oware").move_of(6), "0 to 5"),
    ]:
        with pytest.raises(ValueError, match=token):
            call()


def test_numpys_integers_are_actions_and_an_observation_is_the_callers_own():
    game = Game()
    game.play(np.int64(37))
    assert game == Game(moves=np.array([37]))
    seen = game.observation()
    assert (game.moves, seen.dtype, seen[2].sum()) == (["f5"], np.float32, 4)
    seen[:] = 0
    assert game.observation("black")[1].sum() == 4


@pytest.mark.parametrize("variant", VARIANTS)
def test_copies_are_equal_and_independent(variant, random_game):
    start = random_game(variant, 3).position
    for game in random_game(variant), Game(variant, start, Game(variant, start).legal_moves()[0]):
        copies = game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), eval(repr(game))
        for other in copies:
            assert other == game and other.reason == game.reason
            other.undo()
            assert other != game
    assert Game(variant) != Game(variant, start) and Game(variant) != variant
    with pytest.raises(TypeError):
        hash(Game(variant))


def test_a_stored_pickle_opens_and_a_damaged_or_newer_one_is_refused():
    stored = b"csowflip._pickling\nrestore\n(I1\ncsowflip\nGame\n(Vvariant\nVoware\nVmoves\nVA b\ndtR."
    assert pickle.loads(stored) == Game("oware", moves="Ab")
    with pytest.raises(pickle.UnpicklingError, match="version 2"):
        pickle.loads(stored.replace(b"I1", b"I2"))
    with pytest.raises(ValueError, match="illegal move 'A'"):
        pickle.loads(stored.replace(b"A b", b"A A"))
    with pytest.raises(TypeError):
        pickle.loads(stored.replace(b"Voware", b"I7"))
    with pytest.raises(TypeError):
        object.__new__(Game)


def test_the_board_is_drawn(random_game):
    def shapes(game, kind):
        return ElementTree.fromstring(game._repr_svg_()).findall(f"{{*}}{kind}")

    game = Game(moves="f5")
    assert [disc.get("fill") for disc in shapes(game, "circle")].count("#111") == 4
    assert "(X)" in str(game)
    assert [text.text for text in shapes(Game("kalah", moves="C"), "text")][-3:-1] == ["1", "0"]
    for variant in VARIANTS:
        assert shapes(random_game(variant), "text")[-1].text.endswith(("wins", "a draw"))
