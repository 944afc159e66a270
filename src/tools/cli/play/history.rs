//! The moves so far: listing them, and going back and forth among them.

use anyhow::{Context, Result, ensure};

use super::session::{Next, PlaySession};
use crate::support::columns::table;
use crate::support::text::quote;

const MOVES_IN_A_ROW: usize = 8;

fn count(argument: &str) -> Result<usize> {
    let count = if argument.is_empty() { Some(1) } else { argument.parse().ok().filter(|&count| count > 0) };
    count.with_context(|| format!("{} is not a number of moves", quote(argument)))
}

impl PlaySession<'_> {
    /// Goes back to where a person last had a choice, or as far as there were any.
    pub fn undo(&mut self, argument: &str) -> Result<Next> {
        // A plain `undo` after a resignation takes back only that.
        let count = count(argument)?;
        self.record.take_back(if count == 1 && self.record.can_retract() { 0 } else { count })?;
        self.seat(self.engine_side());
        self.keep().map(|()| Next::Look)
    }

    /// Goes on to where a person next had a choice.
    pub fn redo(&mut self, argument: &str) -> Result<Next> {
        let (mut count, mut game) = (count(argument)?, self.record.game().clone());
        for node in self.record.ahead() {
            game.push(self.record.tree().mv(node));
            count -= usize::from(self.person_has_move(&game));
            if count == 0 {
                break;
            }
        }
        ensure!(game.history().len() > self.record.ply(), "there is no move to play again");
        let was_playing = self.record.is_live() && !self.record.is_finished();
        self.record.goto(game.history().len())?;
        if was_playing {
            self.record.go_on();
            self.keep()?;
        }
        Ok(Next::Look)
    }

    pub fn goto(&mut self, argument: &str) -> Result<Next> {
        let last = self.record.ply() + self.record.ahead().count();
        let ply = match argument.to_ascii_lowercase().as_str() {
            "start" => Some(0),
            "end" => Some(last),
            number => number.parse().ok().filter(|&ply| ply <= last),
        };
        self.record.goto(ply.with_context(|| format!("goto takes the number of a move, from 0 to {last}"))?)?;
        Ok(Next::Look)
    }

    /// With what `redo` would play, and the last move on the board in brackets.
    pub fn list_moves(&mut self) -> Result<Next> {
        let moves = self.record.current_line().game().move_names();
        let cell = |(number, name): (usize, String)| {
            [format!("{number}."), if number == self.record.ply() { format!("({name})") } else { name }]
        };
        let cells: Vec<String> = (1..).zip(moves).flat_map(cell).collect();
        ensure!(!cells.is_empty(), "no move has been played");
        self.tell(&table(&"><".repeat(MOVES_IN_A_ROW), cells.chunks(2 * MOVES_IN_A_ROW).map(<[_]>::to_vec)))
    }
}
