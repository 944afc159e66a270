//! Growing a book by drop-out expansion.
//!
//! The book should be deep where good players go, and shallow after bad moves. So each line from the start has a
//! cost: what its moves lose against the best ones, plus a constant for each ply. The leaf at the end of the cheapest
//! line is expanded next. A bad move makes all the lines after it costly, so they drop out early. The cost of a ply
//! stops the best line from taking all the effort, since an opponent can leave that line at any move.
//!
//! An expansion takes two searches. The first finds the new position's leaf. The parent's leaf has now become a link,
//! so the second finds the parent another leaf. Then negamax back-up carries the new values to the start.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use anyhow::{Result, ensure};

use super::Book;
use super::format::{self, BookEntry};
use super::node::{self, Node};
use crate::engine::{Engine, Game, Limits, Variant};
use crate::rules::Move;
use crate::search::{SearchControl, Value};

/// When several machines grow a book, a line belongs to the shard that owns its position after this many plies.
/// Every shard grows the shorter lines.
const SHARD_PLY: usize = 5;

pub struct BookBuilder {
    variant: &'static Variant,
    entries: BTreeMap<u64, BookEntry>,
    /// Entries of merged books that differ from ours. Choosing between them needs the position, which a key does not
    /// give, so they wait for the next back-up.
    conflicts: BTreeMap<u64, Vec<BookEntry>>,
}

/// A search that is needed to find a position's leaf.
pub struct LeafSearch {
    game: Game,
    /// The moves that leave the book.
    moves: Vec<Move>,
}

impl LeafSearch {
    /// The engine starts from empty tables, so the result does not depend on what it has searched before.
    pub fn run(&self, engine: &mut Engine, limits: &Limits) -> Result<BookEntry> {
        if self.moves.is_empty() {
            return Ok(BookEntry { value: 0, leaf_value: 0, leaf: BookEntry::NO_LEAF, depth: 0 });
        }
        engine.new_game(self.game.variant());
        engine.set_game(self.game.clone());
        let limits = Limits { moves: self.moves.clone(), ..limits.clone() };
        let best = engine.analyze(&limits, 1, &SearchControl::default(), &mut |_| {})?.swap_remove(0);
        Ok(BookEntry {
            // The next back-up takes the links into account.
            value: best.margin(),
            leaf_value: best.margin(),
            leaf: node::leaf_index(&self.game, best.first_move()),
            depth: if best.is_exact { BookEntry::PROVEN } else { best.depth },
        })
    }
}

impl BookBuilder {
    pub fn new(variant: &'static Variant) -> Self {
        Self { variant, entries: BTreeMap::new(), conflicts: BTreeMap::new() }
    }

    pub fn position_count(&self) -> usize {
        self.entries.len()
    }

    /// Adds the positions of another book.
    pub fn merge(&mut self, book: Book) -> Result<()> {
        ensure!(book.is_for(self.variant), "it is for {}, not {}", book.variant, self.variant.name);
        for (key, entry) in book.entries() {
            let ours = *self.entries.entry(key).or_insert(entry);
            if ours != entry {
                self.conflicts.entry(key).or_default().push(entry);
            }
        }
        Ok(())
    }

    /// Stores the result of a search.
    pub fn insert(&mut self, search: &LeafSearch, result: BookEntry) {
        self.entries.insert(search.game.canonical_key(), result);
    }

    /// Backs up the values, and gives the book's file.
    pub fn encode(&mut self) -> Vec<u8> {
        self.back_up();
        format::encode(self.variant.name, self.entries.iter().map(|(&key, &entry)| (key, entry)))
    }

    /// Negamax back-up: recomputes each position's value from its children, deepest first. Gives the searches for the
    /// positions that need a new leaf.
    pub fn back_up(&mut self) -> Vec<LeafSearch> {
        let mut searches = Vec::new();
        self.back_up_from(&mut Game::new(self.variant), &mut HashSet::new(), &mut searches);
        searches
    }

