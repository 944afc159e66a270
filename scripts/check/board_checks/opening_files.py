"""Opening files and pasted text, the list of open files, and the words of their errors."""

import json
import re

from playwright.sync_api import FilePayload, expect

from .harness import BoardPage, Environment, check, check_equal

TWO_GAMES = "f5d6c3\n\nf5f6e6\n"
# What only a programmer or a user of the command line would understand.
RAW_TEXT = re.compile(r"--\w|usage:|EOF|at column|\w=\w|collect|import|the (file|text):|`|[iI]nvalid type|Error")

# Stores a file as a newer version might, and returns how many files are stored.
STORE_A_NEWER_FILE = """() => new Promise((resolve) => {
    indexedDB.open("sowflip.files").onsuccess = ({ target }) => {
        const transaction = target.result.transaction("files", "readwrite");
        transaction.objectStore("files").put({ format: 2, id: "newer" });
        const count = transaction.objectStore("files").count();
        transaction.oncomplete = () => resolve(count.result);
    };
})"""


def choose(board: BoardPage, files: dict[str, bytes]) -> None:
    """Open files with the Openings tab's own button."""
    with board.page.expect_file_chooser() as chooser:
        board["#add-games"].click()
    chooser.value.set_files([FilePayload(name=name, mimeType="", buffer=data) for name, data in files.items()])


def expect_files(board: BoardPage, entries: list[str], games: int) -> None:
    expect(board["#panel-openings .entry"]).to_have_text(entries)
    expect(board["#found"]).to_contain_text(f" of {games} game")


def lists_and_keeps_open_files(env: Environment) -> None:
    with env.open_board() as board:
        board.drop({"club.txt": TWO_GAMES})
        expect_files(board, ["club.txt 2 games"], 2)
        board.drop({"copy.txt": TWO_GAMES})
        expect(board["#notice"]).to_contain_text("open already")
        board.drop({"single.txt": "d3c5"})
        board.expect_position("d3c5")
        board.select_tab("Openings")
        expect_files(board, ["club.txt 2 games"], 2)

        choose(board, {"single.txt": b"d3c5"})
        expect_files(board, ["club.txt 2 games", "single.txt 1 game"], 3)
        board.paste("\n".join(["f5f4e3"] * 12))
        board.drop({"club.txt": f"{TWO_GAMES}\nc4c3\n"})
        board.click_button("Replace it")
        entries = ["single.txt 1 game", "Pasted text 12 games", "club.txt 3 games"]
        expect_files(board, entries, 16)
        board.reload()
        expect_files(board, entries, 16)

        other = BoardPage(board.page.context.new_page(), env)
        other.page.goto(env.address)
        other["#panel-openings summary"].click()
        other.click_button("Close Pasted text")
        expect_files(other, [entries[0], entries[2]], 4)
        other.page.close()
        board.play("f6")
        expect_files(board, [entries[0], entries[2]], 4)

        check_equal(board.page.evaluate(STORE_A_NEWER_FILE), 3, "the number of stored files")
        board["#panel-openings summary"].click()
        board.click_button("Close all")
        expect(board["#found"]).to_contain_text("Open game files")
        check_equal(board.page.evaluate(STORE_A_NEWER_FILE), 1, "what is left is the newer version's file")


def opens_files_without_storage(env: Environment) -> None:
    with env.open_board() as board:
        board.page.evaluate("void (indexedDB.open = () => { throw new DOMException('', 'SecurityError'); })")
        board.drop({"club.txt": TWO_GAMES})
        expect(board["#notice"]).to_contain_text("will not keep club.txt")
        expect_files(board, ["club.txt 2 games"], 2)


