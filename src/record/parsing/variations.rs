//! From the lines of a file, with their annotations, to a record's tree.

use anyhow::Result;

use super::error::Slip;
use crate::engine::Game;
use crate::record::model::{Decision, NodeId, Notes, Record, Tag, Thought};
use crate::record::notation::moves::Written;
use crate::rules::Move;

/// The number of the main line. The variations count from 1.
pub const MAIN: usize = 0;

/// A variation as its file has it. It counts its own written moves, among which passes may be missing.
#[derive(Default)]
pub struct Branch<'a> {
    /// The line that it leaves, which is an earlier one, after so many of that line's moves.
    pub line: usize,
    pub after: usize,
    pub moves: Vec<Written<'a>>,
}

pub enum Note {
    Comment(String),
    Tag(Tag),
    Thought(Thought),
    Decision(Box<Decision>),
}

/// A note that stands after so many of the written moves of a line.
pub struct Annotation {
    pub line: usize,
    pub after: usize,
    pub note: Note,
}

/// A variation that has been replayed.
#[derive(Clone, Default)]
struct Replayed {
    moves: Vec<Move>,
    /// How many of them had been played before the first written move, and after each.
    lengths: Vec<usize>,
}

/// Gives a record of one line its variations and notes. A variation is kept up to its first bad move, and those moves
/// are returned.
///
/// `lengths` has the game's length before the first written move of the main line, and after each.
pub fn graft<'a>(
    record: &mut Record,
    lengths: Vec<usize>,
    branches: &[Branch<'a>],
    annotations: Vec<Annotation>,
    play: impl Fn(&mut Game, &Written) -> Result<()>,
) -> Vec<Slip<'a>> {
    let mut slips = Vec::new();
    let variations = replay(&record.game, &lengths, branches, play, &mut slips);
    // For each line, the node that each number of written moves leads to. On the main line, that is the ply.
    let mut places: Vec<Vec<NodeId>> = vec![lengths];
    for (branch, Replayed { moves, lengths }) in branches.iter().zip(variations) {
        let mut nodes = Vec::from_iter(places[branch.line].get(branch.after).copied());
        for mv in moves {
            nodes.push(record.tree.add(nodes[nodes.len() - 1], mv));
        }
        places.push(lengths.into_iter().map(|length| nodes[length]).collect());
    }
    for Annotation { line, after, note } in annotations {
        // Words before a variation's first move are about that move.
        let after = if line == MAIN { after.min(places[MAIN].len() - 1) } else { after.max(1) };
        let fork = || places[line].first().filter(|_| branches[line - 1].moves.is_empty());
        if let Some(&node) = places[line].get(after).or_else(fork) {
            annotate(record, node, note);
        }
    }
    record.tree.keep_all();
    slips
}

fn annotate(record: &mut Record, node: NodeId, note: Note) {
    // The main line has the game's own result, and a game that is over needs no decision.
    if matches!(note, Note::Decision(_)) && (node == record.end || record.game_at(node).is_over()) {
        return;
    }
    let Notes { tags, thought, decision, .. } = record.tree.notes_mut(node);
    match note {
        Note::Tag(tag) => tags.push(tag),
        Note::Thought(more) => thought.fill_from(more),
        Note::Decision(stated) => *decision = Some(stated),
        Note::Comment(text) => record.tree.notes_mut(node).add_comment(&text),
    }
}

/// A variation that leaves its line after a bad move stays empty.
fn replay<'a>(
    main: &Game,
    main_lengths: &[usize],
    branches: &[Branch<'a>],
    play: impl Fn(&mut Game, &Written) -> Result<()>,
    slips: &mut Vec<Slip<'a>>,
) -> Vec<Replayed> {
    if branches.is_empty() {
        return Vec::new();
    }
    let mut leaving = vec![Vec::new(); branches.len() + 1];
    branches.iter().enumerate().for_each(|(index, branch)| leaving[branch.line].push(index));
    // With the latest fork first, one game serves all lines and only ever has to go back.
    let forks = |line: usize, first_ply: usize, lengths: &[usize]| {
        let fork = |&index: &usize| Some((first_ply + lengths.get(branches[index].after)?, index));
        let mut forks: Vec<(usize, usize)> = leaving[line].iter().filter_map(fork).collect();
        forks.sort_unstable();
        forks
    };
    let (mut game, mut variations) = (main.clone(), vec![Replayed::default(); branches.len()]);
    let mut waiting = forks(MAIN, 0, main_lengths);
    while let Some((ply, index)) = waiting.pop() {
        (ply..game.history().len()).for_each(|_| game.pop());
        let mut lengths = vec![0];
        for written in &branches[index].moves {
            if let Err(error) = play(&mut game, written) {
                slips.push(Slip { error, at: written.at, move_number: Some(game.history().len() + 1) });
                break;
            }
            lengths.push(game.history().len() - ply);
        }
        waiting.extend(forks(index + 1, ply, &lengths));
        variations[index] = Replayed { moves: game.history()[ply..].iter().map(|turn| turn.mv).collect(), lengths };
    }
    variations
}
