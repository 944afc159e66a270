//! A game with its variations, and a place in it.
//!
//! The nodes lie in one list and name each other by their place in it, so no depth can overflow the stack.

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::{Details, Record};
use crate::engine::Game;
use crate::game::Move;

const ROOT: usize = 0;

/// A line that leaves another, as a [`Record`] keeps it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variation {
    /// The line that it leaves: 0 is the main line, and the variations count from 1. It is an earlier one.
    pub line: usize,
    /// How many moves it shares with that line, from the start of the game.
    pub ply: usize,
    pub moves: Vec<Move>,
    /// Each with the number of moves before it, from the start of the game.
    pub comments: Vec<(usize, String)>,
}

#[derive(Clone)]
struct Node {
    /// The move that leads here. The root has none, and is its own parent.
    mv: Move,
    parent: usize,
    ply: usize,
    /// The main line first.
    children: Vec<usize>,
    last_visited: Option<usize>,
    comment: Option<String>,
}

impl Node {
    fn new(mv: Move, parent: usize, ply: usize) -> Self {
        Self { mv, parent, ply, children: Vec::new(), last_visited: None, comment: None }
    }
}

/// A pass is a move like any other. Moves are taken to be legal.
#[derive(Clone)]
pub struct Tree {
    /// The game as it came, for its start, its names, its result and its times.
    origin: Record,
    /// Each after its parent.
    nodes: Vec<Node>,
    /// So many of the nodes came with the record.
    loaded: usize,
    here: usize,
}

impl Tree {
    /// All of a record, at the end of its main line.
    pub fn of(record: &Record) -> Self {
        let mut origin = record.clone();
        let main = Variation {
            line: 0,
            ply: 0,
            moves: record.game.turns().iter().map(|turn| turn.mv).collect(),
            comments: std::mem::take(&mut origin.details.comments),
        };
        let variations = std::mem::take(&mut origin.details.variations);
        let mut tree = Self { origin, nodes: vec![Node::new(Move::PASS, ROOT, 0)], loaded: 0, here: ROOT };
        // Each line's nodes, from the one where it begins.
        let mut lines: Vec<Vec<usize>> = Vec::new();
        for Variation { line, ply, moves, comments } in std::iter::once(main).chain(variations) {
            let mut nodes = vec![lines.get(line).map_or(ROOT, |nodes| nodes[ply - tree.nodes[nodes[0]].ply])];
            moves.into_iter().for_each(|mv| nodes.push(tree.child(nodes[nodes.len() - 1], mv)));
            for (plies, text) in comments {
                let comment = tree.nodes[nodes[plies - ply]].comment.get_or_insert_default();
                comment.extend([if comment.is_empty() { "" } else { " " }, &text]);
            }
            lines.push(nodes);
        }
        (tree.loaded, tree.here) = (tree.nodes.len(), lines[0][lines[0].len() - 1]);
        tree
    }

    /// The same record, with one line for moves that its file has in several. Its main line ends where it did.
    pub(super) fn merged(record: &Record) -> Record {
        let tree = Self::of(record);
        tree.whole_to(tree.here)
    }

    /// Whether every move and comment of a record is here. Some formats change a comment's brackets.
    pub fn covers(&self, record: &Record) -> bool {
        let letters =
            |node: &Node| node.comment.as_deref().unwrap_or_default().replace(|c: char| !c.is_alphanumeric(), "");
        let mut own = Vec::new();
        self.origin.game.start() == record.game.start()
            && Self::of(record).nodes.iter().all(|node| {
                let child =
                    |&parent: &usize| self.nodes[parent].children.iter().find(|&&at| self.nodes[at].mv == node.mv);
                let found = own.get(node.parent).map_or(Some(&ROOT), child).copied();
                own.extend(found);
                found.is_some_and(|found| letters(&self.nodes[found]).contains(&letters(node)))
            })
    }

    /// The names, the date, the number of given moves and so on. Comments and variations are not among them.
    pub fn details_mut(&mut self) -> &mut Details {
        &mut self.origin.details
    }

    /// The number of moves up to here.
    pub fn ply(&self) -> usize {
        self.nodes[self.here].ply
    }

