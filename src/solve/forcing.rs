//! Verdicts from an exact tablebase, which is possible where a repetition leaves the score as it stands.
//!
//! For any result, endless play then suits one side, and the other has to *force* a capture or the
//! end. The table tells whether that can be done, but not by which moves, nor whether they can keep
//! clear of the game's earlier positions. Neither depends on the way to a position, so both are
//! settled on a graph of positions, without the trouble that cycles make for a tree search.
//!
//! The graph takes no more memory than the transposition table has. What it cannot settle in that
//! is left unknown, for the tree search to try.

use super::graph::{Graph, Node, Number};
use crate::rules::{Ending, GamePath, Margin, Move, Side};
use crate::search::{HasTablebase, NodeCounter, Stopped, Wdl};

/// As `verdict::verdicts`, but unsorted, for a position that `tablebase` has.
pub fn verdicts<G: HasTablebase>(
    path: &GamePath<G>,
    moves: &[Move],
    all: bool,
    tablebase: &[u8],
    most_bytes: usize,
    mut meter: NodeCounter,
) -> Result<Vec<(Move, Wdl)>, Stopped> {
    let mut best_of = |moves: &[Move]| {
        for (least, verdict) in [(1, Wdl::Win), (0, Wdl::Draw)] {
            match Question::new(path, least, tablebase, most_bytes).answer(moves, all, &mut meter)? {
                Answer::AchievedBy(mv) => return Ok((mv, verdict)),
                Answer::OutOfMemory => return Ok((moves[0], Wdl::Unknown)),
                Answer::Impossible => {}
            }
        }
        Ok((moves[0], Wdl::Loss))
    };
    moves.chunks(if all { 1 } else { moves.len() }).map(&mut best_of).collect()
}

enum Answer {
    AchievedBy(Move),
    Impossible,
    OutOfMemory,
}

enum Status {
    Forced,
    Hopeless,
    /// It rests on the node of this number.
    Open(Number),
}

struct Question<'a, G> {
    path: &'a GamePath<G>,
    tablebase: &'a [u8],
    /// The side that cannot afford a repetition, and the least margin that it is after.
    forcer: Side,
    goal: Margin,
    /// The most that an earlier position is worth to the forcer. The way to a wider margin leads
    /// only through positions that are worth as much, so it cannot meet one of those.
    best_earlier: Margin,
    graph: Graph<G>,
}

impl<'a, G: HasTablebase> Question<'a, G> {
    /// Whether the mover can get a margin of `least`.
    fn new(path: &'a GamePath<G>, least: Margin, tablebase: &'a [u8], most_bytes: usize) -> Self {
        let root = path.current();
        let can_wait = root.final_position(Ending::Repetition).margin() >= least;
        let (forcer, goal) = if can_wait { (root.mover().opponent(), 1 - least) } else { (root.mover(), least) };
        let mut question = Self { path, tablebase, forcer, goal, best_earlier: 0, graph: Graph::new(most_bytes) };
        question.best_earlier = path
            .repeatable_positions()
            .fold(question.worth(&root), |best, (_, earlier)| best.max(question.worth(earlier)));
        question
    }

    /// The forcer's margin by the table.
    fn worth(&self, position: &G) -> Margin {
        position.margin_bounds(self.tablebase).map_or(0, |(margin, _)| margin * position.sign_for(self.forcer))
    }

    /// Unless `moves` are only `some` of the legal ones, the table may know at once that none does.
    fn answer(mut self, moves: &[Move], some: bool, meter: &mut NodeCounter) -> Result<Answer, Stopped> {
        let root = self.path.current();
        let is_forcing = root.mover() == self.forcer;
        if !is_forcing && !some && !self.path.can_repeat() && self.worth(&root) >= self.goal {
            return Ok(Answer::Impossible);
        }
        let statuses: Vec<Status> = moves.iter().map(|&mv| self.status(root.play(mv), 1)).collect();
        loop {
            meter.count_and_check()?;
            let is_settled = self.graph.is_settled();
            let achieves = |status: &Status| match *status {
                Status::Forced => is_forcing,
                Status::Hopeless => !is_forcing,
                Status::Open(number) if self.graph.node(number).is_forced => is_forcing,
                Status::Open(_) => is_settled && !is_forcing,
            };
            let is_refuted = |status: &Status| !is_forcing && self.is_forced(status);
            if let Some(index) = statuses.iter().position(achieves) {
                return Ok(Answer::AchievedBy(moves[index]));
            }
            if statuses.iter().all(is_refuted) {
                return Ok(Answer::Impossible);
            }
            let Some(number) = self.graph.next_due() else { return Ok(Answer::Impossible) };
            if self.graph.is_full() {
                return Ok(Answer::OutOfMemory);
            }
            self.visit(number);
        }
    }

    fn is_forced(&self, status: &Status) -> bool {
        match *status {
            Status::Open(number) => self.graph.node(number).is_forced,
            Status::Forced => true,
            Status::Hopeless => false,
        }
    }

    /// A position that nothing settles at once becomes a node.
    fn status(&mut self, position: G, depth: u16) -> Status {
        let (root, worth) = (self.path.current(), self.worth(&position));
        if worth < self.goal {
            return Status::Hopeless;
        }
        if worth > self.best_earlier
            || position.irreversible_state() != root.irreversible_state()
            || position.moves().is_empty()
        {
            return Status::Forced;
        }
        if position == root || self.path.repeatable_positions().any(|(_, earlier)| *earlier == position) {
            return Status::Hopeless;
        }
        Status::Open(self.graph.number_of(position, depth))
    }

    /// The forcer needs one forced move, and tries all at once. Against the other side all moves
    /// must be forced, so they are taken one at a time.
    fn visit(&mut self, number: Number) {
        let Node { position, depth, is_forced: false, .. } = *self.graph.node(number) else { return };
        let is_forcing = position.mover() == self.forcer;
        let mut is_forced = !is_forcing;
        for mv in position.moves() {
            let status = self.status(position.play(mv), depth.saturating_add(1));
            is_forced = self.is_forced(&status);
            if let (Status::Open(next), false) = (status, is_forced) {
                self.graph.await_forcing(next, number);
            }
            if is_forced == is_forcing {
                break;
            }
        }
        if is_forced {
            self.graph.force(number);
        }
    }
}
