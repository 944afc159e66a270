//! Othello's reasons: what a move does to the choice of moves, and the discs that it then costs.

mod board;
mod discs;
mod moves;

use super::comparison::{Comparison, Finding, Kind};
use board::Grid;

/// At most two, with the cause first. A general count gives way to anything more particular.
pub fn findings(lines: &Comparison) -> Vec<Finding> {
    let grid = Grid::of(lines.variant);
    let causes = moves::findings(lines, grid);
    match discs::finding(lines, grid) {
        // A corner or an edge that falls at once needs no further cause.
        Some(cost) if cost.line.len() <= 2 => vec![cost],
        Some(cost) if cost.kind != Kind::Stability || causes.is_empty() => {
            let cause =
                causes.into_iter().find(|cause| !matches!(cause.kind, Kind::Mobility | Kind::Frontier | Kind::XSquare));
            cause.into_iter().chain([cost]).collect()
        }
        _ => causes,
    }
}
