//! Recognises a position and its moves under any symmetry of the board.
//!
//! The keys of all orientations of the explored position are computed once, so no game has to be transformed.

use crate::engine::Game;
use crate::rules::{Move, Side};

pub struct SymmetricPosition {
    mover: Side,
    /// The key of each orientation of the position. The first is the position as it was given.
    keys: Vec<u64>,
    /// Each legal move, with the keys of the position after it, in the same order of orientations as `keys`.
    moves: Vec<(Move, Vec<u64>)>,
    /// The score and the board's key, if the game is over here.
    end: Option<([u8; 2], u64)>,
}

/// The point at which a game reached the position.
pub struct Visit {
    pub ply: usize,
    /// The next move, in the orientation of the explored position. Of several symmetric moves, it is the first.
    pub next: Option<Move>,
    /// The next move as it was played, if the game had the position in the same orientation.
    pub unmirrored: Option<Move>,
}

impl SymmetricPosition {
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
        let (keys, history) = (game.keys(), game.history());
        // A key may leave out whose turn it is.
        let mover_at = |ply: usize| history.get(ply).map_or(game.mover(), |played_move| played_move.side);
        let ply = (0..keys.len()).find(|&ply| self.keys.contains(&keys[ply]) && mover_at(ply) == self.mover)?;
        let next = keys.get(ply + 1).and_then(|&after| self.moves_between(keys[ply], after).next());
        let has_same_orientation = keys[ply] == self.keys[0];
        let unmirrored = if has_same_orientation { history.get(ply).map(|played_move| played_move.mv) } else { None };
        Some(Visit { ply, next, unmirrored })
    }

    /// `mv` and the moves that are equivalent to it because the position is symmetric.
    pub fn symmetric_moves(&self, mv: Move) -> impl Iterator<Item = Move> {
        let after = self.moves.iter().filter(move |(other, _)| *other == mv);
        after.flat_map(|(_, keys)| self.moves_between(self.keys[0], keys[0]))
    }

    /// The moves that, in some orientation, lead from the key `before` to the key `after`.
    fn moves_between(&self, before: u64, after: u64) -> impl Iterator<Item = Move> {
        let fits = move |keys: &[u64]| self.keys.iter().zip(keys).any(|step| step == (&before, &after));
        self.moves.iter().filter(move |(_, keys)| fits(keys)).map(|(mv, _)| *mv)
    }
}

/// A key for the board of a finished game as it is displayed. The game's own key would also depend on who moved last,
/// and on where the seeds lay before the final sweep.
fn final_key(game: &Game) -> Option<u64> {
    let mut position = game.is_over().then(|| game.position())?;
    // A position's last letter is the mover. It is replaced by the mover of the usual start.
    position.pop();
    position.extend(Game::new(game.variant()).position().pop());
    Some(Game::from_position(game.variant(), &position).ok()?.canonical_key())
}
