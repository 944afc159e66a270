//! Solves positions that the tablebase has but leaves undecided, where it matters exactly where a cycle closes.
//!
//! A tree search drowns in the paths among such positions. But their graph is small, and most of it has no cycles. It
//! falls into strongly connected components, and a game that has left a component can never repeat a position in it.
//! So the value of *entering* a component at some position does not depend on the path, and is worked out only once.
//!
//! Inside a component, a depth-first search tries the paths. A position on the path is as good as decided, since
//! coming back to it ends the game. Retrograde analysis spreads that to every position from which a side can force
//! the return, which keeps the tree small.
//!
//! A few entries are far harder than the rest, and often they do not matter. So the solver first gives up on them
//! early, and gives one side the benefit of the doubt. If the other side wins even so, that is a proof.

use std::collections::{HashMap, HashSet};

use super::claim::Claim;
use crate::rules::{Ending, GamePath, Margin, Move, Side};
use crate::search::tablebase::TablebaseView;
use crate::search::{HasTablebase, NodeCounter, SearchControl, Stopped};

/// Larger graphs and longer searches hardly ever succeed. These limits keep a failure to some tens of milliseconds.
const MAX_NODES: usize = 1 << 15;
const MAX_VISITS: usize = 1 << 20;

/// The visits after which the search of one entry gives up, if a side has the benefit of the doubt.
const VISITS_BEFORE_DOUBT: usize = 1 << 10;

/// Once one move reaches the target, the others are worth only this many visits, unless all are wanted.
const VISITS_FOR_OTHER_MOVES: usize = 1 << 15;

/// The search is recursive, so a path must fit on the stack.
const MAX_PLIES: u32 = 1000;

type Index = usize;

/// Which moves get the mover a margin of at least `target`?
#[derive(Clone, Copy)]
pub struct Question {
    pub target: Margin,
    /// Whether the other moves matter once one has been found.
    pub all: bool,
}

/// The answers for those of `moves` that can be solved within the limits.
///
/// The work is in a fixed order, and a later position of the proof needs a part of the same work. So a result that was
/// found once is found again at the next turn.
pub fn solve<G: HasTablebase>(
    path: &GamePath<G>,
    moves: &[Move],
    Question { target, all }: Question,
    tablebase: &TablebaseView,
    control: &SearchControl,
) -> Vec<(Move, bool)> {
    let root = path.current();
    let claim = |side, target| Claim::new(side, target, path, tablebase).after(&root, &root, tablebase).off_strategy();
    let claims = [claim(root.mover(), target), claim(root.mover().opponent(), 1 - target)];
    let history = path.repeatable_positions().map(|(_, position)| position).chain([&root]).map(G::exact_key).collect();
    let mut answers = Vec::new();
    for benefit_of_doubt in [Some(root.mover().opponent()), Some(root.mover()), None] {
        let mut solver = CycleSolver {
            root,
            history: &history,
            claims,
            tablebase,
            benefit_of_doubt,
            had_doubts: false,
            nodes: Vec::new(),
            winners: Vec::new(),
            indices: HashMap::new(),
            components: Vec::new(),
            expanded: 0,
            trail: Vec::new(),
            visits_left: MAX_VISITS,
            counter: NodeCounter::new(control, None),
        };
        // Running into a limit only leaves the remaining moves without an answer.
        let _ = solver.solve_moves(moves, all, &mut answers);
        if !solver.had_doubts || !all && has_good_move(&answers) {
            break;
        }
    }
    answers
}

fn has_good_move(answers: &[(Move, bool)]) -> bool {
    answers.iter().any(|&(_, reaches_target)| reaches_target)
}

struct Node<G> {
    position: G,
    /// The side that gets its way if this position is the one that is repeated.
    winner_at_repetition: Side,
    /// The side that gets its way if the game enters the component here, once a search has found it.
    winner_on_entry: Option<Side>,
    /// The successors that the tablebase leaves open. Once the component is prepared, only those inside it.
    successors: Vec<Index>,
    predecessors: Vec<Index>,
    component: Option<usize>,
    /// For Tarjan's algorithm: when the node was reached, counting from 1, and the earliest such time that it leads to.
    reached_at: usize,
    low_link: usize,
}

