//! A record together with its current node, seats and clocks, which a GUI stores while no engine is running.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::formats::jsonl::{GameRecord, parse_versioned};
use super::model::{NodeId, ROOT, Record};
use crate::engine::{Clocks, FULL_STRENGTH, MAX_RATING, Strength, TimeControl};
use crate::rules::Side;
use crate::support::text::quote;

const FORMAT: u32 = 1;

/// More than any clock needs, and little enough to add and multiply safely.
const MAX_SECONDS: f64 = 1e10;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    format: u32,
    game: GameRecord,
    /// The moves of the current line. The first `ply` of them lead to the current node.
    line: Vec<String>,
    ply: usize,
    #[serde(default)]
    levels: [Option<u64>; 2],
    /// A seat that has a rating goes by that, and not by its level.
    #[serde(default)]
    ratings: [Option<u64>; 2],
    clocks: Option<StoredClocks>,
    /// If a finished game has been resumed in a variation, the moves to where play has got to.
    replay: Option<Vec<String>>,
    /// Whether a take-back withdraws the game's result.
    #[serde(default)]
    retractable: bool,
}

/// In seconds.
#[derive(Serialize, Deserialize)]
struct StoredClocks {
    main: f64,
    increment: f64,
    left: [f64; 2],
    /// How long the mover has thought so far.
    #[serde(default)]
    turn: f64,
}

fn duration(seconds: f64) -> Result<Duration> {
    ensure!((0.0..MAX_SECONDS).contains(&seconds), "a clock is out of range");
    Ok(Duration::from_secs_f64(seconds))
}

impl Record {
    pub fn snapshot(&self) -> Result<String> {
        let moves_to = |node| self.game_at(node).move_names();
        let snapshot = Snapshot {
            format: FORMAT,
            game: GameRecord::of_record(self, 0),
            line: moves_to(self.nodes_ahead().last().unwrap_or(self.current)),
            ply: self.ply(),
            levels: self.levels(),
            ratings: self.seats.map(|seat| if let Some(Strength::Rating(rating)) = seat { Some(rating) } else { None }),
            clocks: self.stored_clocks(),
            replay: self.resumed_at.map(moves_to),
            retractable: self.decision().is_some_and(|decision| decision.is_retractable),
        };
        Ok(serde_json::to_string(&snapshot)?)
    }

    fn stored_clocks(&self) -> Option<StoredClocks> {
        let [first, second] = self.clocks.both();
        let Some(TimeControl::Game { main, increment }) = self.clocks.control() else { return None };
        Some(StoredClocks {
            main: main.as_secs_f64(),
            increment: increment.as_secs_f64(),
            left: [first?, second?].map(|clock| clock.left().as_secs_f64()),
            turn: self.turn_time.as_secs_f64(),
        })
    }

    pub fn of_snapshot(text: &str) -> Result<Self> {
        let snapshot: Snapshot = parse_versioned(text.as_bytes(), FORMAT)?;
        let mut record = snapshot.game.into_record()?;
        ensure!(snapshot.levels.iter().flatten().all(|level| (1..=FULL_STRENGTH).contains(level)), "no such level");
        ensure!(snapshot.ratings.iter().flatten().all(|&rating| rating <= MAX_RATING), "no such rating");
        record.seats = [0, 1]
            .map(|side| snapshot.ratings[side].map(Strength::Rating).or(snapshot.levels[side].map(Strength::Level)));
        if let Some(decision) = &mut record.tree.notes_mut(record.main_end).decision {
            decision.is_retractable = snapshot.retractable;
        }
        if let Some(StoredClocks { main, increment, left, turn }) = snapshot.clocks {
            record.clocks = Clocks::new(TimeControl::Game { main: duration(main)?, increment: duration(increment)? });
            for side in Side::BOTH {
                record.clocks.set_left(side, duration(left[side.index()])?, 0);
            }
            record.turn_time = duration(turn)?;
        }
        let replay = snapshot.replay.map(|moves| record.node_after(&moves)).transpose()?;
        record.resumed_at = replay.filter(|_| record.is_finished());
        let last = record.node_after(&snapshot.line)?;
        // Walking the whole line marks it as last visited, so that `redo` follows it.
        record.go_to_node(ROOT);
        record.go_to_node(last);
        record.goto(snapshot.ply)?;
        Ok(record)
    }

    fn node_after(&self, moves: &[String]) -> Result<NodeId> {
        moves.iter().try_fold(ROOT, |node, name| {
            let child = self.tree.children(node).find(|&child| self.variant().move_name(self.tree.mv(child)) == *name);
            child.with_context(|| format!("the game has no move {} at ply {}", quote(name), self.tree.ply(node) + 1))
        })
    }
}
