//! The moves so far: listing them, and going back and forth among them.

use anyhow::{Context, Result, ensure};

use super::sitting::{Next, Sitting};
use crate::game::Move;
use crate::support::columns::table;
use crate::support::text::quote;

const MOVES_IN_A_ROW: usize = 8;

fn count(argument: &str) -> Result<usize> {
    let count = if argument.is_empty() { Some(1) } else { argument.parse().ok().filter(|&count| count > 0) };
    count.with_context(|| format!("{} is not a number of moves", quote(argument)))
}

impl Sitting<'_> {
    fn stand_at(&mut self, ply: usize) -> Result<()> {
        self.tree.goto(ply)?;
        self.engine.set_game(self.tree.game());
        self.resigned = None;
        Ok(())
    }

    /// Goes back to where a person last had a choice, or as far as there were any.
    pub fn undo(&mut self, argument: &str) -> Result<Next> {
        let count = count(argument)?;
        if self.resigned.is_some() && count == 1 {
            return self.stand_at(self.tree.ply()).map(|()| Next::Look);
        }
        let turns = self.engine.game().turns().iter().enumerate().skip(self.tree.line().details.given);
        let chosen = turns.rev().filter(|(_, turn)| turn.mv != Move::PASS && Some(turn.side) != self.engine_side);
        let (ply, _) = chosen.take(count).last().context("there is no move of yours to take back")?;
        self.stand_at(ply)?;
        if !self.has_ended {
            self.keep()?;
        }
        Ok(Next::Look)
    }

    /// Goes on to where a person next had a choice.
    pub fn redo(&mut self, argument: &str) -> Result<Next> {
        let (mut count, mut game) = (count(argument)?, self.engine.game().clone());
        for mv in self.tree.ahead() {
            game.push(mv);
            count -= usize::from(self.person_has_move(&game));
            if count == 0 {
                break;
            }
        }
        ensure!(game.turns().len() > self.tree.ply(), "there is no move to play again");
        self.stand_at(game.turns().len())?;
        if !self.has_ended {
            self.keep()?;
        }
        Ok(Next::Look)
    }

    pub fn goto(&mut self, argument: &str) -> Result<Next> {
        let last = self.tree.ply() + self.tree.ahead().count();
        let ply = match argument.to_ascii_lowercase().as_str() {
            "start" => Some(0),
            "end" => Some(last),
            number => number.parse().ok().filter(|&ply| ply <= last),
        };
        self.stand_at(ply.with_context(|| format!("goto takes the number of a move, from 0 to {last}"))?)?;
        Ok(Next::Look)
    }

    /// With what `redo` would play, and the last move on the board in brackets.
    pub fn list_moves(&mut self) -> Result<Next> {
        let moves = self.engine.game().turns().iter().map(|turn| turn.mv).chain(self.tree.ahead());
        let cell = |(number, name): (usize, String)| {
            [format!("{number}."), if number == self.tree.ply() { format!("({name})") } else { name }]
        };
        let cells: Vec<String> = (1..).zip(self.engine.variant().move_names(moves)).flat_map(cell).collect();
        ensure!(!cells.is_empty(), "no move has been played");
        self.tell(&table(&"><".repeat(MOVES_IN_A_ROW), cells.chunks(2 * MOVES_IN_A_ROW).map(<[_]>::to_vec)))
    }
}
