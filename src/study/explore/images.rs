//! Knowing a position and its moves again in any mirror image.
//!
//! The asker's position is mirrored once, so that no game has to be.

use crate::engine::Game;
use crate::rules::{Move, Side};

pub struct Images {
    mover: Side,
    /// The position's keys, its own first.
    keys: Vec<u64>,
    /// Each legal move, with the keys of what it leads to, in the order of `keys`.
    moves: Vec<(Move, Vec<u64>)>,
    /// The score and the board's key, if the game is over here.
    end: Option<([u8; 2], u64)>,
}

/// Where a game stood in the position.
pub struct Visit {
    pub ply: usize,
    /// Its next move on the asker's board; of twins, the first.
    pub next: Option<Move>,
    /// Its next move as it was played, if that was on the asker's board.
    pub unmirrored: Option<Move>,
}

impl Images {
    pub fn of(game: &Game) -> Self {
        let after = |mv| {
            let mut game = game.clone();
            game.push(mv);
            (mv, game.symmetric_keys())
        };
        let end = final_key(game).map(|key| (game.score(), key));
        Self { mover: game.mover(), keys: game.symmetric_keys(), moves: game.legal().map(after).collect(), end }
    }

    pub fn first_visit(&self, game: &Game) -> Option<Visit> {
        if let Some((score, key)) = self.end {
            let ends_here = game.score() == score && final_key(game) == Some(key);
            return ends_here.then(|| Visit { ply: game.history().len(), next: None, unmirrored: None });
        }
        let (keys, turns) = (game.keys(), game.history());
        // A key may leave out whose turn it is.
        let mover_at = |ply: usize| turns.get(ply).map_or(game.mover(), |turn| turn.side);
        let ply = (0..keys.len()).find(|&ply| self.keys.contains(&keys[ply]) && mover_at(ply) == self.mover)?;
        let next = keys.get(ply + 1).and_then(|&after| self.moves_between(keys[ply], after).next());
        Some(Visit { ply, next, unmirrored: turns.get(ply).filter(|_| keys[ply] == self.keys[0]).map(|turn| turn.mv) })
    }

    /// A move, and those that the position's own symmetry makes the same.
    pub fn twins(&self, mv: Move) -> impl Iterator<Item = Move> {
        let after = self.moves.iter().filter(move |(other, _)| *other == mv);
        after.flat_map(|(_, keys)| self.moves_between(self.keys[0], keys[0]))
    }

    /// The moves that one and the same mirror turns into this step.
    fn moves_between(&self, before: u64, after: u64) -> impl Iterator<Item = Move> {
        let fits = move |keys: &[u64]| self.keys.iter().zip(keys).any(|step| step == (&before, &after));
        self.moves.iter().filter(move |(_, keys)| fits(keys)).map(|(mv, _)| *mv)
    }
}

/// A key for a finished game's board as it is shown. The game's own key would tell apart who moved
/// last, and where the seeds lay before they were swept up.
fn final_key(game: &Game) -> Option<u64> {
    let mut position = game.is_over().then(|| game.position())?;
    // Every position ends with a letter for the mover.
    position.pop();
    position.extend(Game::new(game.variant()).position().pop());
    Some(Game::from_position(game.variant(), &position).ok()?.canonical_key())
}