def opens_each_position_of_a_file(env: Environment) -> None:
    moves = env.beginners_game("othello").split()
    wanted = {number: env.ask_engine(f"playmoves {' '.join(moves[:number])}", "position") for number in (1, 2, 52)}
    lines = [wanted.get(number, wanted[1]) for number in range(1, 53)]
    with env.open_board() as board:
        board.drop({"problems.obf": "".join(f"{line};\n" for line in lines)})
        board["#file-games-list button"].nth(1).click()
        expect(board["#board"]).to_have_attribute("data-position", wanted[2])
        board["#show-open"].click()
        board["#open .entry"].click()
        expect(board["#file-games [aria-current]"]).to_contain_text("Position 2")
        board["#file-page"].select_option(label="Positions 51–52")
        board["#file-games"].get_by_role("button", name="Position 52").click()
        expect(board["#board"]).to_have_attribute("data-position", wanted[52])
        expect(board["dialog[open]"]).to_have_count(0)


def takes_wthors_names_after_its_games(env: Environment) -> None:
    def header(games: int, names: int) -> bytes:
        return bytes([20, 0, 1, 1, games, 0, 0, 0, names, 0, 0xD0, 7, 8, 0, 0, 0])

    games = header(2, 0) + bytes([0, 0, 1, 0, 0, 0, 32, 32, 56, 64]).ljust(68, b"\0") * 2
    with env.open_board() as board:
        board.select_tab("Openings")
        choose(board, {"WTH_2000.wtb": games})
        expect(board["#found-games button"].first).to_contain_text("#1 – #0")
        choose(board, {"WTHOR.JOU": header(0, 2) + b"Ann".ljust(20, b"\0") + b"Bo".ljust(20, b"\0")})
        expect(board["#found-games button"].first).to_contain_text("Bo – Ann")
        expect_files(board, ["WTH_2000.wtb 2 games", "WTHOR.JOU players’ names"], 2)


def asks_which_oware(env: Environment) -> None:
    with env.open_board() as board:
        # The rules decide who gets the last seed.
        stranded = "1-0-0-0-0-0-0-0-0-0-0-0-23-24-S"
        for text, answer, variant, score in [
            (stranded, "Oware Abapa (tournament rules)", "abapa", [24, 24]),
            (stranded, "Oware", "oware", [23, 25]),
            ("FfDb", "Kalah", "kalah", [2, 2]),
        ]:
            board.paste("f5")
            board["#show-open"].click()
            board["#pasted"].fill(text)
            board["#open .primary"].click()
            board["#question"].get_by_role("button", name="Cancel").click()
            expect(board["#pasted"]).to_have_value(text)
            board["#open .primary"].click()
            board["#answers"].get_by_role("button", name=answer, exact=True).click()
            expect(board["#board .store"]).to_have_count(2)
            record = board.record()
            check_equal([record["variant"], record["score"]], [variant, score], "the game")
            expect(board["#notice"]).to_be_empty()


def names_the_cause_in_plain_words(env: Environment) -> None:
    record = json.loads(env.ask_engine("playmoves f5d6", "export jsonl"))
    with env.open_board() as board:
        board.select_tab("Openings")
        for name, content, cause in [
            ("cut.jsonl", record[:60], "Cannot open cut.jsonl. Line 1: the JSON is cut short"),
            ("edited.jsonl", record.replace('"id":0', '"id":"a"'), 'wrong value near \'{"format":1,"id":"a"'),
            ("package.json", '{"name": "x"}', "not a game in any known format"),
            ("games.zip", "PK\3\4\0\0", "unpack it"),
            ("diary.txt", "Dear diary", "It holds no games"),
            ("notes.jou", "Dear diary", "not a file of WTHOR's names"),
            ("some.txt", f"{TWO_GAMES}\nf5a1\n", "Left out 1 damaged game of some.txt. Line 5: illegal move 'a1'"),
        ]:
            choose(board, {name: content.encode()})
            expect(board["#notice"]).to_contain_text(cause)
            check(not RAW_TEXT.search(board["#notice"].inner_text()), f"the notice about {name} is plain")
        board.play("f5")
        expect(board["#notice"]).to_be_empty()


CHECKS = [
    lists_and_keeps_open_files,
    opens_files_without_storage,
    opens_each_position_of_a_file,
    takes_wthors_names_after_its_games,
    asks_which_oware,
    names_the_cause_in_plain_words,
]
