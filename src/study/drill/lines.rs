//! The records of a drill, merged into one graph of positions.
//!
//! Transpositions and mirror images share a node. So an edge is known by the position that it leads to, and its move is
//! looked up on the board that the person sees.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};

use super::endgames;
use super::progress::{PositionKey, Progress};
use crate::engine::Game;
use crate::record::{Details, Format, NodeId, ROOT, Record};
use crate::rules::{Move, Side};

/// PGN's signs for a bad move. SGF's are translated to these.
const MISTAKE_SIGNS: [&str; 4] = ["?", "??", "$2", "$4"];

/// An index into [`Lines::nodes`]. The nodes are in the order in which the records first reach them.
type Index = usize;

#[derive(Default)]
pub struct Lines {
    nodes: Vec<Node>,
    indices: HashMap<(PositionKey, Role), Index>,
    /// Each position where a record begins, with a record of just that position.
    starts: BTreeMap<Index, Record>,
}

/// The same position has a node for each way in which it is drilled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    /// The person has the side with this index.
    Line(usize),
    Endgame,
}

struct Node {
    key: PositionKey,
    /// Whether the person chooses the move here. Passes and given moves are played for them.
    is_choice: bool,
    edges: Vec<Edge>,
}

pub struct Edge {
    /// The move as the first record with this edge has it.
    mv: Move,
    to: Index,
    /// Whether it is a move of the person's that a record marks as bad.
    pub is_mistake: bool,
    pub comment: Option<String>,
}

pub struct Reply {
    pub moves: Vec<Move>,
    pub comment: Option<String>,
    /// Whether no question follows.
    pub is_last: bool,
}

impl Node {
    fn good_edges(&self) -> impl Iterator<Item = &Edge> {
        self.edges.iter().filter(|edge| !edge.is_mistake)
    }

    /// Only an endgame is a choice without any edges.
    fn is_question(&self) -> bool {
        self.is_choice && (self.edges.is_empty() || self.good_edges().next().is_some())
    }
}

fn is_marked_as_mistake(record: &Record, node: NodeId) -> bool {
    let mut signs = record.tree().notes(node).tags.iter().filter_map(|tag| tag.for_move(Format::Pgn));
    signs.any(|(sign, _)| MISTAKE_SIGNS.contains(&sign))
}

fn key_after(game: &Game, mv: Move) -> PositionKey {
    let mut after = game.clone();
    after.push(mv);
    PositionKey::of(&after)
}

impl Lines {
    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// Adds all of a record's variations. A record without moves is an endgame, if it is small enough to solve.
    pub fn add(&mut self, record: &Record, side: Option<Side>) {
        let (tree, mut game) = (record.tree(), record.game_at_start());
        let side = side.unwrap_or(game.mover());
        if tree.children(ROOT).next().is_none() {
            if side == game.mover() && !game.is_over() && endgames::check_size(&game).is_ok() {
                let start = self.add_start(record, Role::Endgame);
                self.nodes[start].is_choice = true;
            }
            return;
        }
        let role = Role::Line(side.index());
        let mut path = vec![self.add_start(record, role)];
        for node in tree.preorder(ROOT).skip(1) {
            // The nodes come in preorder, so the way to the parent only goes back.
            (tree.ply(node)..path.len()).for_each(|_| game.pop());
            path.truncate(tree.ply(node));
            let (from, mv) = (path[path.len() - 1], tree.mv(node));
            let is_choice = game.mover() == side && mv != Move::PASS && tree.ply(node) > record.details.given;
            game.push(mv);
            let to = self.add_node(&game, role);
            path.push(to);

            let parent = &mut self.nodes[from];
            parent.is_choice |= is_choice;
            let index = parent.edges.iter().position(|edge| edge.to == to).unwrap_or_else(|| {
                parent.edges.push(Edge { mv, to, is_mistake: false, comment: None });
                parent.edges.len() - 1
            });
            let edge = &mut parent.edges[index];
            edge.is_mistake |= is_choice && is_marked_as_mistake(record, node);
            edge.comment = edge.comment.take().or_else(|| record.comment(node).map(str::to_owned));
        }
    }

    fn add_node(&mut self, game: &Game, role: Role) -> Index {
        let key = PositionKey::of(game);
        *self.indices.entry((key, role)).or_insert_with(|| {
            self.nodes.push(Node { key, is_choice: false, edges: Vec::new() });
            self.nodes.len() - 1
        })
    }

    fn add_start(&mut self, record: &Record, role: Role) -> Index {
        let index = self.add_node(&record.game_at_start(), role);
        self.starts.entry(index).or_insert_with(|| {
            let mut start = record.line_to(ROOT);
            // A puzzle names the game that it comes from, but a repertoire is no one game.
            if record.special_start().is_none() {
                start.details = Details::default();
            }
            start
        });
        index
    }

    pub fn has_endgame(&self, start: &Game) -> bool {
        self.indices.contains_key(&(PositionKey::of(start), Role::Endgame))
    }

    /// Every node that good moves lead to, nearest first, each with the place of its parent in this list.
    fn reachable(&self, from: impl Iterator<Item = Index>) -> Vec<(Index, Option<usize>)> {
        let mut is_seen = vec![false; self.nodes.len()];
        let mut is_new = |index: Index| !std::mem::replace(&mut is_seen[index], true);
        let mut found: Vec<_> = from.filter(|&index| is_new(index)).map(|index| (index, None)).collect();
        let mut place = 0;
        while let Some(&(index, _)) = found.get(place) {
            let children = self.nodes[index].good_edges().map(|edge| edge.to);
            found.extend(children.filter(|&child| is_new(child)).map(|child| (child, Some(place))));
            place += 1;
        }
        found
    }

