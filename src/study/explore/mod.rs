//! What was played from one position, in any number of games.
//!
//! The games are shown one at a time and only counted, so memory does not grow with them.

mod collection;
mod images;
mod player;
pub mod print;

pub use collection::{Added, Collection, Piece};
pub use player::Player;

use std::cmp::Reverse;

use crate::engine::Game;
use crate::record::Record;
use crate::rules::{Move, Side};
use images::Images;
use player::Fit;

/// So many of the names that fit a player's are remembered.
const MOST_NAMES: usize = 10;

/// The results are for the mover. A game without one counts only in `games`.
#[derive(Clone, Copy, Default)]
struct Tally {
    games: u64,
    wins: u64,
    draws: u64,
    losses: u64,
}

impl Tally {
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
struct Sighting {
    file: String,
    number: usize,
    record: Record,
    /// After so many plies.
    ply: usize,
    /// On the asker's board.
    next: Option<Move>,
}

pub struct Explorer {
    asked: Game,
    images: Images,
    player: Option<Player>,
    most_listed: usize,
    /// The closest that any name has come to the player's. Only games with such a name count.
    fit: Fit,
    counts: Counts,
}

struct Counts {
    games: u64,
    /// By the first of a move's twins.
    moves: [Tally; Move::COUNT],
    /// How often each move was played on the asker's very board.
    as_played: [u64; Move::COUNT],
    listed: Vec<Sighting>,
    names: Vec<String>,
}

impl Counts {
    fn new() -> Self {
        let (moves, as_played) = ([Tally::default(); Move::COUNT], [0; Move::COUNT]);
        Self { games: 0, moves, as_played, listed: Vec::new(), names: Vec::new() }
    }
}

impl Explorer {
    /// Asks about the position where a game stands, and keeps the first `most_listed` games that reach it.
    pub fn new(asked: Game, player: Option<Player>, most_listed: usize) -> Self {
        Self { images: Images::of(&asked), asked, player, most_listed, fit: Fit::Part, counts: Counts::new() }
    }

    pub fn asked(&self) -> &Game {
        &self.asked
    }

    /// The names that were taken for the player's, or the first few of them.
    pub fn names(&self) -> &[String] {
        &self.counts.names
    }

    /// Counts game `number` of `file`, if it is of the variant and the player, and reaches the position.
    pub fn add(&mut self, record: Record, file: &str, number: usize) {
        if self.count(record.game(), &record.details.players, record.winner()) {
            self.list(record, file, number);
        }
    }

    /// True if the game is one of those to list.
    fn count(&mut self, game: &Game, players: &[String; 2], winner: Option<Option<Side>>) -> bool {
        if game.variant() != self.asked.variant() || !self.is_wanted(players) {
            return false;
        }
        let Some(visit) = self.images.first_visit(game) else { return false };
        let counts = &mut self.counts;
        counts.games += 1;
        if let Some(next) = visit.next {
            counts.moves[next.index()].add(winner, self.asked.mover());
        }
        if let Some(played) = visit.unmirrored {
            counts.as_played[played.index()] += 1;
        }
        counts.listed.len() < self.most_listed
    }

    fn list(&mut self, record: Record, file: &str, number: usize) {
        let Some(visit) = self.images.first_visit(record.game()) else { return };
        self.counts.listed.push(Sighting { file: file.to_owned(), number, record, ply: visit.ply, next: visit.next });
    }

    /// `Ann` stands for `Ann Lee` only until somebody turns up who is called just that.
    fn is_wanted(&mut self, players: &[String; 2]) -> bool {
        let Some(player) = &self.player else { return true };
        let mut is_wanted = false;
        for (side, name) in Side::BOTH.into_iter().zip(players) {
            let fit = player.fit(name);
            if fit > self.fit {
                (self.fit, self.counts, is_wanted) = (fit, Counts::new(), false);
            }
            if fit == self.fit && self.counts.names.len() < MOST_NAMES && !self.counts.names.contains(name) {
                self.counts.names.push(name.clone());
            }
            is_wanted |= fit == self.fit && player.side.is_none_or(|wanted| wanted == side);
        }
        is_wanted
    }

    /// Moves that mirror each other are one, which goes by the name under which it was played most.
    fn usual_twin(&self, first: Move) -> Move {
        self.images.twins(first).min_by_key(|twin| Reverse(self.counts.as_played[twin.index()])).unwrap_or(first)
    }

    /// The commonest first.
    fn moves(&self) -> Vec<(Move, Tally)> {
        let tallies = self.asked.legal().map(|mv| (self.usual_twin(mv), self.counts.moves[mv.index()]));
        let mut moves: Vec<_> = tallies.filter(|(_, tally)| tally.games > 0).collect();
        moves.sort_by_key(|(_, tally)| Reverse(tally.games));
        moves
    }
}