    /// Transpositions make the book a graph, so `visited` is needed to handle each position only once.
    fn back_up_from(&mut self, game: &mut Game, visited: &mut HashSet<u64>, searches: &mut Vec<LeafSearch>) {
        let key = game.canonical_key();
        if game.is_over() || !self.entries.contains_key(&key) || !visited.insert(key) {
            return;
        }
        for mv in game.legal() {
            game.push(mv);
            self.back_up_from(game, visited, searches);
            game.pop();
        }
        let Some(node) = self.node(game) else { return };
        let node = self.resolve_conflicts(key, node);
        self.entries.insert(key, BookEntry { value: node.best_value(), ..node.entry });
        if node.needs_leaf() {
            searches.push(self.leaf_search(game.clone()));
        }
    }

    /// Chooses among the entries that merged books have for one position. An entry whose leaf still leaves the book is
    /// preferred, and then the one from the deeper search. In a tie ours stays, or else the one merged last.
    fn resolve_conflicts(&mut self, key: u64, ours: Node) -> Node {
        let quality = |node: &Node| (!node.needs_leaf(), node.entry.depth);
        let mut best = ours;
        for entry in self.conflicts.remove(&key).unwrap_or_default().into_iter().rev() {
            let candidate = Node { entry, children: best.children.clone() };
            if quality(&candidate) > quality(&best) {
                best = candidate;
            }
        }
        best
    }

    /// The searches that add the positions at the ends of `lines`, where the book lacks them. `shard_owns` tells
    /// whether a key belongs to this machine.
    pub fn missing_positions(&self, lines: &[Vec<Move>], shard_owns: impl Fn(u64) -> bool) -> Vec<LeafSearch> {
        lines
            .iter()
            .filter(|line| self.is_in_shard(line, &shard_owns))
            .map(|line| self.game_after(line))
            .filter(|game| !game.is_over() && !self.entries.contains_key(&game.canonical_key()))
            .map(|game| self.leaf_search(game))
            .collect()
    }

    /// The searches that add the `count` cheapest new positions. Costs only rise along a line, so Dijkstra's algorithm
    /// reaches the positions cheapest first. It starts from the ends of `roots`, at a cost of zero.
    pub fn select_expansions(
        &self,
        count: usize,
        roots: &[Vec<Move>],
        ply_cost: Value,
        shard_owns: impl Fn(u64) -> bool,
    ) -> Vec<LeafSearch> {
        let mut queue: BinaryHeap<_> = roots.iter().map(|line| Reverse((0, line.clone()))).collect();
        let mut visited = HashSet::new();
        let mut searches = Vec::new();
        while searches.len() < count
            && let Some(Reverse((cost, line))) = queue.pop()
        {
            let mut game = self.game_after(&line);
            if game.is_over() || !self.is_in_shard(&line, &shard_owns) || !visited.insert(game.canonical_key()) {
                continue;
            }
            let Some(node) = self.node(&mut game) else {
                searches.push(self.leaf_search(game));
                continue;
            };
            let best_value = node.best_value();
            for (child, value) in node.scored_children() {
                // Expanding a leaf cannot change a value that is proven.
                if !child.is_link() && node.entry.depth >= BookEntry::PROVEN {
                    continue;
                }
                let child_cost = (best_value - value + ply_cost).saturating_add(cost);
                let mut child_line = line.clone();
                child_line.push(child.mv);
                queue.push(Reverse((child_cost, child_line)));
            }
        }
        searches
    }

    fn is_in_shard(&self, line: &[Move], shard_owns: impl Fn(u64) -> bool) -> bool {
        line.len() < SHARD_PLY || shard_owns(self.game_after(&line[..SHARD_PLY]).canonical_key())
    }

    fn game_after(&self, line: &[Move]) -> Game {
        let mut game = Game::new(self.variant);
        for &mv in line {
            game.push(mv);
        }
        game
    }

    fn node(&self, game: &mut Game) -> Option<Node> {
        Node::at(game, |key| self.entries.get(&key).copied())
    }

    fn leaf_search(&self, mut game: Game) -> LeafSearch {
        let children = node::children(&mut game, |key| self.entries.get(&key).copied());
        let moves = children.iter().filter(|child| !child.is_link()).map(|child| child.mv).collect();
        LeafSearch { game, moves }
    }
}