    /// The game as it stands here.
    pub fn game(&self) -> Game {
        self.game_at(self.here)
    }

    /// The moves from here on, along the line that was last visited.
    pub fn ahead(&self) -> impl Iterator<Item = Move> {
        std::iter::successors(self.next(self.here), |&node| self.next(node)).map(|node| self.nodes[node].mv)
    }

    /// Enters the line of a move, which is added as the last one here if it is new.
    pub fn play(&mut self, mv: Move) {
        let child = self.child(self.here, mv);
        self.nodes[self.here].last_visited = Some(child);
        self.here = child;
    }

    /// Goes to where a game with the same start stands, adding the moves that are new.
    pub fn follow(&mut self, game: &Game) {
        self.here = ROOT;
        game.turns().iter().for_each(|turn| self.play(turn.mv));
    }

    /// Goes back, or on along the line that was last visited. An error changes nothing.
    pub fn goto(&mut self, ply: usize) -> Result<()> {
        let ahead: Vec<Move> = self.ahead().collect();
        let last = self.ply() + ahead.len();
        ensure!(ply <= last, "there is no ply {ply}: this line ends at ply {last}");
        ahead[..ply.saturating_sub(self.ply())].iter().for_each(|&mv| self.play(mv));
        while self.ply() > ply {
            self.step_back();
        }
        Ok(())
    }

    pub fn comment(&self) -> Option<&str> {
        self.nodes[self.here].comment.as_deref()
    }

    /// Replaces the comment here. It is kept on one line, and an empty one is none.
    pub fn set_comment(&mut self, text: &str) {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        self.nodes[self.here].comment = Some(text).filter(|text| !text.is_empty());
    }

    /// Adds to the comment here.
    pub fn add_comment(&mut self, text: &str) {
        self.set_comment(&format!("{} {text}", self.comment().unwrap_or_default()));
    }

    /// Removes the last move with all that follows it, and stands before it.
    pub fn delete(&mut self) -> Result<()> {
        ensure!(self.here != ROOT, "cannot delete: no move has been played");
        let gone = self.step_back();
        self.nodes[self.here].children.retain(|&child| child != gone);
        self.nodes[self.here].last_visited = None;
        Ok(())
    }

    /// Makes the line that leads here the main line.
    pub fn promote(&mut self) {
        for node in self.path_to(self.here) {
            let parent = self.nodes[node].parent;
            self.nodes[parent].children.sort_by_key(|&child| child != node);
        }
    }

    /// How many nodes take up memory, deleted ones included.
    pub fn size(&self) -> usize {
        self.nodes.len()
    }

    /// Keeps only the main line, the current one, what came with the record, and the ways to comments.
    pub fn trim(&mut self) {
        let mut is_kept: Vec<bool> = self.nodes.iter().map(|node| node.comment.is_some()).collect();
        is_kept[..self.loaded].fill(true);
        let current_line = std::iter::successors(Some(self.here), |&node| self.next(node));
        self.main_line_from(ROOT).chain(current_line).for_each(|node| is_kept[node] = true);
        for (index, node) in self.nodes.iter().enumerate().skip(1).rev() {
            is_kept[node.parent] |= is_kept[index] && self.nodes[node.parent].children.contains(&index);
        }

        let (mut places, mut nodes) = (vec![None; self.nodes.len()], Vec::new());
        for (index, node) in self.nodes.iter().enumerate() {
            let is_attached = places[node.parent].is_some() && self.nodes[node.parent].children.contains(&index);
            if index == ROOT || is_kept[index] && is_attached {
                places[index] = Some(nodes.len());
                nodes.push(node.clone());
            }
        }
        for node in &mut nodes {
            node.parent = places[node.parent].unwrap_or(ROOT);
            node.children = node.children.iter().filter_map(|&child| places[child]).collect();
            node.last_visited = node.last_visited.and_then(|child| places[child]);
        }
        self.loaded = places[..self.loaded].iter().flatten().count();
        (self.here, self.nodes) = (places[self.here].unwrap_or(ROOT), nodes);
    }

    /// The line up to here, with its comments and without variations.
    pub fn line(&self) -> Record {
        self.record_to(self.here)
    }

