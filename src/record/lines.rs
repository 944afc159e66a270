//! A game's lines: from the branches of a file to [`Variation`]s, and from those to a writer.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::draft::{Slip, tidied};
use super::moves::Written;
use super::{DEEPEST_NESTING, Record, Tree, Variation};
use crate::engine::Game;
use crate::game::Move;

pub const MAIN: usize = 0;

/// A variation as its file has it. It counts its own written moves, among which passes may be missing.
#[derive(Default)]
pub struct Branch<'a> {
    /// The line that it leaves, which is an earlier one, after so many of that line's moves.
    pub line: usize,
    pub after: usize,
    pub moves: Vec<Written<'a>>,
    pub comments: Vec<(usize, String)>,
}

/// Gives a record its variations. Each is kept up to its first bad move, and those moves are returned.
///
/// `lengths` has the game's length after each written move of the main line.
pub fn graft<'a>(
    record: &mut Record,
    lengths: &[usize],
    branches: &[Branch<'a>],
    play: impl Fn(&mut Game, &Written) -> Result<()>,
) -> Vec<Slip<'a>> {
    let mut leaving = vec![Vec::new(); branches.len() + 1];
    branches.iter().enumerate().for_each(|(index, branch)| leaving[branch.line].push(index));
    // With the latest fork first, one game serves all lines and only ever has to go back.
    let forks = |line: usize, lengths: &[usize]| {
        let reached = leaving[line].iter().filter_map(|&index| Some((*lengths.get(branches[index].after)?, index)));
        let mut forks: Vec<(usize, usize)> = reached.collect();
        forks.sort_unstable();
        forks
    };
    let (mut game, mut slips) = (record.game.clone(), Vec::new());
    let mut variations = vec![Variation::default(); branches.len()];
    let mut waiting = forks(MAIN, &[&[0], lengths].concat());
    while let Some((ply, index)) = waiting.pop() {
        (ply..game.turns().len()).for_each(|_| game.pop());
        let (branch, mut lengths) = (&branches[index], vec![ply]);
        for written in &branch.moves {
            if let Err(error) = play(&mut game, written) {
                slips.push(Slip { error, at: written.at, move_number: Some(game.turns().len() + 1) });
                break;
            }
            lengths.push(game.turns().len());
        }
        // Words before a line's first move are about that move.
        let placed = |(written, text): &(usize, String)| Some((*lengths.get(1.max(*written))?, text.clone()));
        let comments = tidied(branch.comments.iter().filter_map(placed).collect());
        let moves = game.turns()[ply..].iter().map(|turn| turn.mv).collect();
        variations[index] = Variation { line: branch.line, ply, moves, comments };
        waiting.extend(forks(index + 1, &lengths));
    }
    record.details.variations = variations;
    *record = Tree::merged(record);
    slips
}

/// A record's lines by their numbers. Plies count from the start of the game.
pub struct Lines<'a> {
    pub record: &'a Record,
    /// In order: the line that is left, the ply, and the line that leaves it.
    forks: Vec<(usize, usize, usize)>,
}

impl<'a> Lines<'a> {
    pub fn of(record: &'a Record) -> Result<Self> {
        let (mut forks, mut depths) = (Vec::new(), Vec::new());
        for variation in &record.details.variations {
            let depth = 1 + variation.line.checked_sub(1).map_or(0, |index| depths[index]);
            ensure!(depth <= DEEPEST_NESTING, "variations are nested more than {DEEPEST_NESTING} deep; write jsonl");
            depths.push(depth);
            forks.push((variation.line, variation.ply, depths.len()));
        }
        forks.sort_unstable();
        Ok(Self { record, forks })
    }

    fn variation(&self, line: usize) -> Option<&'a Variation> {
        self.record.details.variations.get(line.checked_sub(1)?)
    }

    pub fn span(&self, line: usize) -> Range<usize> {
        self.variation(line).map_or(0..self.record.game.turns().len(), |own| own.ply..own.ply + own.moves.len())
    }

    pub fn mv(&self, line: usize, ply: usize) -> Move {
        self.variation(line).map_or_else(|| self.record.game.turns()[ply].mv, |own| own.moves[ply - own.ply])
    }

    /// What is said about the move that follows so many plies.
    pub fn comment(&self, line: usize, ply: usize) -> Option<&'a str> {
        let comments = self.variation(line).map_or(&self.record.details.comments, |own| &own.comments);
        comments.binary_search_by_key(&(ply + 1), |comment| comment.0).ok().map(|index| comments[index].1.as_str())
    }

    pub fn seconds(&self, line: usize, ply: usize) -> Option<f64> {
        *self.record.details.thinking.seconds.get(ply).filter(|_| line == MAIN)?
    }

    /// The lines that have another move in the place of this one.
    pub fn leaving(&self, line: usize, ply: usize) -> impl Iterator<Item = usize> {
        let first = self.forks.partition_point(|&fork| fork < (line, ply, 0));
        self.forks[first..].iter().take_while(move |fork| (fork.0, fork.1) == (line, ply)).map(|fork| fork.2)
    }
}
