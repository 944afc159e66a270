//! Moves that lead to mirror images of one position. One of them is searched for all, so they
//! have one value.

use super::PvLine;
use crate::rules::{Move, Rules};

pub struct Twins<G> {
    position: G,
    /// Each group's first move is the one to search.
    groups: Vec<Vec<Move>>,
}

impl<G: Rules> Twins<G> {
    pub fn among(position: G, moves: &[Move]) -> Self {
        let mut groups: Vec<Vec<Move>> = Vec::new();
        for &mv in moves {
            let after = position.play(mv);
            match groups.iter_mut().find(|group| position.play(group[0]).is_symmetric_to(&after)) {
                Some(group) => group.push(mv),
                None => groups.push(vec![mv]),
            }
        }
        Self { position, groups }
    }

    pub fn searched(&self) -> Vec<Move> {
        self.groups.iter().map(|group| group[0]).collect()
    }

    /// Each line, followed by those of its twins.
    pub fn spread(&self, lines: &[PvLine]) -> impl Iterator<Item = PvLine> {
        lines.iter().flat_map(|line| {
            let twins = self.groups.iter().filter(|group| group[0] == line.first_move()).flat_map(|group| &group[1..]);
            [line.clone()].into_iter().chain(twins.map(|&twin| self.mirrored(line, twin)))
        })
    }

    fn mirrored(&self, line: &PvLine, twin: Move) -> PvLine {
        let (mut original, mut image) = (self.position.play(line.first_move()), self.position.play(twin));
        let continuation = line.moves[1..].iter().map_while(|&mv| {
            original = original.play(mv);
            let mirrored = image.moves().find(|&reply| image.play(reply).is_symmetric_to(&original))?;
            image = image.play(mirrored);
            Some(mirrored)
        });
        PvLine { moves: [twin].into_iter().chain(continuation).collect(), ..*line }
    }
}
