//! Verdicts from an exact tablebase, which is possible where a repetition leaves the score as it stands.
//!
//! For any result, endless play then suits one side, and the other has to *force* a capture or the
//! end. The table tells whether that can be done, but not by which moves, nor whether they can keep
//! clear of the game's earlier positions. Neither depends on the way to a position, so both are
//! settled on a graph of positions, without the trouble that cycles make for a tree search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::{Meter, Stopped, Tabulated, Verdict};
use crate::game::{Ending, Margin, Move, Path, Side};

/// As `verdict::verdicts`, for a position that `tablebase` has.
pub fn verdicts<G: Tabulated>(
    path: &Path<G>,
    moves: &[Move],
    all: bool,
    tablebase: &[u8],
    mut meter: Meter,
) -> Result<Vec<(Move, Verdict)>, Stopped> {
    let mut best_of = |moves: &[Move]| {
        for (least, verdict) in [(1, Verdict::Win), (0, Verdict::Draw)] {
            if let Some(mv) = Graph::new(path, least, tablebase).move_that_achieves(moves, all, &mut meter)? {
                return Ok((mv, verdict));
            }
        }
        Ok((moves[0], Verdict::Loss))
    };
    let mut found: Vec<_> =
        moves.chunks(if all { 1 } else { moves.len() }).map(&mut best_of).collect::<Result<_, _>>()?;
    found.sort_by_key(|&(_, verdict)| Reverse(verdict as u8));
    Ok(found)
}

enum Status {
    Forced,
    Hopeless,
    /// It rests on the node of this number.
    Open(usize),
}

struct Node<G> {
    position: G,
    /// The plies by which it was first reached.
    depth: usize,
    is_forced: bool,
    /// The nodes to look at again once it is forced.
    waiting: Vec<usize>,
}

struct Graph<'a, G> {
    path: &'a Path<G>,
    tablebase: &'a [u8],
    /// The side that cannot afford a repetition, and the least margin that it is after.
    forcer: Side,
    goal: Margin,
    /// The most that an earlier position is worth to the forcer. The way to a wider margin leads
    /// only through positions that are worth as much, so it cannot meet one of those.
    best_earlier: Margin,
    nodes: Vec<Node<G>>,
    numbers: HashMap<[u64; 2], usize>,
    /// The nodes to look at, shallowest first, so that a short proof is found early.
    queue: BinaryHeap<Reverse<(usize, usize)>>,
}

impl<'a, G: Tabulated> Graph<'a, G> {
    /// For the question whether the mover can get a margin of `least`.
    fn new(path: &'a Path<G>, least: Margin, tablebase: &'a [u8]) -> Self {
        let root = path.current();
        let can_wait = root.settle(Ending::Repetition).margin() >= least;
        let (forcer, goal) = if can_wait { (root.mover().opponent(), 1 - least) } else { (root.mover(), least) };
        let (nodes, numbers, queue) = Default::default();
        let mut graph = Self { path, tablebase, forcer, goal, best_earlier: 0, nodes, numbers, queue };
        graph.best_earlier =
            path.repeatable().fold(graph.worth(&root), |best, (_, earlier)| best.max(graph.worth(earlier)));
        graph
    }

    /// The forcer's margin by the table.
    fn worth(&self, position: &G) -> Margin {
        position.margin_bounds(self.tablebase).map_or(0, |(margin, _)| margin * position.sign_for(self.forcer))
    }

    /// Unless `moves` are only `some` of the legal ones, the table may know at once that none does.
    fn move_that_achieves(mut self, moves: &[Move], some: bool, meter: &mut Meter) -> Result<Option<Move>, Stopped> {
        let root = self.path.current();
        let is_forcing = root.mover() == self.forcer;
        if !is_forcing && !some && !self.path.can_repeat() && self.worth(&root) >= self.goal {
            return Ok(None);
        }
        let statuses: Vec<Status> = moves.iter().map(|&mv| self.status(root.play(mv), 1)).collect();
        loop {
            meter.tick()?;
            let is_settled = self.queue.is_empty();
            let achieves = |status: &Status| match *status {
                Status::Forced => is_forcing,
                Status::Hopeless => !is_forcing,
                Status::Open(number) if self.nodes[number].is_forced => is_forcing,
                Status::Open(_) => is_settled && !is_forcing,
            };
            let is_refuted = |status: &Status| !is_forcing && self.is_forced(status);
            let found = statuses.iter().position(achieves).map(|index| moves[index]);
            if found.is_some() || statuses.iter().all(is_refuted) {
                return Ok(found);
            }
            let Some(Reverse((_, number))) = self.queue.pop() else { return Ok(None) };
            self.visit(number);
        }
    }

    fn is_forced(&self, status: &Status) -> bool {
        match *status {
            Status::Open(number) => self.nodes[number].is_forced,
            Status::Forced => true,
            Status::Hopeless => false,
        }
    }

    /// A position that nothing settles at once becomes a node.
    fn status(&mut self, position: G, depth: usize) -> Status {
        let (root, worth) = (self.path.current(), self.worth(&position));
        if worth < self.goal {
            return Status::Hopeless;
        }
        if worth > self.best_earlier || position.era() != root.era() || position.moves().is_empty() {
            return Status::Forced;
        }
        if position == root || self.path.repeatable().any(|(_, earlier)| *earlier == position) {
            return Status::Hopeless;
        }
        Status::Open(*self.numbers.entry(position.identity()).or_insert_with(|| {
            self.queue.push(Reverse((depth, self.nodes.len())));
            self.nodes.push(Node { position, depth, is_forced: false, waiting: Vec::new() });
            self.nodes.len() - 1
        }))
    }

    /// The forcer needs one forced move, and tries all at once. Against the other side all moves
    /// must be forced, so they are taken one at a time.
    fn visit(&mut self, number: usize) {
        let Node { position, depth, is_forced: false, .. } = self.nodes[number] else { return };
        let is_forcing = position.mover() == self.forcer;
        let mut is_forced = !is_forcing;
        for mv in position.moves() {
            let status = self.status(position.play(mv), depth + 1);
            is_forced = self.is_forced(&status);
            if let (Status::Open(next), false) = (status, is_forced) {
                self.nodes[next].waiting.push(number);
            }
            if is_forced == is_forcing {
                break;
            }
        }
        if is_forced {
            self.nodes[number].is_forced = true;
            for waiting in std::mem::take(&mut self.nodes[number].waiting) {
                self.queue.push(Reverse((self.nodes[waiting].depth, waiting)));
            }
        }
    }
}
