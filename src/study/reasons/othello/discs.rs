//! The discs that a move costs for good: a corner, an edge, or other stable discs.

use super::board::{Grid, Square, Squares, are_neighbours};
use crate::rules::Side;
use crate::study::reasons::comparison::{Comparison, Finding, Kind, Line, later};

/// A player can follow a line about this far.
const PLIES: usize = 10;

pub fn finding(lines: &Comparison, grid: Grid) -> Option<Finding> {
    let discs = Discs { lines, grid };
    // A sacrifice is no mistake. The mover must still have fewer stable discs where the lines end.
    let lasting_gain = discs.stable_gain(lines.end);
    if lasting_gain <= 0 {
        return None;
    }
    let sides = [lines.opponent(), lines.mover];
    let corner = sides.into_iter().filter_map(|side| discs.corner(side)).min_by_key(|found| found.line.len());
    let edge = || sides.into_iter().find_map(|side| discs.edge(side)).filter(|_| lasting_gain >= grid.size / 2);
    corner
        .or_else(|| discs.corner_at_hand())
        .or_else(edge)
        .or_else(|| discs.stability().filter(|_| lasting_gain >= discs.many()))
}

struct Discs<'a> {
    lines: &'a Comparison,
    grid: Grid,
}

impl Discs<'_> {
    /// Most of an edge.
    fn many(&self) -> i32 {
        self.grid.size * 3 / 4
    }

    fn stable(&self, line: &Line, plies: usize, side: Side) -> Squares {
        self.grid.board(line.after(plies)).stable(side)
    }

    fn stable_gain(&self, plies: usize) -> i32 {
        self.lines.gain(|line, side| self.stable(line, plies, side).len())
    }

    /// The corners that a side takes in a line, each with the number of plies before it.
    fn corners_taken(&self, line: &Line, side: Side) -> Vec<(usize, Square)> {
        let squares = line.moves_of(side, self.lines.end).filter_map(|(ply, mv)| Some((ply, self.grid.square(mv)?)));
        squares.filter(|(_, square)| self.grid.corners().contains(square)).collect()
    }

    /// A corner that `side` takes in one line only, and not in exchange for another.
    fn corner(&self, side: Side) -> Option<Finding> {
        let Self { lines, grid } = *self;
        if lines.gain(|line, side| self.corners_taken(line, side).len()) <= 0 {
            return None;
        }
        let [line, other_line] = lines.preferred_by(side);
        let taken_anyway = grid.squares(other_line.moves_of(side, usize::MAX).map(|(_, mv)| mv));
        // A move beside a corner is to blame for it, however long the opponent can afford to wait.
        let played = grid.square(line.moves[0]).filter(|_| side != lines.mover);
        let is_beside = |corner| played.is_some_and(|played| are_neighbours(played, corner));
        let mut corners = self.corners_taken(line, side).into_iter();
        let (ply, corner) =
            corners.find(|&(ply, corner)| (ply < PLIES || is_beside(corner)) && !taken_anyway.contains(&corner))?;

        let (name, when, [worse, better]) = (grid.name(corner), later(ply / 2), lines.move_names());
        let opponent = lines.side_name(lines.opponent());
        let (fault, merit) = if side != lines.mover {
            (format!("lets {opponent} take {name}{when}"), format!("keeps {opponent} out of {name}, unlike {worse}"))
        } else if ply == 0 {
            (format!("misses the corner {name}"), format!("takes the corner {name}"))
        } else {
            (format!("misses the corner {name}, which {better} wins{when}"), format!("wins the corner {name}{when}"))
        };
        Some(Finding { kind: Kind::Corner, fault, merit, places: grid.moves([&corner]), line: line.first(ply + 1) })
    }

    /// The better move takes a corner, and the played move does not.
    fn corner_at_hand(&self) -> Option<Finding> {
        let Self { lines, grid } = *self;
        let corner = lines.better.moves[0];
        let is_corner = |mv| grid.square(mv).is_some_and(|square| grid.corners().contains(&square));
        let is_taken_later = lines.worse.moves_of(lines.mover, usize::MAX).any(|(_, mv)| mv == corner);
        let [_, name] = lines.move_names();
        (is_corner(corner) && !is_corner(lines.worse.moves[0])).then(|| Finding {
            kind: Kind::Corner,
            fault: format!("{} the corner {name}", if is_taken_later { "puts off taking" } else { "misses" }),
            merit: format!("takes the corner {name}"),
            places: vec![corner],
            line: vec![corner],
        })
    }

    /// An edge of which `side` soon holds most for good in one line, and much less at the end of the other.
    fn edge(&self, side: Side) -> Option<Finding> {
        let Self { lines, grid } = *self;
        let [line, other_line] = lines.preferred_by(side);
        let held_anyway = self.stable(other_line, lines.end, side);
        let (ply, edge, held) = line.moves_of(side, PLIES.min(lines.end)).find_map(|(ply, _)| {
            let stable = self.stable(line, ply + 1, side);
            grid.edges().find_map(|edge| {
                let held = &stable & &edge;
                let more = held.len() as i32 - (&held_anyway & &edge).len() as i32;
                (held.len() as i32 >= self.many() && more >= grid.size / 2).then_some((ply, edge, held))
            })
        })?;

        let edge = format!("the {}-{} edge", grid.name(*edge.first()?), grid.name(*edge.last()?));
        let share = if held.len() as i32 == grid.size { edge } else { format!("most of {edge}") };
        let (name, when, [worse, better]) = (lines.side_name(side), later(ply / 2), lines.move_names());
        let (fault, merit) = if side == lines.mover {
            (format!("misses {share}, which {better} wins{when}"), format!("wins {share}{when}"))
        } else {
            (format!("gives {name} {share}{when}"), format!("denies {name} {share}, unlike {worse}"))
        };
        Some(Finding { kind: Kind::Edge, fault, merit, places: grid.moves(&held), line: line.first(ply + 1) })
    }

    /// Many more stable discs for one side. On a nearly full board that would only restate the score.
    fn stability(&self) -> Option<Finding> {
        let Self { lines, grid } = *self;
        let empties = grid.board(lines.worse.after(0)).empty.len();
        let last = PLIES.min(lines.end).min(empties.saturating_sub(2));
        let plies = (2..=last).step_by(2).find(|&plies| self.stable_gain(plies) >= self.many())?;
        let stable = |side| lines.preferred_by(side).map(|line| self.stable(line, plies, side));
        let (side, [more, fewer]) = Side::BOTH
            .map(|side| (side, stable(side)))
            .into_iter()
            .max_by_key(|(side, [more, fewer])| (more.len() as i32 - fewer.len() as i32, *side != lines.mover))?;
        let words = lines.contrast(Kind::Stability, side, "stable disc", [more.len(), fewer.len()], plies / 2 - 1);
        Some(Finding { places: grid.moves(more.difference(&fewer)), line: lines.worse.first(plies), ..words })
    }
}
