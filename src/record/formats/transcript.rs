//! Writing transcripts: a game on each line, its moves run together. `find` reads them.

use anyhow::{Result, ensure};

use crate::record::model::Record;
use crate::rules::Move;

pub fn write(record: &Record, out: &mut String) -> Result<()> {
    let game = record.final_game();
    ensure!(record.special_start().is_none(), "a transcript cannot hold a game from a special start");
    ensure!(!game.history().is_empty(), "a transcript cannot hold a game without moves");
    for (ply, played) in (1..).zip(game.history()) {
        // A pass is implied by the move after it, so it is written only at the very end.
        if played.mv != Move::PASS || ply == game.history().len() {
            out.push_str(&game.variant().move_name(played.mv));
        }
    }
    out.push('\n');
    Ok(())
}
