//! All that a session knows of its game beyond the line that the engine has: the tree, and the way about it.
//!
//! The engine's game always stands where the tree does. Whatever moves one of them here moves the other.

use std::collections::{BTreeSet, HashMap};

use anyhow::{Result, bail, ensure};

use crate::engine::Game;
use crate::game::{Move, Side};
use crate::record::{NOBODY, Record, Tree};
use crate::study::lines;
use crate::study::review::Review;
use crate::support::text::counted;

/// A client may search through `play` and `undo` for ever. So after this many new moves, the tree
/// forgets the side lines that were merely played.
const MOST_NEW_MOVES: usize = 50_000;

const LONGEST_COMMENT: usize = 10_000;

pub struct Notebook {
    tree: Tree,
    /// The tree's size when it was last trimmed.
    kept: usize,
    /// The plies at which a pass was filled in, so that `redo` restores just what `undo` took.
    filled_in: BTreeSet<usize>,
    /// GTP controllers pass after the end. Those are no moves, but `undo` must match them.
    pub late_passes: usize,
    /// The file's game that this one goes on from.
    pub loaded: Option<Record>,
    /// What has been written of this game, by the file's name, and so may be written over.
    pub saved: HashMap<String, Record>,
    /// What the reader skipped or assumed when it was loaded.
    pub notes: Vec<String>,
}

impl Notebook {
    /// Stands at the end of the record's main line.
    pub fn of(record: &Record) -> Self {
        let (tree, turns) = (Tree::of(record), record.game.turns());
        let filled_in = (0..turns.len()).filter(|&ply| turns[ply].was_filled_in).collect();
        let (loaded, saved, notes) = Default::default();
        Self { kept: tree.size(), tree, filled_in, late_passes: 0, loaded, saved, notes }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Takes in the moves that have just been played.
    pub fn catch_up(&mut self, game: &Game) {
        for (ply, turn) in game.turns().iter().enumerate().skip(self.tree.ply()) {
            self.tree.play(turn.mv);
            if turn.was_filled_in {
                self.filled_in.insert(ply);
            } else if turn.mv == Move::PASS {
                self.filled_in.remove(&ply);
            }
        }
        if self.tree.size() > self.kept + MOST_NEW_MOVES.max(self.kept) {
            self.tree.trim();
            self.kept = self.tree.size();
        }
    }

    /// Takes back moves as they were sent: a pass that was filled in goes with the move after it.
    pub fn undo(&mut self, game: &mut Game, count: usize) -> Result<()> {
        if count <= self.late_passes {
            self.late_passes -= count;
            return Ok(());
        }
        let turns = game.turns();
        let stops = (0..turns.len()).rev().filter(|&ply| ply == 0 || !turns[ply - 1].was_filled_in);
        match stops.clone().nth(count - self.late_passes - 1) {
            Some(ply) => self.goto(game, ply),
            None if turns.is_empty() => bail!("cannot undo: no move has been played"),
            None => {
                bail!("cannot undo {count}: the start is {} back", counted(stops.count() + self.late_passes, "move"))
            }
        }
    }

    pub fn redo(&mut self, game: &mut Game, count: usize) -> Result<()> {
        let (here, ahead) = (self.tree.ply(), self.tree.ahead().collect::<Vec<_>>());
        let is_stop = |steps: &usize| *steps == ahead.len() || !self.is_filled_in(here + steps - 1, ahead[steps - 1]);
        let stops: Vec<usize> = (1..=ahead.len()).filter(is_stop).collect();
        match count.checked_sub(1).map(|index| stops.get(index)) {
            None => Ok(()),
            Some(Some(steps)) => self.goto(game, here + steps),
            Some(None) if stops.is_empty() => bail!("cannot redo: the line ends here"),
            Some(None) => bail!("cannot redo {count}: the line ends after {}", counted(stops.len(), "move")),
        }
    }

    pub fn goto(&mut self, game: &mut Game, ply: usize) -> Result<()> {
        let ahead: Vec<Move> = self.tree.ahead().take(ply.saturating_sub(self.tree.ply())).collect();
        self.tree.goto(ply)?;
        (ply..game.turns().len()).for_each(|_| game.pop());
        for mv in ahead {
            if self.is_filled_in(game.turns().len(), mv) { game.fill_in_pass() } else { game.push(mv) }
        }
        self.late_passes = 0;
        Ok(())
    }

    fn is_filled_in(&self, ply: usize, mv: Move) -> bool {
        mv == Move::PASS && self.filled_in.contains(&ply)
    }

    /// Removes the move that `undo` would take back, and all after it.
    pub fn delete(&mut self, game: &mut Game) -> Result<()> {
        self.tree.delete()?;
        game.pop();
        // Other moves may follow the same pass.
        if game.turns().last().is_some_and(|turn| turn.was_filled_in) {
            if self.tree.ahead().next().is_none() {
                self.tree.delete()?;
            } else {
                self.tree.goto(self.tree.ply() - 1)?;
            }
            game.pop();
        }
        self.late_passes = 0;
        Ok(())
    }

    pub fn promote(&mut self) {
        self.tree.promote();
    }

    pub fn set_comment(&mut self, text: &str) -> Result<()> {
        ensure!(text.chars().count() <= LONGEST_COMMENT, "a comment has at most {LONGEST_COMMENT} characters");
        self.tree.set_comment(text);
        Ok(())
    }

    pub fn set_player(&mut self, side: Side, name: String) {
        self.tree.details_mut().players[side.index()] = if name.trim().is_empty() { NOBODY.to_owned() } else { name };
    }

    /// Only the main line has a result, so this one becomes it.
    pub fn forfeit(&mut self, loser: Side, reason: &str) -> Result<()> {
        self.tree = Tree::of(&lines::forfeited(lines::promoted(&self.tree), self.tree.ply(), loser, reason)?);
        Ok(())
    }

    /// Writes the review of the current line into it.
    pub fn annotate(&mut self, review: &Review) -> Result<()> {
        let ply = self.tree.ply();
        review.annotate(&mut self.tree);
        self.tree.goto(ply)
    }
}
