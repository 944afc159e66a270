//! Adds a file's variations and annotations to the tree of a record.
//!
//! A file's lines are numbered: the main line is 0, and the variations count from 1. A place on a line is given as a
//! number of the file's moves. That number may be less than the number of plies, since files may leave out passes.

use anyhow::Result;

use super::error::ReadError;
use crate::engine::Game;
use crate::record::model::{Decision, MoveStats, NodeId, Record, Tag};
use crate::record::notation::moves::ParsedMove;
use crate::rules::Move;

pub const MAIN_LINE: usize = 0;

pub struct ParsedVariation<'a> {
    /// The line that the variation branches from, which has a lower number.
    pub parent_line: usize,
    /// The number of the parent line's moves before the variation begins.
    pub after: usize,
    pub moves: Vec<ParsedMove<'a>>,
}

pub struct Annotation {
    pub line: usize,
    /// The number of the line's moves before the annotation.
    pub after: usize,
    pub kind: AnnotationKind,
}

pub enum AnnotationKind {
    Comment(String),
    Tag(Tag),
    Stats(MoveStats),
    Decision(Box<Decision>),
}

/// The legal part of a variation.
#[derive(Clone, Default)]
struct CheckedVariation {
    /// Passes that the file left out are included.
    moves: Vec<Move>,
    /// `plies[n]` is the number of `moves` that the file's first `n` moves stand for.
    plies: Vec<usize>,
}

/// Adds variations and annotations to a record that has only its main line. `main_plies[n]` is the ply after `n` of
/// the file's moves on that line.
///
/// A variation is kept up to its first illegal move. The errors for those moves are returned.
pub fn attach<'a>(
    record: &mut Record,
    main_plies: Vec<usize>,
    variations: &[ParsedVariation<'a>],
    annotations: Vec<Annotation>,
    play: impl Fn(&mut Game, &ParsedMove) -> Result<()>,
) -> Vec<ReadError<'a>> {
    let mut errors = Vec::new();
    if variations.is_empty() && annotations.is_empty() {
        return errors;
    }
    let checked = check_variations(&record.game, &main_plies, variations, play, &mut errors);
    // `nodes[line][n]` is the node after `n` of the line's moves. On the main line, a node's id is its ply.
    let mut nodes: Vec<Vec<NodeId>> = vec![main_plies];
    for (variation, CheckedVariation { moves, plies }) in variations.iter().zip(checked) {
        let fork = nodes[variation.parent_line].get(variation.after).copied();
        let mut path = Vec::from_iter(fork);
        for mv in moves {
            path.push(record.tree.add(path[path.len() - 1], mv));
        }
        nodes.push(plies.into_iter().map(|ply| path[ply]).collect());
    }
    for Annotation { line, after, kind } in annotations {
        let node = if line == MAIN_LINE {
            // Moves after the end of the game may have been dropped.
            nodes[line].get(after).or(nodes[line].last())
        } else if variations[line - 1].moves.is_empty() {
            nodes[line].first()
        } else {
            // An annotation before a variation's first move is about that move.
            nodes[line].get(after.max(1))
        };
        if let Some(&node) = node {
            annotate(record, node, kind);
        }
    }
    record.tree.keep_all();
    errors
}

fn annotate(record: &mut Record, node: NodeId, kind: AnnotationKind) {
    match kind {
        AnnotationKind::Comment(text) => record.tree.notes_mut(node).add_comment(&text),
        AnnotationKind::Tag(tag) => record.tree.notes_mut(node).tags.push(tag),
        AnnotationKind::Stats(stats) => record.tree.notes_mut(node).stats.fill_from(stats),
        // The main line ends with the game's own result, and a game that is over needs no decision.
        AnnotationKind::Decision(_) if node == record.main_end || record.game_at(node).is_over() => {}
        AnnotationKind::Decision(decision) => record.tree.notes_mut(node).decision = Some(decision),
    }
}

/// Replays every variation. One that branches off after an illegal move of its parent line stays empty.
fn check_variations<'a>(
    main_game: &Game,
    main_plies: &[usize],
    variations: &[ParsedVariation<'a>],
    play: impl Fn(&mut Game, &ParsedMove) -> Result<()>,
    errors: &mut Vec<ReadError<'a>>,
) -> Vec<CheckedVariation> {
    if variations.is_empty() {
        return Vec::new();
    }
    let mut children_of_line = vec![Vec::new(); variations.len() + 1];
    for (index, variation) in variations.iter().enumerate() {
        children_of_line[variation.parent_line].push(index);
    }
    // The variations that branch from a line, each as its starting ply and its index, with the latest one last.
    let forks = |line: usize, first_ply: usize, plies: &[usize]| {
        let fork = |&index: &usize| Some((first_ply + plies.get(variations[index].after)?, index));
        let mut forks: Vec<(usize, usize)> = children_of_line[line].iter().filter_map(fork).collect();
        forks.sort_unstable();
        forks
    };
    // The latest fork is replayed first. One game then serves all lines, since each fork is reached by undoing moves.
    let mut game = main_game.clone();
    let mut checked = vec![CheckedVariation::default(); variations.len()];
    let mut stack = forks(MAIN_LINE, 0, main_plies);
    while let Some((first_ply, index)) = stack.pop() {
        while game.history().len() > first_ply {
            game.pop();
        }
        let mut plies = vec![0];
        for parsed_move in &variations[index].moves {
            if let Err(error) = play(&mut game, parsed_move) {
                errors.push(ReadError { error, at: parsed_move.at, move_number: Some(game.history().len() + 1) });
                break;
            }
            plies.push(game.history().len() - first_ply);
        }
        stack.extend(forks(index + 1, first_ply, &plies));
        let moves = game.history()[first_ply..].iter().map(|played| played.mv).collect();
        checked[index] = CheckedVariation { moves, plies };
    }
    checked
}
