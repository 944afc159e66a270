//! Playing and undoing moves, with what the protocol adds to a record: passes after the end, and a limit on the tree.

use anyhow::{Result, bail};

use crate::engine::Game;
use crate::protocol::Session;
use crate::rules::Side;
use crate::support::text::pluralise;

/// A client may run its own search through `play` and `undo`, without end. So after this many new moves, the tree drops
/// the variations that were only played, and never loaded, saved or commented on.
const MAX_NEW_MOVES: usize = 50_000;

pub fn play(session: &mut Session, side: Option<Side>, text: &str) -> Result<()> {
    if side.is_some() && session.record.game().is_over() && session.record.variant().is_pass(text) {
        session.late_passes += 1;
        return Ok(());
    }
    add(session, |game| game.play(side, text))
}

/// Makes `moves` in the record, and trims its tree if that has grown too large.
pub fn add(session: &mut Session, moves: impl FnOnce(&mut Game) -> Result<()>) -> Result<()> {
    let Session { record, trimmed_size, .. } = session;
    record.play(moves)?;
    if record.tree().size() > *trimmed_size + MAX_NEW_MOVES.max(*trimmed_size) {
        record.prune_variations();
        *trimmed_size = record.tree().size();
    }
    Ok(())
}

pub fn undo(Session { record, late_passes, .. }: &mut Session, count: usize) -> Result<()> {
    let most = record.undoable_moves() + *late_passes;
    if count > most && record.ply() == 0 {
        bail!("cannot undo: no move has been played");
    } else if count > most {
        bail!("cannot undo {count}: the start is {} back", pluralise(most, "move"));
    }
    record.undo(count.saturating_sub(*late_passes));
    *late_passes = late_passes.saturating_sub(count);
    Ok(())
}
