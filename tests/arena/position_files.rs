//! `sowflip solve` on files that have been through a spreadsheet.

use crate::scratch::{Scratch, assert_has};

#[test]
fn quotes_commas_and_tabs_give_the_same_position_and_published_score() {
    let scratch = Scratch::new();
    for line in ["CELLS X; B1:+2; A2:+0;", "CELLS X, B1:+2, A2:+0,", "CELLS\tX\tB1:+2\tA2:+0", "\"CELLS X\";\"B1:+2\""]
    {
        scratch.write("positions", line.replace("CELLS", "-----OX--XO-----"));
        assert_has(&scratch.ok("solve positions").stderr, "positions:1: the file says +2, but the value is -10");
    }
}