    fn start_nodes(&self) -> impl Iterator<Item = Index> {
        self.starts.keys().copied()
    }

    pub fn questions(&self) -> impl Iterator<Item = PositionKey> {
        let nodes = self.reachable(self.start_nodes()).into_iter().map(|(index, _)| &self.nodes[index]);
        nodes.filter(|node| node.is_question()).map(|node| node.key)
    }

    /// The shortest way from one of these nodes to the most urgent question.
    fn route(&self, from: impl Iterator<Item = Index>, progress: &Progress) -> Option<Vec<Index>> {
        let found = self.reachable(from);
        let due = found.iter().enumerate().filter_map(|(place, &(index, _))| {
            let node = &self.nodes[index];
            // In Oware a line can lead back to a question that has just been missed.
            let is_open = node.is_question() && !progress.was_asked_in_this_exercise(&node.key);
            Some((progress.urgency(&node.key).filter(|_| is_open)?, index, place))
        });
        let (_, _, target) = due.min()?;
        let places = std::iter::successors(Some(target), |&place| found[place].1);
        let mut route: Vec<Index> = places.map(|place| found[place].0).collect();
        route.reverse();
        Some(route)
    }

    /// The start of the line that leads to the most urgent question.
    pub fn exercise(&self, progress: &Progress) -> Option<Record> {
        let route = self.route(self.start_nodes(), progress)?;
        let mut record = self.starts.get(&route[0])?.clone();
        // Where the person has several moves they might never take this line, so it is played for them up to there.
        let is_fork = |&index: &Index| self.nodes[index].is_choice && self.nodes[index].good_edges().count() > 1;
        let after_forks = route[..route.len() - 1].iter().rposition(is_fork).map_or(0, |fork| fork + 1);
        let first_question = after_forks + self.steps_to_question(&route[after_forks..]);
        for edge in self.edges_along(&route[..=first_question]) {
            let mv = self.move_of(record.game(), edge)?;
            record.make_move(mv).ok()?;
            record.set_comment(record.current_node(), edge.comment.as_deref().unwrap_or_default());
        }
        Some(record)
    }

    /// The opponent's moves after the person has played `mv`, whose edge is `played`.
    pub fn reply(&self, game: &Game, mv: Move, played: &Edge, progress: &Progress) -> Reply {
        let route = self.route([played.to].into_iter(), progress);
        let edges: Vec<&Edge> = match (&route, &self.nodes[played.to]) {
            (Some(route), _) => self.edges_along(&route[..=self.steps_to_question(route)]).collect(),
            // A line that ends with a move of the opponent's is shown to its end.
            (None, node) if !node.is_choice => {
                node.edges.iter().filter(|edge| self.nodes[edge.to].edges.is_empty()).take(1).collect()
            }
            (None, _) => Vec::new(),
        };
        let (mut game, mut moves) = (game.clone(), Vec::new());
        game.push(mv);
        for edge in &edges {
            // This game may end by a repetition that the records did not have.
            let Some(mv) = self.move_of(&game, edge) else { break };
            game.push(mv);
            moves.push(mv);
        }
        let comments: Vec<&str> = [played].iter().chain(&edges).filter_map(|edge| edge.comment.as_deref()).collect();
        let comment = (!comments.is_empty()).then(|| comments.join("\n"));
        Reply { moves, comment, is_last: route.is_none() || game.is_over() }
    }

    fn steps_to_question(&self, route: &[Index]) -> usize {
        route.iter().take_while(|&&index| !self.nodes[index].is_question()).count()
    }

    fn edges_along(&self, route: &[Index]) -> impl Iterator<Item = &Edge> {
        route.windows(2).filter_map(|step| self.nodes[step[0]].edges.iter().find(|edge| edge.to == step[1]))
    }

    /// The edge's move on this board. Of several mirror images, it is the one that the record has.
    fn move_of(&self, game: &Game, edge: &Edge) -> Option<Move> {
        let fitting = game.legal().filter(|&mv| key_after(game, mv) == self.nodes[edge.to].key);
        fitting.min_by_key(|&mv| mv != edge.mv)
    }

    fn question(&self, game: &Game) -> Result<&Node> {
        let index = self.indices.get(&(PositionKey::of(game), Role::Line(game.mover().index())));
        let node = index.map(|&index| &self.nodes[index]).filter(|node| node.is_question() && !game.is_over());
        node.context("the drill asks nothing in this position")
    }

    /// The edge of a legal move, if a record has that move or a mirror image of it.
    pub fn edge_of(&self, game: &Game, mv: Move) -> Result<Option<&Edge>> {
        let key = key_after(game, mv);
        Ok(self.question(game)?.edges.iter().find(|edge| self.nodes[edge.to].key == key))
    }

    /// The accepted moves, without their mirror images.
    pub fn accepted_moves(&self, game: &Game) -> Result<Vec<Move>> {
        Ok(self.question(game)?.good_edges().filter_map(|edge| self.move_of(game, edge)).collect())
    }
}
