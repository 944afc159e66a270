//! A book that learns, by drop-out expansion.
//!
//! A line costs what its moves lose against the best ones, and a little for each ply. The leaf at
//! the end of the cheapest line becomes a position of the book, and its parent gets a new leaf.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use anyhow::{Result, ensure};

use super::{Book, Branch, Entry, Node, leaf_for};
use crate::engine::{Engine, Game, Limits, Variant};
use crate::rules::Move;
use crate::search::{SearchControl, Value};

/// Machines that share the work each take some of the lines that go on beyond so many plies.
const SHARED_PLIES: usize = 5;

pub struct Growth {
    variant: &'static Variant,
    entries: BTreeMap<u64, Entry>,
    /// What other books say differently. Only a walk through the positions can tell which is better.
    rivals: BTreeMap<u64, Vec<Entry>>,
}

/// A position whose leaf is to be found.
pub struct Task {
    game: Game,
    /// The moves that are no links.
    moves: Vec<Move>,
}

impl Task {
    /// What it finds depends on nothing that the engine has searched before.
    pub fn search(&self, engine: &mut Engine, limits: &Limits) -> Result<Entry> {
        if self.moves.is_empty() {
            return Ok(Entry { value: 0, leaf_value: 0, leaf: Entry::NO_LEAF, depth: 0 });
        }
        engine.new_game(self.game.variant());
        engine.set_game(self.game.clone());
        let limits = Limits { moves: self.moves.clone(), ..limits.clone() };
        let line = engine.analyze(&limits, 1, &SearchControl::default(), &mut |_| {})?.swap_remove(0);
        let depth = if line.is_exact { Entry::PROVEN } else { line.depth };
        Ok(Entry {
            value: line.margin(),
            leaf_value: line.margin(),
            leaf: leaf_for(&self.game, line.first_move()),
            depth,
        })
    }
}

impl Growth {
    pub fn new(variant: &'static Variant) -> Self {
        Self { variant, entries: BTreeMap::new(), rivals: BTreeMap::new() }
    }

    pub fn positions(&self) -> usize {
        self.entries.len()
    }

    /// Takes in another book.
    pub fn absorb(&mut self, book: Book) -> Result<()> {
        ensure!(book.is_for(self.variant), "it is for {}, not {}", book.variant, self.variant.name);
        for (key, entry) in book.entries() {
            if *self.entries.entry(key).or_insert(entry) != entry {
                self.rivals.entry(key).or_default().push(entry);
            }
        }
        Ok(())
    }

    pub fn learn(&mut self, task: &Task, found: Entry) {
        self.entries.insert(task.game.canonical_key(), found);
    }

    pub fn file(&mut self) -> Vec<u8> {
        self.back_up();
        super::encode(self.variant.name, self.entries.iter().map(|(&key, &entry)| (key, entry)))
    }

    /// Brings every value up to date by minimax, once for each position. Gives the positions that lack a leaf.
    pub fn back_up(&mut self) -> Vec<Task> {
        let mut tasks = Vec::new();
        self.back_up_from(&mut Game::new(self.variant), &mut HashSet::new(), &mut tasks);
        tasks
    }

    fn back_up_from(&mut self, game: &mut Game, seen: &mut HashSet<u64>, tasks: &mut Vec<Task>) {
        let key = game.canonical_key();
        if game.is_over() || !self.entries.contains_key(&key) || !seen.insert(key) {
            return;
        }
        for mv in game.legal() {
            game.push(mv);
            self.back_up_from(game, seen, tasks);
            game.pop();
        }
        let Some(own) = self.node(game) else { return };
        // A leaf that is still one counts first, and then the deeper search.
        let rivals = self.rivals.remove(&key).unwrap_or_default();
        let mut nodes: Vec<Node> =
            rivals.into_iter().map(|entry| Node { entry, branches: own.branches.clone() }).collect();
        nodes.push(own);
        if let Some(node) = nodes.iter().max_by_key(|node| (!node.lacks_leaf(), node.entry.depth)) {
            self.entries.insert(key, Entry { value: node.best_value(), ..node.entry });
            tasks.extend(node.lacks_leaf().then(|| self.task(game.clone())));
        }
    }

    /// The positions after `lines` that the book lacks. `is_ours` tells by a key which lines this machine takes.
    pub fn missing(&self, lines: &[Vec<Move>], is_ours: impl Fn(u64) -> bool) -> Vec<Task> {
        let is_missing = |game: &Game| !game.is_over() && !self.entries.contains_key(&game.canonical_key());
        let ours = lines.iter().filter(|line| self.is_taken(line, &is_ours));
        ours.map(|line| self.after(line)).filter(is_missing).map(|game| self.task(game)).collect()
    }

    /// So many new positions, by Dijkstra's search from the ends of `roots`, which cost nothing.
    pub fn cheapest(
        &self,
        count: usize,
        roots: &[Vec<Move>],
        ply_cost: Value,
        is_ours: impl Fn(u64) -> bool,
    ) -> Vec<Task> {
        let mut lines: BinaryHeap<_> = roots.iter().map(|line| Reverse((0, line.clone()))).collect();
        let (mut seen, mut tasks) = (HashSet::new(), Vec::new());
        while tasks.len() < count
            && let Some(Reverse((cost, line))) = lines.pop()
        {
            let mut game = self.after(&line);
            let key = game.canonical_key();
            if game.is_over() || !self.is_taken(&line, &is_ours) || !seen.insert(key) {
                continue;
            }
            let Some(node) = self.node(&mut game) else {
                tasks.push(self.task(game));
                continue;
            };
            // Nothing more can be learned beyond a proof.
            let is_open = |branch: &Branch| branch.link.is_some() || node.entry.depth < Entry::PROVEN;
            for (branch, value) in node.valued().filter(|(branch, _)| is_open(branch)) {
                let cost = (node.best_value() - value + ply_cost).saturating_add(cost);
                lines.push(Reverse((cost, [&line[..], &[branch.mv]].concat())));
            }
        }
        tasks
    }

    fn is_taken(&self, line: &[Move], is_ours: impl Fn(u64) -> bool) -> bool {
        line.get(..SHARED_PLIES).is_none_or(|start| is_ours(self.after(start).canonical_key()))
    }

    fn after(&self, line: &[Move]) -> Game {
        let mut game = Game::new(self.variant);
        line.iter().for_each(|&mv| game.push(mv));
        game
    }

    fn node(&self, game: &mut Game) -> Option<Node> {
        Node::at(game, |key| self.entries.get(&key).copied())
    }

    fn task(&self, mut game: Game) -> Task {
        let branches = Branch::all(&mut game, |key| self.entries.get(&key).copied());
        Task { game, moves: branches.iter().filter(|branch| branch.link.is_none()).map(|branch| branch.mv).collect() }
    }
}