struct CycleSolver<'a, G> {
    root: G,
    /// The keys of the game's positions that could be repeated.
    history: &'a HashSet<[u64; 2]>,
    /// That the root's mover gets the target, and that its opponent prevents it.
    claims: [Claim; 2],
    tablebase: &'a TablebaseView<'a>,
    /// The side that is taken to win an entry that is too hard. Without one, such an entry ends the attempt.
    benefit_of_doubt: Option<Side>,
    had_doubts: bool,
    nodes: Vec<Node<G>>,
    /// For each node, the side that gets its way if a move leads there, given the path of the search.
    winners: Vec<Option<Side>>,
    indices: HashMap<[u64; 2], Index>,
    /// The members of each component, until it has been prepared.
    components: Vec<Vec<Index>>,
    expanded: usize,
    /// The nodes that have been given a winner, in order, so that the search can take that back.
    trail: Vec<Index>,
    visits_left: usize,
    counter: NodeCounter<'a>,
}

impl<G: HasTablebase> CycleSolver<'_, G> {
    /// Adds to the `answers` that earlier attempts have found.
    fn solve_moves(&mut self, moves: &[Move], all: bool, answers: &mut Vec<(Move, bool)>) -> Result<(), Stopped> {
        let root = self.root;
        // As in the search, a move that is decided without trying paths goes first.
        for may_search in [false, true] {
            for mv in self.ordered_moves(&root) {
                if !moves.contains(&mv) || answers.iter().any(|&(answered, _)| answered == mv) {
                    continue;
                }
                if !all && has_good_move(answers) {
                    self.visits_left = self.visits_left.min(VISITS_FOR_OTHER_MOVES);
                }
                let winner = self.winner_after_root(root.play(mv), may_search)?;
                let proven = winner.filter(|_| !self.had_doubts || winner != self.benefit_of_doubt);
                answers.extend(proven.map(|winner| (mv, winner == root.mover())));
            }
        }
        Ok(())
    }

    fn winner_after_root(&mut self, position: G, may_search: bool) -> Result<Option<Side>, Stopped> {
        if let Some(winner) = self.known_winner(&position) {
            return Ok(Some(winner));
        }
        let index = self.index_of(position);
        if may_search {
            return self.winner_on_entry(index, 0).map(Some);
        }
        if position.irreversible_state() == self.root.irreversible_state() && self.shares_component_with_root(index)? {
            self.prepare(index, 0)?;
        }
        Ok(self.winners[index])
    }

    fn shares_component_with_root(&mut self, index: Index) -> Result<bool, Stopped> {
        let component = self.component_of(index)?;
        Ok(self.indices.get(&self.root.exact_key()).is_some_and(|&root| self.nodes[root].component == Some(component)))
    }

    /// The side that gets its way in `position`, which must be the end of the game.
    fn winner_at_end(&self, position: &G, ending: Ending) -> Side {
        let Claim { side, target, .. } = self.claims[0];
        let margin = position.final_position(ending).margin() * position.sign_for(side);
        if margin >= target { side } else { side.opponent() }
    }

    /// The winner of a position that needs no node, because the game is over or the tablebase proves a claim.
    fn known_winner(&self, position: &G) -> Option<Side> {
        if position.moves().is_empty() {
            return Some(self.winner_at_end(position, position.ending()));
        }
        let has_history = position.irreversible_state() == self.root.irreversible_state();
        let mut claims = self.claims.iter().map(|&claim| if has_history { claim } else { claim.afresh() });
        let proven = claims.find(|claim| claim.is_proven(position, self.tablebase))?;
        let is_repeated = has_history && self.history.contains(&position.exact_key());
        Some(if is_repeated { self.winner_at_end(position, Ending::Repetition) } else { proven.side })
    }

    /// A side likes to pass through positions that it would be glad to repeat, so the moves to those come first.
    fn ordered_moves(&self, position: &G) -> Vec<Move> {
        let mut moves: Vec<Move> = position.moves().collect();
        moves.sort_by_key(|&mv| self.winner_at_end(&position.play(mv), Ending::Repetition) != position.mover());
        moves
    }

    /// A position of the game is a node like any other, except that its winner is known. That keeps the components the
    /// same from turn to turn.
    fn index_of(&mut self, position: G) -> Index {
        let (key, count) = (position.exact_key(), self.nodes.len());
        let index = *self.indices.entry(key).or_insert(count);
        if index == count {
            let winner_at_repetition = self.winner_at_end(&position, Ending::Repetition);
            self.winners.push(self.history.contains(&key).then_some(winner_at_repetition));
            self.nodes.push(Node {
                position,
                winner_at_repetition,
                winner_on_entry: None,
                successors: Vec::new(),
                predecessors: Vec::new(),
                component: None,
                reached_at: 0,
                low_link: 0,
            });
        }
        index
    }

    fn expand(&mut self, index: Index) -> Result<(), Stopped> {
        self.spend(1, 0)?;
        if self.nodes.len() > MAX_NODES {
            return Err(Stopped);
        }
        let position = self.nodes[index].position;
        for next in self.ordered_moves(&position).into_iter().map(|mv| position.play(mv)) {
            match self.known_winner(&next) {
                Some(winner) if winner == position.mover() => _ = self.winners[index].get_or_insert(winner),
                Some(_) => {}
                None => {
                    let next = self.index_of(next);
                    self.nodes[index].successors.push(next);
                }
            }
        }
        Ok(())
    }

    /// Tarjan's algorithm, with a stack in place of recursion. It leaves the positions after a capture for later, since
    /// many are never needed.
    fn component_of(&mut self, start: Index) -> Result<usize, Stopped> {
        let state = self.nodes[start].position.irreversible_state();
        // Each call has a node, and the number of its successors that have been tried.
        let (mut calls, mut unassigned) = (vec![(start, 0)], Vec::new());
        loop {
            if let Some(component) = self.nodes[start].component {
                return Ok(component);
            }
            let (index, tried) = calls.pop().expect("the start gets a component when its call ends");
            if tried == 0 {
                self.expand(index)?;
                self.expanded += 1;
                (self.nodes[index].reached_at, self.nodes[index].low_link) = (self.expanded, self.expanded);
                unassigned.push(index);
            } else if let Node { reached_at: 1.., component: None, low_link, .. } =
                self.nodes[self.nodes[index].successors[tried - 1]]
            {
                self.nodes[index].low_link = self.nodes[index].low_link.min(low_link);
            }

            let node = &self.nodes[index];
            if let Some(&next) = node.successors.get(tried) {
                calls.push((index, tried + 1));
                if self.nodes[next].reached_at == 0 && self.nodes[next].position.irreversible_state() == state {
                    calls.push((next, 0));
                }
            } else if node.low_link == node.reached_at {
                let first = unassigned.partition_point(|&other| self.nodes[other].reached_at < node.reached_at);
                let members = unassigned.split_off(first);
                members.iter().for_each(|&member| self.nodes[member].component = Some(self.components.len()));
                self.components.push(members);
            }
        }
    }

    fn winner_on_entry(&mut self, index: Index, ply: u32) -> Result<Side, Stopped> {
        if let Some(winner) = self.nodes[index].winner_on_entry {
            return Ok(winner);
        }
        self.prepare(index, ply)?;
        // The search gets only what is not set aside.
        let set_aside = self.benefit_of_doubt.map_or(0, |_| self.visits_left.saturating_sub(VISITS_BEFORE_DOUBT));
        let decided_before = self.trail.len();
        self.visits_left -= set_aside;
        let found = self.search(index, ply);
        self.visits_left += set_aside;
        self.undo(decided_before);
        self.had_doubts |= found.is_err();
        let winner = found.or(self.benefit_of_doubt.ok_or(Stopped))?;
        Ok(*self.nodes[index].winner_on_entry.insert(winner))
    }

    /// Solves the moves that leave a node's component, and decides all that follows from them on any path.
    fn prepare(&mut self, index: Index, ply: u32) -> Result<(), Stopped> {
        self.spend(1, ply)?;
        let component = self.component_of(index)?;
        let members = std::mem::take(&mut self.components[component]);
        for &member in &members {
            let mover = self.nodes[member].position.mover();
            for next in std::mem::take(&mut self.nodes[member].successors) {
                if self.nodes[next].component == Some(component) {
                    self.nodes[member].successors.push(next);
                    self.nodes[next].predecessors.push(member);
                } else if self.winners[member].is_none() && self.winner_on_entry(next, ply + 1)? == mover {
                    self.winners[member] = Some(mover);
                }
            }
            if self.nodes[member].successors.is_empty() {
                self.winners[member].get_or_insert(mover.opponent());
            }
        }
        for &member in &members {
            if let Some(winner) = self.winners[member] {
                self.decide(member, winner);
            }
        }
        while Side::BOTH.into_iter().any(|side| self.steer(&members, side)) {}
        Ok(())
    }

    /// Gives `side` the nodes among which it can stay for ever, if it wins a repetition of each. This is the steering
    /// of the tablebase, with what has been learnt since. Returns whether there were any.
    fn steer(&mut self, members: &[Index], side: Side) -> bool {
        let is_hopeful =
            |&index: &Index| self.winners[index].is_none() && self.nodes[index].winner_at_repetition == side;
        let hopes: Vec<Index> = members.iter().copied().filter(is_hopeful).collect();
        let was_open: HashSet<Index> = hopes.iter().copied().collect();
        hopes.iter().for_each(|&hope| self.winners[hope] = Some(side));
        let mut doubts = hopes.clone();
        while let Some(index) = doubts.pop() {
            if self.winners[index].is_some() && !self.can_force(index, side) {
                self.winners[index] = None;
                doubts.extend(self.nodes[index].predecessors.iter().filter(|earlier| was_open.contains(earlier)));
            }
        }
        let survivors: Vec<Index> = hopes.into_iter().filter(|&hope| self.winners[hope].is_some()).collect();
        survivors.iter().for_each(|&survivor| self.decide(survivor, side));
        !survivors.is_empty()
    }

    /// Whether `side` can make the next move lead to a node that it wins.
    fn can_force(&self, index: Index, side: Side) -> bool {
        let node = &self.nodes[index];
        let mut wins = node.successors.iter().map(|&next| self.winners[next] == Some(side));
        if node.position.mover() == side { wins.any(|wins| wins) } else { wins.all(|wins| wins) }
    }

    /// Gives a node to `winner`, and with it every node from which `winner` can force the way there.
    fn decide(&mut self, index: Index, winner: Side) {
        let mut done = self.trail.len();
        self.winners[index] = Some(winner);
        self.trail.push(index);
        while let Some(&decided) = self.trail.get(done) {
            for &earlier in &self.nodes[decided].predecessors {
                if self.winners[earlier].is_none() && self.can_force(earlier, winner) {
                    self.winners[earlier] = Some(winner);
                    self.trail.push(earlier);
                }
            }
            done += 1;
        }
    }

    /// The depth-first search within a prepared component.
    fn search(&mut self, index: Index, ply: u32) -> Result<Side, Stopped> {
        let Node { position, winner_at_repetition, .. } = self.nodes[index];
        if let Some(winner) = self.winners[index] {
            return Ok(winner);
        }
        let (mover, decided_before) = (position.mover(), self.trail.len());
        self.decide(index, winner_at_repetition);
        self.spend(self.trail.len() - decided_before, ply)?;
        let mut mover_wins = self.can_force(index, mover);
        for place in 0..self.nodes[index].successors.len() {
            mover_wins = mover_wins || self.search(self.nodes[index].successors[place], ply + 1)? == mover;
        }
        self.undo(decided_before);
        Ok(if mover_wins { mover } else { mover.opponent() })
    }

    /// Takes back all but the first `kept` decisions.
    fn undo(&mut self, kept: usize) {
        for undone in self.trail.drain(kept..) {
            self.winners[undone] = None;
        }
    }

    fn spend(&mut self, visits: usize, ply: u32) -> Result<(), Stopped> {
        self.visits_left = self.visits_left.checked_sub(visits).filter(|_| ply < MAX_PLIES).ok_or(Stopped)?;
        self.counter.count_and_check()
    }
}
