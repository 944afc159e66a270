"""A game as text and as a file."""

import re

from playwright.sync_api import expect

from .harness import Environment, check_equal


def says_what_a_format_leaves_out(env: Environment) -> None:
    with env.open_board() as board:
        board.paste('[Black "Bo"]\n[BlackElo "1500"]\n\n1. f5 {Usual} d6 (1... f6) 2. c3 *')
        board.step("first")
        board.click_button("Share")
        expect(board["#exported"]).to_have_value(re.compile("BlackElo"))
        expect(board["#export-remark"]).to_be_empty()
        board["#format"].select_option("transcript")
        expect(board["#export-remark"]).to_contain_text("leaves out variations, comments, names and the tag 'BlackElo'")
        with board.page.expect_download() as download:
            board.click_button("Download")
        check_equal(download.value.path().read_text(), "f5d6c3\n", "the file")


CHECKS = [says_what_a_format_leaves_out]
