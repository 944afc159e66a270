//! Writing transcripts: a game on each line, its moves run together. `find` reads them.

use anyhow::{Result, ensure};

use crate::record::model::Record;
use crate::rules::Move;

pub fn write(record: &Record, out: &mut String) -> Result<()> {
    let game = record.final_game();
    ensure!(record.special_start().is_none(), "a transcript cannot hold a game from a special start");
    ensure!(!game.history().is_empty(), "a transcript cannot hold a game without moves");
    // No later move implies a pass at the end.
    let needed =
        (1..).zip(game.history()).filter(|&(plies, turn)| turn.mv != Move::PASS || plies == game.history().len());
    out.extend(needed.map(|(_, turn)| game.variant().move_name(turn.mv)));
    out.push('\n');
    Ok(())
}