    /// The main line, with every variation.
    pub fn whole(&self) -> Record {
        self.whole_to(self.main_line_from(ROOT).last().unwrap_or(ROOT))
    }

    /// What goes on from `end`, a node of the main line, becomes variations as well.
    fn whole_to(&self, end: usize) -> Record {
        let mut record = self.record_to(end);
        let mut lines = vec![[vec![ROOT], self.path_to(end)].concat()];
        for line in 0.. {
            let Some(nodes) = lines.get_mut(line).map(std::mem::take) else { break };
            for &first in nodes.iter().flat_map(|&node| self.nodes[node].children.iter().skip(usize::from(node != end)))
            {
                let nodes: Vec<usize> = self.main_line_from(first).collect();
                let (ply, moves) = (self.nodes[first].ply - 1, nodes.iter().map(|&node| self.nodes[node].mv).collect());
                record.details.variations.push(Variation { line, ply, moves, comments: self.comments_at(&nodes) });
                lines.push(nodes);
            }
        }
        record
    }

    /// The nodes in a flat list, each before its children. The start is node 0.
    pub fn json(&self) -> Value {
        let (mut order, mut waiting, mut numbers) = (Vec::new(), vec![ROOT], vec![0; self.nodes.len()]);
        while let Some(node) = waiting.pop() {
            numbers[node] = order.len();
            order.push(node);
            waiting.extend(self.nodes[node].children.iter().rev());
        }
        let mut game = self.origin.beginning();
        let (variant, start) = (game.variant(), game.start());
        let describe = |&index: &usize| {
            let node = &self.nodes[index];
            let step = (index != ROOT).then(|| {
                (node.ply..=game.turns().len()).for_each(|_| game.pop());
                let side = variant.side_name(game.mover());
                game.push(node.mv);
                (numbers[node.parent], side)
            });
            json!({
                "parent": step.map(|step| step.0), "ply": node.ply, "side": step.map(|step| step.1),
                "move": step.map(|_| variant.move_name(node.mv)), "comment": node.comment,
                "children": node.children.iter().map(|&child| numbers[child]).collect::<Vec<_>>(),
                "redo": self.next(index).map(|next| numbers[next]),
            })
        };
        let nodes: Vec<Value> = order.iter().map(describe).collect();
        json!({"variant": variant.name, "start": start, "current": numbers[self.here], "nodes": nodes})
    }

    fn child(&mut self, parent: usize, mv: Move) -> usize {
        self.nodes[parent].children.iter().copied().find(|&child| self.nodes[child].mv == mv).unwrap_or_else(|| {
            let child = self.nodes.len();
            self.nodes.push(Node::new(mv, parent, self.nodes[parent].ply + 1));
            self.nodes[parent].children.push(child);
            child
        })
    }

    /// Gives the node that was left.
    fn step_back(&mut self) -> usize {
        let (left, parent) = (self.here, self.nodes[self.here].parent);
        (self.here, self.nodes[parent].last_visited) = (parent, Some(left));
        left
    }

    fn next(&self, node: usize) -> Option<usize> {
        self.nodes[node].last_visited.or(self.nodes[node].children.first().copied())
    }

    fn main_line_from(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].children.first().copied())
    }

    /// The nodes after the root, up to this one.
    fn path_to(&self, node: usize) -> Vec<usize> {
        let upwards = std::iter::successors(Some(node), |&node| Some(self.nodes[node].parent));
        let mut path: Vec<usize> = upwards.take_while(|&node| node != ROOT).collect();
        path.reverse();
        path
    }

    fn game_at(&self, node: usize) -> Game {
        let mut game = self.origin.beginning();
        self.path_to(node).into_iter().for_each(|node| game.push(self.nodes[node].mv));
        game
    }

    fn comments_at(&self, nodes: &[usize]) -> Vec<(usize, String)> {
        nodes.iter().filter_map(|&node| Some((self.nodes[node].ply, self.nodes[node].comment.clone()?))).collect()
    }

    fn record_to(&self, node: usize) -> Record {
        let mut record = self.origin.continued(&self.game_at(node));
        record.details.comments = self.comments_at(&[vec![ROOT], self.path_to(node)].concat());
        record
    }
}
