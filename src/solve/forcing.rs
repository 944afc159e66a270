//! Solves for a win, draw or loss with the help of an exact tablebase. Such a tablebase exists under the house rule
//! that a repetition ends the game with the score as it stands.
//!
//! For any target result, a repetition then suits one side, the defender. The other side, the attacker, has to force a
//! capture or the end of the game. The tablebase says whether that can be done. It does not say whether the way there
//! can avoid the game's earlier positions.
//!
//! So this is a reachability game, and it is solved on a graph of positions. A position is *forced* if the attacker can
//! force its goal from there. That spreads backwards from child to parent, as in retrograde analysis. It does not
//! depend on the path to a position, so cycles cause none of the trouble that they cause in a tree search.
//!
//! The graph takes no more memory than the transposition table has. What does not fit is left to the tree search.

use super::graph::{Graph, Index, Node};
use crate::rules::{Ending, GamePath, Margin, Move, Side};
use crate::search::tablebase::TablebaseView;
use crate::search::{HasTablebase, NodeCounter, Stopped, WdlRange};

/// As `solve_wdl`, but unsorted, and only for a position that `tablebase` has.
pub fn solve<G: HasTablebase>(
    path: &GamePath<G>,
    moves: &[Move],
    all: bool,
    tablebase: &TablebaseView,
    max_bytes: usize,
    mut counter: NodeCounter,
) -> Result<Vec<(Move, WdlRange)>, Stopped> {
    let mut best_of = |moves: &[Move]| {
        for target in [1, 0] {
            match ForcingSearch::new(path, target, tablebase, max_bytes).answer(moves, all, &mut counter)? {
                ForcingResult::AchievedBy(mv) => return Ok((mv, WdlRange::between(target, target))),
                ForcingResult::OutOfMemory => return Ok((moves[0], WdlRange::between(-1, target))),
                ForcingResult::Impossible => {}
            }
        }
        Ok((moves[0], WdlRange::between(-1, -1)))
    };
    moves.chunks(if all { 1 } else { moves.len() }).map(&mut best_of).collect()
}

enum ForcingResult {
    AchievedBy(Move),
    Impossible,
    OutOfMemory,
}

enum Status {
    Forced,
    Refuted,
    /// It depends on this node of the graph.
    Open(Index),
}

struct ForcingSearch<'a, G> {
    path: &'a GamePath<G>,
    tablebase: &'a TablebaseView<'a>,
    /// The side that cannot afford a repetition, and the margin that it needs.
    attacker: Side,
    goal: Margin,
    /// The attacker's best margin in any position that could be repeated. A way to a wider margin leads only through
    /// positions with that wider margin, so it cannot meet one of them.
    best_repeatable: Margin,
    graph: Graph<G>,
}

impl<'a, G: HasTablebase> ForcingSearch<'a, G> {
    /// Asks whether the mover can get a margin of at least `target`.
    fn new(path: &'a GamePath<G>, target: Margin, tablebase: &'a TablebaseView<'a>, max_bytes: usize) -> Self {
        let root = path.current();
        let can_wait = root.final_position(Ending::Repetition).margin() >= target;
        let (attacker, goal) = if can_wait { (root.mover().opponent(), 1 - target) } else { (root.mover(), target) };
        let mut search = Self { path, tablebase, attacker, goal, best_repeatable: 0, graph: Graph::new(max_bytes) };
        search.best_repeatable = path
            .repeatable_positions()
            .fold(search.attackers_margin(&root), |best, (_, earlier)| best.max(search.attackers_margin(earlier)));
        search
    }

    /// By the tablebase.
    fn attackers_margin(&self, position: &G) -> Margin {
        position.margin_bounds(self.tablebase).map_or(0, |(margin, _)| margin * position.sign_for(self.attacker))
    }

    /// Finds one of `moves` that reaches the target. If they are all of the legal moves, the tablebase may show at once
    /// that none does.
    fn answer(mut self, moves: &[Move], is_subset: bool, counter: &mut NodeCounter) -> Result<ForcingResult, Stopped> {
        let root = self.path.current();
        let attacker_moves = root.mover() == self.attacker;
        if !attacker_moves && !is_subset && !self.path.can_repeat() && self.attackers_margin(&root) >= self.goal {
            return Ok(ForcingResult::Impossible);
        }
        let statuses: Vec<Status> = moves.iter().map(|&mv| self.status(root.play(mv), 1)).collect();
        loop {
            counter.count_and_check()?;
            let is_exhausted = self.graph.is_exhausted();
            let achieves = |status: &Status| match *status {
                Status::Forced => attacker_moves,
                Status::Refuted => !attacker_moves,
                Status::Open(index) if self.graph.node(index).is_forced => attacker_moves,
                Status::Open(_) => is_exhausted && !attacker_moves,
            };
            let is_refuted = |status: &Status| !attacker_moves && self.is_forced(status);
            if let Some(index) = statuses.iter().position(achieves) {
                return Ok(ForcingResult::AchievedBy(moves[index]));
            }
            if statuses.iter().all(is_refuted) {
                return Ok(ForcingResult::Impossible);
            }
            let Some(index) = self.graph.pop_queue() else { return Ok(ForcingResult::Impossible) };
            if self.graph.is_full() {
                return Ok(ForcingResult::OutOfMemory);
            }
            self.expand(index);
        }
    }

    fn is_forced(&self, status: &Status) -> bool {
        match *status {
            Status::Open(index) => self.graph.node(index).is_forced,
            Status::Forced => true,
            Status::Refuted => false,
        }
    }

    /// A position whose status is not clear at once becomes a node of the graph.
    fn status(&mut self, position: G, depth: u16) -> Status {
        let (root, attackers_margin) = (self.path.current(), self.attackers_margin(&position));
        if attackers_margin < self.goal {
            return Status::Refuted;
        }
        if attackers_margin > self.best_repeatable
            || position.irreversible_state() != root.irreversible_state()
            || position.moves().is_empty()
        {
            return Status::Forced;
        }
        if position == root || self.path.repeatable_positions().any(|(_, earlier)| *earlier == position) {
            return Status::Refuted;
        }
        Status::Open(self.graph.find_or_insert(position, depth))
    }

    /// The attacker needs one forced child, and waits on all of them at once. At the defender's turn every child must
    /// be forced, so the node waits only on the first one that is not.
    fn expand(&mut self, index: Index) {
        let Node { position, depth, is_forced: false, .. } = *self.graph.node(index) else { return };
        let attacker_moves = position.mover() == self.attacker;
        let mut is_forced = !attacker_moves;
        for mv in position.moves() {
            let status = self.status(position.play(mv), depth.saturating_add(1));
            is_forced = self.is_forced(&status);
            if let (Status::Open(next), false) = (status, is_forced) {
                self.graph.add_parent(next, index);
            }
            if is_forced == attacker_moves {
                break;
            }
        }
        if is_forced {
            self.graph.mark_forced(index);
        }
    }
}
