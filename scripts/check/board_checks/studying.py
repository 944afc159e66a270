"""Analysis, comments, reviews, openings, the editor and practice."""

import json
import re
import statistics

from playwright.sync_api import Locator, expect

from .harness import NAME, Tab, Trial, check, check_equal

# Milliseconds from a click until the board shows its outcome.
TIME_A_CLICK = """(target) => new Promise((resolve) => {
    const started = performance.now();
    const changed = new MutationObserver(() => (changed.disconnect(), resolve(performance.now() - started)));
    changed.observe(document.getElementById("board"), { attributeFilter: ["data-position"] });
    document.querySelector(target).click();
})"""

# Records each value that is ever shown on a place where no move can be made.
WATCH_VALUES = """() => {
    window.strays = [];
    const look = () => strays.push(...document.querySelectorAll(".place:not(.legal) .note:not(:empty)"));
    new MutationObserver(look).observe(document.getElementById("board"), { subtree: true, childList: true, attributes: true });
}"""

TYPE = "(field, text) => (field.value = text, field.dispatchEvent(new Event('input')))"


def analyses_and_keeps_variations(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.paste("f5d6c3d3c4")
        expect(tab[".legal .note:not(:empty)"]).to_have_count(len(trial.ask("playmoves f5d6c3d3c4", "legal").split()))
        tab.page.evaluate(WATCH_VALUES)
        times = []
        for target in ["#previous", "#next", "#board .legal", "#previous"] * 5:
            expect(tab["#depth"]).to_contain_text("depth")
            times.append(tab.page.evaluate(TIME_A_CLICK, target))
        print(f"  a click during analysis: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")
        check(tab.page.evaluate("strays.length") == 0, "no value shows where there is no move")

        tab["#first"].click()
        tab.play("f5", "f6")
        tab["#comment"].fill(NAME)
        # The page is drawn again while the comment is still being typed.
        for first_place in ["h8", "a1"]:
            tab["#turn"].dispatch_event("click")
            expect(tab[".place"].first).to_have_attribute("data-place", first_place)
        expect(tab["#comment"]).to_have_value(NAME)
        tab["#comment"].press("Enter")
        expect(tab[".variation .comment"]).to_have_text(NAME)
        tab.press("Promote")
        expect(tab["#moves > .line > .comment"]).to_have_text(NAME)
        link = tab.link()
        tab.press("Share")
        with tab.page.expect_download() as download:
            tab.press("Download")
        check(re.search(r"(?i)f6.*\(.*d6", download.value.path().read_text(), re.DOTALL), "the file has the variation")
        tab.press("Close")
        tab.press("Delete")
        expect(tab["#moves .comment"]).to_have_count(0)
        tab.page.go_back()
        expect(tab["#moves .comment"]).to_have_text(NAME)
        expect(tab["#moves img"]).to_have_count(0)

        tab.paste("-----OX--XO----- X")
        expect(tab[".note.proven"]).to_have_text(["−10"] * 4)
    with trial.tab(link) as tab:
        tab.expect_board("f5f6")
        expect(tab["#moves .comment"]).to_have_text(NAME)
        expect(tab[".variation"].first).to_be_visible()


def keeps_a_comment_as_it_is_typed(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.paste("f5d6c3")
        tab["#comment"].press_sequentially("Half a tho")
        tab.reload()
        expect(tab["#comment"]).to_have_value("Half a tho")
        # The page goes before the engine has answered.
        tab["#comment"].evaluate(f"(field) => {{ ({TYPE})(field, 'Half a thought'); location.reload(); }}")
        expect(tab["#moves .comment"]).to_have_text("Half a thought")
        check_equal(tab.record().get("comments"), [[3, "Half a thought"]], "the comments")


def puts_a_comment_on_its_own_move(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.paste("f5d6c3")
        tab["#comment"].focus()
        # The step is under way while the text is typed.
        step = "document.getElementById('previous').click()"
        tab["#comment"].evaluate(f"(field) => {{ {step}; ({TYPE})(field, 'On c3'); }}")
        tab.expect_board("f5d6")
        expect(tab["#comment"]).to_have_value("")
        tab["#comment"].blur()
        check_equal(tab.record().get("comments"), [[3, "On c3"]], "the comments")
        tab.expect_board("f5d6")


def keeps_a_comments_paragraphs(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.paste("(;GM[2];B[fe]C[One\n\nTwo])")
        expect(tab["#comment"]).to_have_value("One\n\nTwo")
        tab["#comment"].press("Control+End")
        tab["#comment"].press_sequentially("\nThree and four")
        check_equal(tab.record().get("comments"), [[1, "One\n\nTwo\nThree and four"]], "the comments")
        check_equal(tab["#moves .comment"].inner_text(), "One\n\nTwo\nThree and four", "the comment in the list")


def reviews(trial: Trial) -> None:
    with trial.tab() as tab:
        moves = trial.beginners_game("othello6")
        tab.start("Othello 6×6")
        tab.paste(moves)
        tab.choose("Review")
        worst = tab["#worst button"].first
        found = re.match(r"(\d+)\. (\w+)\?.*better is (\w+)", worst.inner_text())
        if not found:
            raise SystemExit("a beginner's game has a mistake")
        before = " ".join(moves.split()[: int(found[1]) - 1])
        worst.click()
        tab.expect_board(before, "othello6")
        expect(tab[f'.legal[data-place="{found[3]}"] .note.best']).to_be_visible()
        expect(tab[f'.legal[data-place="{found[2]}"] .note.played']).to_be_visible()
        tab.page.reload()
        expect(tab["#graph circle"].first).to_be_visible()
        tab.press("Try again from here")
        tab.play(found[3])
        expect(tab[".variation button"].nth(1)).to_be_visible()
        check(tab.moves() == moves.split(), "the game itself is kept")


def reviews_no_deleted_move(trial: Trial) -> None:
    def far_end(graph: Locator) -> None:
        graph.click(position={"x": graph.evaluate("one => one.getBoundingClientRect().width") - 3, "y": 50})

    with trial.tab() as tab:
        tab.start("Othello 4×4")
        tab.paste("b1 a1 c4 d4 d3 c1 a2 d2 pass a3 a4 b4 pass d1")
        tab.choose("Review")
        expect(tab["#worst"]).to_contain_text("3. c4")
        tab["#moves"].get_by_role("button", name="3. black c4").click()
        tab.expect_board("b1a1c4", "othello4")
        tab.press("Delete")
        tab.expect_board("b1a1", "othello4")
        tab.step("first")
        far_end(tab["#graph"])
        check_equal(tab.record()["moves"], ["b1", "a1"], "the moves after a click on the graph")
        tab.expect_board("b1a1", "othello4")
        expect(tab["#worst button, #graph circle, #totals p"]).to_have_count(0)
        tab.go_back()
        expect(tab["#worst"]).to_contain_text("3. c4")


def explores(trial: Trial) -> None:
    with trial.tab() as tab:
        games = [(NAME, "f5d6c3", "1-0"), ("Bo", "d3c5f6", "0-1"), ("Bo", "f5f6", "1-0")]
        text = "".join(f'[Black "{name}"]\n[Result "{result}"]\n\n{moves}\n\n' for name, moves, result in games)
        tab.drop({"club.pgn": text, "empty.txt": ""})
        expect(tab["#notice"]).to_contain_text("mpty.txt: it is empty")
        expect(tab["#book button"]).to_have_count(4)
        tab.play("f5")
        expect(tab["#played button"]).to_contain_text(["d62 games", "f61 game"])
        tab["#player"].fill("Bo")
        tab["#player"].press("Enter")
        expect(tab["#found"]).to_contain_text("2 of 3 games")
        tab["#found-games button"].last.click()
        tab.expect_board("f5f6")
        expect(tab["#opening"]).to_have_text("Diagonal")

        tab["#show-open"].click()
        tab["#pasted"].fill("f5d6f5")
        tab["#open .primary"].click()
        expect(tab["#open #notice"]).to_contain_text("the square is taken")
        tab.press("Cancel")
        tab.expect_board("f5f6")


def edits(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.start("Othello 4×4")
        tab.choose("Analyse")
        tab.press("Set up a position")
        tab['[data-place="a1"]'].click()
        tab["#movers"].get_by_label("White").check()
        tab.press("Done")
        expect(tab["#editor"]).to_be_hidden()
        expect(tab["#board"]).to_have_attribute("data-position", "X----OX--XO----- O")

        tab.start("Kalah")
        tab.choose("Analyse")
        tab.press("Set up a position")
        tab["#brushes"].get_by_label("Remove one").check()
        tab['[data-place="A"]'].click()
        tab.press("Done")
        expect(tab["#notice"]).to_contain_text("seeds sum to 47, not 48")
        tab['#stores [name="north"]'].fill("1")
        tab.press("Done")
        expect(tab["#editor"]).to_be_hidden()
        expect(tab["#board"]).to_have_attribute("data-position", "3-4-4-4-4-4-4-4-4-4-4-4-0-1-S")


def keeps_the_editors_work(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.start("Kalah")
        tab.choose("Analyse")
        tab.press("Set up a position")
        tab["#brushes"].get_by_label("Remove one").check()
        tab['[data-place="A"]'].click()
        tab["#movers"].get_by_label("North").check()
        tab['#stores [name="north"]'].fill("2")
        tab.choose("Play")
        tab.expect_board("", "kalah")
        tab.choose("Analyse")
        expect(tab["#board"]).to_have_attribute("data-position", "3-4-4-4-4-4-4-4-4-4-4-4-0-2-N")
        tab.reload()
        tab['[data-place="B"]'].click()
        expect(tab["#board"]).to_have_attribute("data-position", "3-3-4-4-4-4-4-4-4-4-4-4-0-2-N")
        tab.page.get_by_label("As text", exact=True).fill("2-4-4-4-4-4-4-4-4-4-4-4-0-2-S")
        tab.reload()
        tab.press("Done")
        expect(tab["#board"]).to_have_attribute("data-position", "2-4-4-4-4-4-4-4-4-4-4-4-0-2-S")
        tab.go_back()
        tab.expect_board("", "kalah")
        expect(tab["#editor"]).to_be_hidden()


def practises(trial: Trial) -> None:
    with trial.tab() as tab:
        tab.choose("Practice")
        tab.press("New endgame")
        tab.says("can (win|draw)")
        position = str(tab["#board"].get_attribute("data-position"))
        values = json.loads(trial.ask("setoption json on", f"setposition {position}", "solve all"))["moves"]
        tab.play(values[-1]["move"])
        tab.says("throws away the")
        tab.press("Try again")
        expect(tab["#board"]).to_have_attribute("data-position", position)
        tab.play(values[0]["move"])
        tab.says(f"Best: {values[0]['move']} .* can {values[0]['result']}")


def practise(tab: Tab, position: str) -> None:
    tab.start("Oware")
    tab.paste(position)
    tab.choose("Practice")
    tab["#left"].select_option("20")
    tab.press("From this game")
    expect(tab["#reveal"]).to_be_visible()


def praises_only_what_is_proven(trial: Trial) -> None:
    with trial.tab() as tab:
        practise(tab, "1-0-0-0-0-1-1-0-1-3-0-1-20-20-S")
        tab.play("F")
        expect(tab["#advice"]).to_have_text("No: F loses, and another move might not.")
        tab.press("Try again")
        tab.play("A")
        tab.says("North played .*The move A has no proven result")
        expect(tab["#retry"]).to_be_hidden()


CHECKS = [
    analyses_and_keeps_variations,
    keeps_a_comment_as_it_is_typed,
    puts_a_comment_on_its_own_move,
    keeps_a_comments_paragraphs,
    reviews,
    reviews_no_deleted_move,
    explores,
    edits,
    keeps_the_editors_work,
    practises,
    praises_only_what_is_proven,
]
