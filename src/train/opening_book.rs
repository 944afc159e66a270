//! An opening book: deep searches of the positions that good play is likeliest to reach.
//!
//! This is drop-out expansion. A line costs what its moves lose against the best ones, plus a
//! little for each ply, and the cheapest line that is not in the book yet is added next.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use crate::engine::book;
use crate::game::{Move, Path};
use crate::search::{Control, MAX_DEPTH, Request, Searchable, Tablebase, Tables, Value, think};

/// The best few moves of a position get a value; the others are too bad to prepare for.
const LINES: usize = 3;

#[derive(clap::Args, Clone, Copy)]
pub struct Settings {
    /// The positions to search; the 6x6 book takes what it needs
    #[arg(long, default_value_t = 300)]
    positions: usize,
    /// The nodes for each
    #[arg(long, default_value_t = 3_000_000)]
    nodes: u64,
    /// What a ply adds to a line's cost, in hundredths; less gives a narrower, deeper book
    #[arg(long, default_value_t = 70)]
    ply_cost: Value,
    /// Moves this near to the best are all played, which gives the variety
    #[arg(long, default_value_t = 60)]
    tolerance: Value,
}

type Nodes<G> = HashMap<u64, (G, Vec<(Move, Value)>)>;

pub fn build<G: Searchable>(settings: Settings, tablebase: Tablebase, threads: usize) -> Result<Vec<u8>> {
    let (mut tables, mut nodes) = (Tables::new(512)?, Nodes::<G>::new());
    tables.tablebase = tablebase;
    let mut frontier = BTreeMap::from([((0, 0), G::start())]);
    while nodes.len() < settings.positions
        && let Some(((cost, _), position)) = frontier.pop_first()
    {
        if nodes.contains_key(&position.symmetric_key()) || position.moves().is_empty() {
            continue;
        }
        tables.age();
        let request = Request {
            moves: position.moves().collect(),
            lines: LINES,
            depth: MAX_DEPTH,
            solving_reach: 0,
            threads,
            selective: true,
        };
        let control = Control::default();
        control.limit_nodes(settings.nodes);
        let lines = think(&Path::new(position), &request, &tables, &control, &mut |_| {});
        for line in &lines {
            let next = position.play(line.first());
            frontier.insert((cost + settings.ply_cost + lines[0].margin() - line.margin(), next.symmetric_key()), next);
        }
        nodes.insert(
            position.symmetric_key(),
            (position, lines.iter().map(|line| (line.first(), line.margin())).collect()),
        );
        log::info!("{} of {} positions", nodes.len(), settings.positions);
    }
    let recommended = |position: G| {
        let moves = backed_up(&nodes, position);
        let best = moves.iter().map(|&(_, value)| value).max().unwrap_or_default();
        moves
            .into_iter()
            .filter(move |&(_, value)| value + settings.tolerance >= best)
            .map(move |(mv, value)| (position, mv, value))
    };
    Ok(book::encode(nodes.values().flat_map(|&(position, _)| recommended(position))))
}

/// A position's moves, valued by minimax over the book wherever it goes on.
fn backed_up<G: Searchable>(nodes: &Nodes<G>, position: G) -> Vec<(Move, Value)> {
    let Some((position, moves)) = nodes.get(&position.symmetric_key()) else { return Vec::new() };
    let deeper = |mv: Move| backed_up(nodes, position.play(mv)).into_iter().map(|(_, reply)| -reply).min();
    moves.iter().map(|&(mv, searched)| (mv, deeper(mv).unwrap_or(searched))).collect()
}
