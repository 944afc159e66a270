//! Root moves that lead to symmetric positions, as Othello's four first moves do. They have the same value, so only
//! one of each group is searched.

use super::PvLine;
use crate::rules::{Move, Rules};

pub struct SymmetricMoves<G> {
    position: G,
    /// The first move of each group is its representative.
    groups: Vec<Vec<Move>>,
}

impl<G: Rules> SymmetricMoves<G> {
    pub fn new(position: G, moves: &[Move]) -> Self {
        let mut groups: Vec<Vec<Move>> = Vec::new();
        for &mv in moves {
            let child = position.play(mv);
            match groups.iter_mut().find(|group| position.play(group[0]).is_symmetric_to(&child)) {
                Some(group) => group.push(mv),
                None => groups.push(vec![mv]),
            }
        }
        Self { position, groups }
    }

    /// The moves to search.
    pub fn representatives(&self) -> Vec<Move> {
        self.groups.iter().map(|group| group[0]).collect()
    }

    /// Each representative's line, followed by the lines of the other moves in its group.
    pub fn expand(&self, lines: &[PvLine]) -> impl Iterator<Item = PvLine> {
        lines.iter().flat_map(|line| {
            let group = self.groups.iter().filter(|group| group[0] == line.first_move());
            let others = group.flat_map(|group| &group[1..]).map(|&mv| self.mirror(line, mv));
            [line.clone()].into_iter().chain(others)
        })
    }

    /// The line that begins with `first` and is symmetric to `line` after every move.
    fn mirror(&self, line: &PvLine, first: Move) -> PvLine {
        let mut original = self.position.play(line.first_move());
        let mut mirrored = self.position.play(first);
        let mut moves = vec![first];
        for &mv in &line.moves[1..] {
            original = original.play(mv);
            let Some(reply) = mirrored.moves().find(|&reply| mirrored.play(reply).is_symmetric_to(&original)) else {
                break;
            };
            mirrored = mirrored.play(reply);
            moves.push(reply);
        }
        PvLine { moves, ..*line }
    }
}
