//! The opening explorer: which moves were played from one position in a set of games, and with what results.
//!
//! The games are added one at a time and only counted, so memory does not grow with their number.

mod collection;

mod player;
pub mod print;
mod symmetry;

pub use collection::{Chunk, Collection, ImportSummary};
pub use player::PlayerFilter;

use std::cmp::Reverse;

use crate::engine::Game;
use crate::record::Record;
use crate::rules::{Move, Side};
use player::NameMatch;
use symmetry::SymmetricPosition;

/// At most this many of the names that match the player's are remembered.
const MAX_NAMES: usize = 10;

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
    player: Option<PlayerFilter>,
    max_listed: usize,
    /// The best match so far between any name and the player's. Only games with an equally good match count.
    name_match: NameMatch,
    counts: Counts,
}

struct Counts {
    games: u64,
    /// Indexed by move. Symmetric moves are all counted under the first of them.
    moves: [ResultCounts; Move::COUNT],
    /// How often each move was played in games that had the position in the same orientation.
    as_played: [u64; Move::COUNT],
    listed: Vec<ListedGame>,
    names: Vec<String>,
}

impl Counts {
    fn new() -> Self {
        let (moves, as_played) = ([ResultCounts::default(); Move::COUNT], [0; Move::COUNT]);
        Self { games: 0, moves, as_played, listed: Vec::new(), names: Vec::new() }
    }
}

impl Explorer {
    /// Explores the current position of a game, and lists the first `max_listed` games that reach it.
    pub fn new(asked: Game, player: Option<PlayerFilter>, max_listed: usize) -> Self {
        Self {
            position: SymmetricPosition::of(&asked),
            explored: asked,
            player,
            max_listed,
            name_match: NameMatch::Part,
            counts: Counts::new(),
        }
    }

    pub fn explored(&self) -> &Game {
        &self.explored
    }

    /// The first few names that have matched the player's.
    pub fn names(&self) -> &[String] {
        &self.counts.names
    }

    /// Counts game `number` of `file`, if it has the right variant and player and reaches the position.
    pub fn add(&mut self, record: Record, file: &str, number: usize) {
        if self.count(record.game(), &record.details.players, record.winner()) {
            self.list(record, file, number);
        }
    }

    /// Counts a game. True if it should also be listed.
    fn count(&mut self, game: &Game, players: &[String; 2], winner: Option<Option<Side>>) -> bool {
        if game.variant() != self.explored.variant() || !self.is_wanted(players) {
            return false;
        }
        let Some(visit) = self.position.first_visit(game) else { return false };
        let counts = &mut self.counts;
        counts.games += 1;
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

    /// Whether the player played this game. `Ann` matches `Ann Lee` only until a player named exactly `Ann` appears,
    /// and then the counting starts again.
    fn is_wanted(&mut self, players: &[String; 2]) -> bool {
        let Some(player) = &self.player else { return true };
        let mut is_wanted = false;
        for (side, name) in Side::BOTH.into_iter().zip(players) {
            let name_match = player.name_match(name);
            if name_match > self.name_match {
                self.name_match = name_match;
                self.counts = Counts::new();
                is_wanted = false;
            }
            if name_match < self.name_match {
                continue;
            }
            if self.counts.names.len() < MAX_NAMES && !self.counts.names.contains(name) {
                self.counts.names.push(name.clone());
            }
            is_wanted |= player.side.is_none_or(|wanted| wanted == side);
        }
        is_wanted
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
