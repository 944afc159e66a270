"""What the board says during a game, and how its controls take double clicks, keys and small screens."""

from playwright.sync_api import expect

from .harness import BoardPage, Environment, check, check_equal

PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const event = new Event("paste", { bubbles: true });
    document.activeElement.dispatchEvent(Object.assign(event, { clipboardData }));
}"""


def resign(board: BoardPage, side: str) -> None:
    board.click_button("Resign")
    board.click_button(f"{side} resigns")
    board.expect_status(f"{side} resigned")


def tells_the_user_the_result(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Othello 8×8", "1", side="1", clock="180+2")
        expect(board[".player bdi"]).to_have_text(["Sowflip level 1", "You"])
        board["#resign"].dblclick()
        expect(board["#question-title"]).to_have_text("Resign as White, and let Black win?")
        board.click_button("Cancel")
        check_equal(board.record()["winner"], None, "the winner after Cancel")
        resign(board, "White")
        expect(board["#story.bad #result"]).to_have_text("You lost")
        expect(board["#review-game"]).to_be_focused()

        board.reload()
        expect(board['#setup [name="clock"]']).to_have_value("180+2")
        board.click_button("Play again")
        expect(board["#result"]).to_be_hidden()
        expect(board[".player bdi"]).to_have_text(["Sowflip level 1", "You"])
        expect(board["#terms"]).to_contain_text("3 minutes each, and 2 seconds a move")

        board.paste("XO-------------- X")
        board.click_button("Play from here")
        expect(board["#hint"]).to_be_visible()
        board.play("c1")
        expect(board["#story.good #result"]).to_have_text("You won")

        board.new_game("Kalah")
        board.play("A")
        resign(board, "North")
        expect(board["#result"]).to_have_text("South won")


def explains_pits(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Oware")
        board.paste("1-0-0-0-0-1-0-0-0-0-0-0-23-23-S")
        for pit, why in [
            ("A", "North has no seeds, and this move gives none"),
            ("B", "the pit is empty"),
            ("c", "that pit is North's, and South plays A to F"),
        ]:
            board[f'#board [data-place="{pit}"]'].click(force=True)
            expect(board["#refusal"]).to_have_text(f"You cannot play pit {pit}: {why}.")
        board.play("F")
        expect(board["#refusal"]).to_be_empty()

        board.new_game("Kalah")
        board.play("A", "c", "f")
        expect(board["#happened"]).to_have_text("North played c, then f.")


def pauses_the_clocks(env: Environment) -> None:
    with env.open_board(reduced_motion="no-preference") as board:
        board.freeze_time()
        board.new_game("Oware", clock="60+0")
        board.play("A")
        # Sowing four seeds takes most of a second.
        board.page.clock.run_for(600)
        expect(board[".player.to-move .clock"]).to_have_text("1:00")
        board.page.clock.run_for(5_000)
        expect(board[".player.to-move .clock"]).to_have_text("0:55")
        board.click_button("Rules")
        expect(board["#rules"]).to_be_visible()
        board.page.clock.fast_forward(100_000)
        board.page.keyboard.press("Escape")
        board.page.clock.fast_forward(10_000)
        expect(board[".player.to-move .clock"]).to_have_text("0:45")


def keeps_keys_and_switches_working(env: Environment) -> None:
    with env.open_board() as board:
        board.paste("f5d6c3d3")
        for control in ["#tab-openings", "#tab-analyse", "#live", "#people"]:
            board[control].click()
            board.page.keyboard.press("Home")
            board.page.keyboard.press("ArrowRight")
            board.expect_position("f5")
            board.step("last")
        board["#people"].focus()
        board.page.evaluate(PASTE, "f5f6e6")
        board.expect_position("f5f6e6")

        board["#toolbar #turn"].press("Tab")
        board.page.keyboard.press("ArrowRight")
        expect(board["#tab-review"]).to_be_focused()

        board.reload()
        expect(board["#live"]).not_to_be_checked()
        expect(board["#people"]).to_be_checked()
        for typed in ["#", "f4 d3"]:
            board["#typed"].fill(typed)
            board["#typed"].press("Enter")
            expect(board["#notice"]).to_contain_text("Type one move")


def counts_a_double_click_once(env: Environment) -> None:
    with env.open_board(has_touch=True) as board:
        board.paste("f5d6c3d3c4f4")
        board["#delete"].dblclick(delay=50)
        check_equal(len(board.record()["moves"]), 5, "the moves after a double click on Delete")
        board["#delete"].focus()
        for _ in range(3):
            board.page.keyboard.down("Enter")
        board.page.keyboard.up("Enter")
        check_equal(len(board.record()["moves"]), 4, "the moves after Enter is held on Delete")
        board.select_tab("Play")
        board["#take-back"].dblclick(delay=50)
        check_equal(len(board.record()["moves"]), 3, "the moves after a double click on Take back")
        board["#previous"].dblclick()
        board.expect_position("f5")


def keeps_what_matters_in_sight(env: Environment) -> None:
    moves = " ".join(env.beginners_game("othello6").split()[:16])
    for screen in ["phone", "sideways"]:
        with env.open_board(screen=screen) as board:
            for shown in ["#board", "#hint", "#take-back", "#advice"]:
                expect(board[shown]).to_be_in_viewport(ratio=0.99)
            board.new_game("Othello 6×6")
            board.paste(moves)
            board.select_tab("Review")
            worst = board["#worst button"].last
            worst.evaluate("button => button.scrollIntoView()")
            check(board.page.evaluate("scrollY > 0"), "the worst moves lie below the board")
            worst.click()
            board.expect_status("Next comes")
            for shown in ["#board", "#advice"]:
                expect(board[shown]).to_be_in_viewport(ratio=0.99)


def shows_many_whole_rows_of_moves(env: Environment) -> None:
    with env.open_board() as board:
        board.paste(env.beginners_game("othello"))
        expect(board["#moves button"].nth(50)).to_be_attached()
        rows = board["#moves"].evaluate("list => list.clientHeight / list.querySelector('button').offsetHeight")
        check(rows >= 12 and rows == int(rows), f"the move list shows {rows} rows")


CHECKS = [
    tells_the_user_the_result,
    explains_pits,
    pauses_the_clocks,
    keeps_keys_and_switches_working,
    counts_a_double_click_once,
    keeps_what_matters_in_sight,
    shows_many_whole_rows_of_moves,
]
