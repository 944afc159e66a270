"""Analysis, comments, reviews, openings and the editor."""

import re
import statistics

from playwright.sync_api import Locator, expect

from .harness import HTML_INJECTION, Environment, check, check_equal

# Clicks an element, and returns the milliseconds until the board shows another position.
TIME_A_CLICK = """(target) => new Promise((resolve) => {
    const started = performance.now();
    const changed = new MutationObserver(() => (changed.disconnect(), resolve(performance.now() - started)));
    changed.observe(document.getElementById("board"), { attributeFilter: ["data-position"] });
    document.querySelector(target).click();
})"""

# Records every value that is shown on a square where no move is legal.
WATCH_VALUES = """() => {
    window.misplaced = [];
    const record = () => misplaced.push(...document.querySelectorAll(".place:not(.legal) .note:not(:empty)"));
    new MutationObserver(record).observe(document.getElementById("board"), { subtree: true, childList: true, attributes: true });
}"""

SET_TEXT = "(field, text) => (field.value = text, field.dispatchEvent(new Event('input')))"


def analyses_and_keeps_variations(env: Environment) -> None:
    with env.open_board() as board:
        board.paste("f5d6c3d3c4")
        expect(board[".legal .note:not(:empty)"]).to_have_count(
            len(env.ask_engine("playmoves f5d6c3d3c4", "legal").split())
        )
        board.page.evaluate(WATCH_VALUES)
        times = []
        for target in ["#previous", "#next", "#board .legal", "#previous"] * 5:
            expect(board["#depth"]).to_contain_text("depth")
            times.append(board.page.evaluate(TIME_A_CLICK, target))
        print(f"  a click during analysis: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
        check(board.page.evaluate("misplaced.length") == 0, "no value shows where there is no move")

        board["#first"].click()
        board.play("f5", "f6")
        board["#comment"].fill(HTML_INJECTION)
        # The page is drawn again while the comment is still being typed.
        for first_place in ["h8", "a1"]:
            board["#turn"].dispatch_event("click")
            expect(board[".place"].first).to_have_attribute("data-place", first_place)
        expect(board["#comment"]).to_have_value(HTML_INJECTION)
        board["#comment"].press("Enter")
        expect(board[".variation .comment"]).to_have_text(HTML_INJECTION)
        board.click_button("Promote")
        expect(board["#moves > .line > .comment"]).to_have_text(HTML_INJECTION)
        link = board.link()
        board.click_button("Share")
        with board.page.expect_download() as download:
            board.click_button("Download")
        check(re.search(r"(?i)f6.*\(.*d6", download.value.path().read_text(), re.DOTALL), "the file has the variation")
        board.click_button("Close")
        board.click_button("Delete")
        expect(board["#moves .comment"]).to_have_count(0)
        board.page.go_back()
        expect(board["#moves .comment"]).to_have_text(HTML_INJECTION)
        expect(board["#moves img"]).to_have_count(0)

        board.paste("-----OX--XO----- X")
        expect(board["#board .note.proven"]).to_have_text(["−10"] * 4)
    with env.open_board(link) as board:
        board.expect_position("f5f6")
        expect(board["#moves .comment"]).to_have_text(HTML_INJECTION)
        expect(board[".variation"].first).to_be_visible()


def keeps_a_comment_as_it_is_typed(env: Environment) -> None:
    with env.open_board() as board:
        board.paste("f5d6c3")
        board["#comment"].press_sequentially("Half a tho")
        board.reload()
        expect(board["#comment"]).to_have_value("Half a tho")
        # The page is reloaded before the engine has answered.
        board["#comment"].evaluate(f"(field) => {{ ({SET_TEXT})(field, 'Half a thought'); location.reload(); }}")
        expect(board["#moves .comment"]).to_have_text("Half a thought")
        check_equal(board.record().get("comments"), [[3, "Half a thought"]], "the comments")


def puts_a_comment_on_its_own_move(env: Environment) -> None:
    with env.open_board() as board:
        board.paste("f5d6c3")
        board["#comment"].focus()
        # The step is under way while the text is typed.
        step = "document.getElementById('previous').click()"
        board["#comment"].evaluate(f"(field) => {{ {step}; ({SET_TEXT})(field, 'On c3'); }}")
        board.expect_position("f5d6")
        expect(board["#comment"]).to_have_value("")
        board["#comment"].blur()
        check_equal(board.record().get("comments"), [[3, "On c3"]], "the comments")
        board.expect_position("f5d6")


def keeps_a_comments_paragraphs(env: Environment) -> None:
    with env.open_board() as board:
        board.paste("(;GM[2];B[fe]C[One\n\nTwo])")
        expect(board["#comment"]).to_have_value("One\n\nTwo")
        board["#comment"].press("Control+End")
        board["#comment"].press_sequentially("\nThree and four")
        check_equal(board.record().get("comments"), [[1, "One\n\nTwo\nThree and four"]], "the comments")
        check_equal(board["#moves .comment"].inner_text(), "One\n\nTwo\nThree and four", "the comment in the list")


def reviews(env: Environment) -> None:
    with env.open_board() as board:
        moves = env.beginners_game("othello6")
        board.new_game("Othello 6×6")
        board.paste(moves)
        board.select_tab("Review")
        worst = board["#worst button"].first
        found = re.match(r"(\d+)\. (\w+)\?.*better is (\w+)", worst.inner_text())
        if not found:
            raise SystemExit("a beginner's game has a mistake")
        before = " ".join(moves.split()[: int(found[1]) - 1])
        worst.click()
        board.expect_position(before, "othello6")
        expect(board[f'.legal[data-place="{found[3]}"] .note.best']).to_be_visible()
        expect(board[f'.legal[data-place="{found[2]}"] .note.played']).to_be_visible()
        board.page.reload()
        expect(board["#graph circle"].first).to_be_visible()
        board.click_button("Try again from here")
        board.play(found[3])
        expect(board[".variation button"].nth(1)).to_be_visible()
        check(board.moves() == moves.split(), "the game itself is kept")


def reviews_no_deleted_move(env: Environment) -> None:
    def click_right_edge(graph: Locator) -> None:
        graph.click(position={"x": graph.evaluate("one => one.getBoundingClientRect().width") - 3, "y": 50})

    with env.open_board() as board:
        board.new_game("Othello 4×4")
        board.paste("b1 a1 c4 d4 d3 c1 a2 d2 pass a3 a4 b4 pass d1")
        board.select_tab("Review")
        expect(board["#worst"]).to_contain_text("3. c4")
        board["#moves"].get_by_role("button", name="3. black c4").click()
        board.expect_position("b1a1c4", "othello4")
        board.click_button("Delete")
        board.expect_position("b1a1", "othello4")
        board.step("first")
        click_right_edge(board["#graph"])
        check_equal(board.record()["moves"], ["b1", "a1"], "the moves after a click on the graph")
        board.expect_position("b1a1", "othello4")
        expect(board["#worst button, #graph circle, #totals p"]).to_have_count(0)
        board.go_back()
        expect(board["#worst"]).to_contain_text("3. c4")


def explores(env: Environment) -> None:
    with env.open_board() as board:
        games = [(HTML_INJECTION, "f5d6c3", "1-0"), ("Bo", "d3c5f6", "0-1"), ("Bo", "f5f6", "1-0")]
        text = "".join(f'[Black "{name}"]\n[Result "{result}"]\n\n{moves}\n\n' for name, moves, result in games)
        board.drop({"club.pgn": text, "empty.txt": ""})
        expect(board["#notice"]).to_contain_text("Cannot open empty.txt. It is empty.")
        expect(board["#book button"]).to_have_count(4)
        board.play("f5")
        expect(board["#played button"]).to_contain_text(["d62 games", "f61 game"])
        board["#player"].fill("Bo")
        board["#player"].press("Enter")
        expect(board["#found"]).to_contain_text("2 of 3 games")
        expect(board["#played button"]).to_have_count(0)
        board["#player-side"].select_option(label="as Black")
        expect(board["#played button"]).to_contain_text(["d61 game", "f61 game"])
        board["#player-side"].select_option(label="as White")
        expect(board["#found"]).to_contain_text("0 of 3 games")
        board["#player-side"].select_option(label="either side")
        board["#found-games button"].first.click()
        board.expect_position("d3")
        expect(board["#notice"]).to_contain_text("mirrored")
        board.go_back()
        board.expect_position("f5")
        board["#found-games button"].nth(1).click()
        expect(board["#panel-analyse"]).to_be_visible()
        board.expect_position("f5")
        board.step("next")
        expect(board["#opening"]).to_have_text("Diagonal")

        board["#show-open"].click()
        board["#pasted"].fill("f5d6f5")
        board["#open .primary"].click()
        expect(board["#open #notice"]).to_contain_text("the square is taken")
        board.click_button("Cancel")
        board.expect_position("f5f6")


def edits(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Othello 4×4")
        board.select_tab("Analyse")
        board.click_button("Set up a position")
        board['[data-place="a1"]'].click()
        board["#movers"].get_by_label("White").check()
        board.click_button("Done")
        expect(board["#editor"]).to_be_hidden()
        expect(board["#board"]).to_have_attribute("data-position", "X----OX--XO----- O")

        board.new_game("Kalah")
        board.select_tab("Analyse")
        board.click_button("Set up a position")
        board["#brushes"].get_by_label("Remove one").check()
        board['[data-place="A"]'].click()
        board.click_button("Done")
        expect(board["#notice"]).to_contain_text("seeds sum to 47, not 48")
        board['#stores [name="north"]'].fill("1")
        board.click_button("Done")
        expect(board["#editor"]).to_be_hidden()
        expect(board["#board"]).to_have_attribute("data-position", "3-4-4-4-4-4-4-4-4-4-4-4-0-1-S")
        expect(board["#notice"]).to_be_empty()


def edits_a_position_as_text(env: Environment) -> None:
    with env.open_board() as board:
        field = board.page.get_by_label("As text", exact=True)
        seeds = "0-4-4-4-4-4-4-4-4-4-4-4-1-3-N"
        for game, typed, position, mover, wrong, why in [
            ("Othello 4×4", "b... .wb. .bw. .... w; A2:+0;", "X----OX--XO----- O", "White", "XO X", "needs 16 squares"),
            ("Oware", seeds.replace("-", " ").lower(), seeds, "North", "9999999-S", "not a number of seeds"),
        ]:
            board.new_game(game)
            board.select_tab("Analyse")
            board.click_button("Set up a position")
            field.fill(typed)
            expect(board["#board"]).to_have_attribute("data-position", position)
            expect(board["#movers"].get_by_label(mover)).to_be_checked()
            for text, problem in [(wrong, why), ("", "The text")]:
                field.fill(text)
                board.click_button("Done")
                expect(board["#position-problem"]).to_contain_text(problem)
                expect(board["#board"]).to_have_attribute("data-position", position)
                expect(board["#notice"]).to_be_empty()
            field.fill(typed)
            board.click_button("Done")
            expect(board["#editor"]).to_be_hidden()
            expect(board["#board"]).to_have_attribute("data-position", position)


def keeps_the_editors_work(env: Environment) -> None:
    with env.open_board() as board:
        board.new_game("Kalah")
        board.select_tab("Analyse")
        board.click_button("Set up a position")
        board["#brushes"].get_by_label("Remove one").check()
        board['[data-place="A"]'].click()
        board["#movers"].get_by_label("North").check()
        board['#stores [name="north"]'].fill("2")
        board.select_tab("Play")
        board.expect_position("", "kalah")
        board.select_tab("Analyse")
        expect(board["#board"]).to_have_attribute("data-position", "3-4-4-4-4-4-4-4-4-4-4-4-0-2-N")
        board.reload()
        board['[data-place="B"]'].click()
        expect(board["#board"]).to_have_attribute("data-position", "3-3-4-4-4-4-4-4-4-4-4-4-0-2-N")
        board.page.get_by_label("As text", exact=True).fill("2-4-4-4-4-4-4-4-4-4-4-4-0-2-S")
        board.reload()
        board.click_button("Done")
        expect(board["#editor"]).to_be_hidden()
        expect(board["#board"]).to_have_attribute("data-position", "2-4-4-4-4-4-4-4-4-4-4-4-0-2-S")
        board.go_back()
        board.expect_position("", "kalah")
        expect(board["#editor"]).to_be_hidden()


CHECKS = [
    analyses_and_keeps_variations,
    keeps_a_comment_as_it_is_typed,
    puts_a_comment_on_its_own_move,
    keeps_a_comments_paragraphs,
    reviews,
    reviews_no_deleted_move,
    explores,
    edits,
    edits_a_position_as_text,
    keeps_the_editors_work,
]
