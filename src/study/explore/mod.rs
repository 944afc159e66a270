//! The opening explorer: which moves were played from one position in a set of games, and with what results.
//!
//! The games are added one at a time and only counted, so memory does not grow with their number.

mod collection;

pub mod print;
mod symmetry;

pub use collection::{Chunk, Collection, ImportSummary};

use std::cmp::Reverse;

use anyhow::Result;

use crate::engine::{Engine, Game};
use crate::record::Record;
use crate::rules::{Move, Side};
use crate::search::{PvLine, SearchControl};
use symmetry::SymmetricPosition;

/// The results of one move, from the mover's point of view. An unfinished game counts only in `games`.
#[derive(Clone, Copy, Default)]
struct ResultCounts {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
}

impl ResultCounts {
    fn add(&mut self, winner: Option<Option<Side>>, mover: Side) {
        self.games += 1;
        match winner {
            Some(Some(side)) if side == mover => self.wins += 1,
            Some(Some(_)) => self.losses += 1,
            Some(None) => self.draws += 1,
            None => {}
        }
    }
}

/// A game that reached the position.
struct ListedGame {
    file: String,
    number: usize,
    record: Record,
    /// The ply at which the game reached the position.
    ply: usize,
    /// The move that followed, in the orientation of the explored position.
    next: Option<Move>,
}

pub struct Explorer {
    /// The explored position is the current position of this game.
    explored: Game,
    position: SymmetricPosition,
    /// The side that the wanted player must have had, if that matters.
    players_side: Option<Side>,
    max_listed: usize,
    /// The engine's line for each legal move, best first, if it was asked.
    lines: Vec<PvLine>,
    counts: Counts,
}

struct Counts {
    games: u64,
    /// The games whose next moves are left out, because they are those of the wanted player's opponent.
    opponents_turns: u64,
    /// Indexed by move. Symmetric moves are all counted under the first of them.
    moves: [ResultCounts; Move::COUNT],
    /// How often each move was played in games that had the position in the same orientation.
    as_played: [u64; Move::COUNT],
    listed: Vec<ListedGame>,
}

impl Counts {
    fn new() -> Self {
        let (moves, as_played) = ([ResultCounts::default(); Move::COUNT], [0; Move::COUNT]);
        Self { games: 0, opponents_turns: 0, moves, as_played, listed: Vec::new() }
    }
}

impl Explorer {
    /// Explores the current position of a game, and lists the first `max_listed` games that reach it.
    ///
    /// Of one player's games, only that player's own moves are counted. With `players_side`, the games are those in
    /// which the player had that side, and so the moves are all the player's or all the opponents'.
    pub fn new(asked: Game, players_side: Option<Side>, max_listed: usize) -> Self {
        let position = SymmetricPosition::of(&asked);
        Self { position, explored: asked, players_side, max_listed, lines: Vec::new(), counts: Counts::new() }
    }

    pub fn explored(&self) -> &Game {
        &self.explored
    }

    /// Has the engine value every move. Its own game does not change.
    pub fn value_moves(&mut self, engine: &mut Engine, control: &SearchControl) -> Result<()> {
        let game = engine.game().clone();
        let lines = engine.analyze_afresh(self.explored.clone(), &engine.limits(), Move::COUNT, control);
        engine.set_game(game);
        self.lines = lines?;
        Ok(())
    }

    /// Counts game `number` of `file`, if it has the right variant and reaches the position. `is_player` tells which
    /// sides the wanted player had.
    pub fn add(&mut self, record: Record, is_player: [bool; 2], file: &str, number: usize) {
        if self.count(record.game(), is_player, record.winner()) {
            self.list(record, file, number);
        }
    }

    /// Counts a game. True if it should also be listed.
    fn count(&mut self, game: &Game, is_player: [bool; 2], winner: Option<Option<Side>>) -> bool {
        if game.variant() != self.explored.variant() || self.players_side.is_some_and(|side| !is_player[side.index()]) {
            return false;
        }
        let Some(visit) = self.position.first_visit(game) else { return false };
        let counts = &mut self.counts;
        counts.games += 1;
        if self.players_side.is_none() && !is_player[self.explored.mover().index()] {
            counts.opponents_turns += u64::from(visit.next.is_some());
            return counts.listed.len() < self.max_listed;
        }
        if let Some(next) = visit.next {
            counts.moves[next.index()].add(winner, self.explored.mover());
        }
        if let Some(played) = visit.unmirrored {
            counts.as_played[played.index()] += 1;
        }
        counts.listed.len() < self.max_listed
    }

    fn list(&mut self, record: Record, file: &str, number: usize) {
        let Some(visit) = self.position.first_visit(record.game()) else { return };
        self.counts.listed.push(ListedGame { file: file.to_owned(), number, record, ply: visit.ply, next: visit.next });
    }

    /// Symmetric moves count as one move, which is shown as the one that was played most often.
    fn most_played_equivalent(&self, first: Move) -> Move {
        self.position
            .symmetric_moves(first)
            .min_by_key(|mv| Reverse(self.counts.as_played[mv.index()]))
            .unwrap_or(first)
    }

    /// The moves that were played, the most frequent first.
    fn moves(&self) -> Vec<(Move, ResultCounts)> {
        let tallies = self.explored.legal().map(|mv| (self.most_played_equivalent(mv), self.counts.moves[mv.index()]));
        let mut moves: Vec<_> = tallies.filter(|(_, tally)| tally.games > 0).collect();
        moves.sort_by_key(|(_, tally)| Reverse(tally.games));
        moves
    }
}
