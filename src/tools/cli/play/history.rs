//! The commands that list the game's moves, and go back and forward through them.

use anyhow::{Context, Result, ensure};

use super::session::{NextStep, PlaySession};
use crate::support::columns::table;
use crate::support::text::quote;

const MOVES_PER_ROW: usize = 8;

/// The argument of `undo` and `redo`, which is 1 by default.
fn parse_count(argument: &str) -> Result<usize> {
    let count = if argument.is_empty() { Some(1) } else { argument.parse().ok().filter(|&count| count > 0) };
    count.with_context(|| format!("{} is not a number of moves", quote(argument)))
}

impl PlaySession<'_> {
    /// Takes back a number of a person's moves, with the engine's replies and any passes.
    pub fn undo(&mut self, argument: &str) -> Result<NextStep> {
        let count = parse_count(argument)?;
        // After a resignation, a plain `undo` withdraws the resignation and takes back no move.
        let only_withdraws = count == 1 && self.record.can_retract();
        self.record.take_back(if only_withdraws { 0 } else { count })?;
        // Players' names are fixed while a game has a result, and this one may just have lost its result.
        self.assign_sides(self.engine_side());
        self.update_autosave()?;
        Ok(NextStep::ShowBoard)
    }

    /// Replays moves that were taken back, until it has been a person's turn the given number of times.
    pub fn redo(&mut self, argument: &str) -> Result<NextStep> {
        let mut turns_left = parse_count(argument)?;
        let mut game = self.record.game().clone();
        for node in self.record.nodes_ahead() {
            game.push(self.record.tree().mv(node));
            if self.is_human_turn(&game) {
                turns_left -= 1;
            }
            if turns_left == 0 {
                break;
            }
        }
        let target_ply = game.history().len();
        ensure!(target_ply > self.record.ply(), "there is no move to play again");
        // After `undo` the replayed moves become part of the game again. After `goto` the person is only browsing.
        let was_playing = self.record.is_live() && !self.record.is_finished();
        self.record.goto(target_ply)?;
        if was_playing {
            self.record.resume_play();
            self.update_autosave()?;
        }
        Ok(NextStep::ShowBoard)
    }

    pub fn goto(&mut self, argument: &str) -> Result<NextStep> {
        let last = self.record.ply() + self.record.nodes_ahead().count();
        let ply = match argument.to_ascii_lowercase().as_str() {
            "start" => Some(0),
            "end" => Some(last),
            number => number.parse().ok().filter(|&ply| ply <= last),
        };
        self.record.goto(ply.with_context(|| format!("goto takes the number of a move, from 0 to {last}"))?)?;
        Ok(NextStep::ShowBoard)
    }

    /// Lists the current line, including the moves that `redo` would play. The last move on the board is in brackets.
    pub fn list_moves(&mut self) -> Result<NextStep> {
        let mut cells = Vec::new();
        for (number, name) in (1..).zip(self.record.current_line().game().move_names()) {
            cells.push(format!("{number}."));
            cells.push(if number == self.record.ply() { format!("({name})") } else { name });
        }
        ensure!(!cells.is_empty(), "no move has been played");
        let rows = cells.chunks(2 * MOVES_PER_ROW).map(|row| row.to_vec());
        self.reply(&table(&"><".repeat(MOVES_PER_ROW), rows))
    }
}
