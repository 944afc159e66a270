//! What every front end does with the line that a tree stands on.

use anyhow::{Result, ensure};

use crate::game::Side;
use crate::record::{Forfeit, Record, Tree};

/// The line through the place where the tree stands, and on to its end as it was last visited.
pub fn current(tree: &Tree) -> Record {
    let mut line = tree.clone();
    tree.ahead().for_each(|mv| line.play(mv));
    line.line()
}

/// Every line, with the one that the tree stands on first.
pub fn promoted(tree: &Tree) -> Record {
    let mut tree = tree.clone();
    tree.promote();
    tree.whole()
}

/// Ends a record's main line, which must stop after so many `plies`, with a loss that the rules did not bring.
pub fn forfeited(mut record: Record, plies: usize, loser: Side, reason: &str) -> Result<Record> {
    ensure!(record.game.turns().len() == plies, "the line goes on from here");
    ensure!(!record.game.is_over(), "game over");
    record.details.forfeit = Some(Forfeit { winner: loser.opponent(), reason: reason.to_owned(), fault: None });
    (record.details.adjudication, record.details.is_stated_draw) = (None, false);
    Ok(record)
}
