//! The reasons of Oware and Kalah: captures, extra turns, and rows that run out of seeds.

use super::comparison::{Comparison, Finding, Kind, Line, later};
use crate::engine::Game;
use crate::rules::{Move, Side};
use crate::support::text::{join_with_and, pluralise};

const PITS: usize = 6;

/// A large capture is prepared long before it falls, so this many turns of each side are looked at.
const TURNS: usize = 10;
/// The smallest capture. A smaller difference in seeds explains nothing.
const MIN_SEEDS: usize = 2;
/// A row with no more seeds than this is about to run out of moves.
const STARVED: usize = 4;

/// The difference that shows soonest, and a second one if it follows within a turn.
pub fn findings(lines: &Comparison) -> Vec<Finding> {
    let sides = [lines.opponent(), lines.mover];
    let soonest = |find: fn(&Comparison, Side) -> Option<(usize, Finding)>| {
        sides.into_iter().filter_map(|side| find(lines, side)).min_by_key(|(turn, found)| (*turn, found.line.len()))
    };
    let mut found: Vec<_> = [capture, extra_turn, starvation].into_iter().filter_map(soonest).collect();
    found.sort_by_key(|&(turn, _)| turn);
    let last_turn = found.first().map_or(0, |&(turn, _)| turn + 1);
    found.into_iter().filter(|&(turn, _)| turn <= last_turn).map(|(_, found)| found).take(2).collect()
}

/// All the moves that a side makes before the other's turn.
struct Turn {
    /// The number of plies up to its end.
    end: usize,
    /// The moves that earned another.
    extra: Vec<Move>,
    /// The pits that it captured in the opponent's row.
    pits: Vec<Move>,
    seeds: usize,
}

fn row(game: &Game, side: Side) -> Vec<usize> {
    game.observation(side).into_iter().take(PITS).map(usize::from).collect()
}

fn seeds_in_row(game: &Game, side: Side) -> usize {
    row(game, side).into_iter().sum()
}

fn seeds_in(game: &Game, pit: Move) -> usize {
    row(game, Side::BOTH[pit.index() / PITS])[pit.index() % PITS]
}

fn stored(game: &Game, side: Side) -> usize {
    game.score()[side.index()].into()
}

/// The first few turns of a side in a line.
fn turns(line: &Line, side: Side) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    for (ply, mv) in line.moves_of(side, usize::MAX) {
        let (before, after) = (line.after(ply), line.after(ply + 1));
        let mut turn = turns.pop_if(|turn| turn.end == ply).unwrap_or(Turn {
            end: ply,
            extra: Vec::new(),
            pits: Vec::new(),
            seeds: 0,
        });
        let effects = after.effects();
        let places = |name| effects.iter().filter(move |effect| effect.name == name).flat_map(|effect| &effect.places);
        // The score will not do for this, since it also grows by Kalah's sowing and by the sweep at the end.
        for &pit in places("captured") {
            let left = if pit == mv { 0 } else { seeds_in(before, pit) };
            turn.seeds += left + places("sown").filter(|&&sown| sown == pit).count();
            turn.pits.extend((pit.index() / PITS != side.index()).then_some(pit));
        }
        turn.extra.extend((after.mover() == side && !after.is_over()).then_some(mv));
        turn.end = ply + 1;
        turns.push(turn);
    }
    turns.truncate(TURNS);
    turns
}

/// Some pits in order and without repeats, and as words such as `pits B and C`.
fn named(lines: &Comparison, mut pits: Vec<Move>) -> (Vec<Move>, String) {
    pits.sort();
    pits.dedup();
    let names = join_with_and(&lines.variant.move_names(pits.iter().copied()));
    let words = format!("pit{} {names}", if pits.len() == 1 { "" } else { "s" });
    (pits, words)
}

/// A capture that puts `side` ahead of the other line, and that is not made up for where the lines end.
fn capture(lines: &Comparison, side: Side) -> Option<(usize, Finding)> {
    if lines.gain(|line, side| stored(line.after(lines.end), side)) < MIN_SEEDS as i32 {
        return None;
    }
    let [line, other_line] = lines.preferred_by(side);
    let captured = |line: &Line, side, count| turns(line, side).iter().take(count).map(|turn| turn.seeds).sum();
    let (number, turn) = turns(line, side).into_iter().enumerate().find(|(number, turn)| {
        // The other line gets a turn more, lest a capture that is only put off should count.
        let (here, there): (usize, usize) = (captured(line, side, number + 1), captured(other_line, side, number + 2));
        let gain = lines.gain(|line, side| captured(line, side, number + 1));
        // Small captures come and go in any long line, so a later one must be larger.
        let enough = MIN_SEEDS + number / 2;
        !turn.pits.is_empty() && turn.end <= lines.end && here >= there + enough && gain >= enough as i32
    })?;

    let (places, pits) = named(lines, turn.pits);
    let (seeds, name, when) = (pluralise(turn.seeds, "seed"), lines.side_name(side), later(number));
    let [worse, better] = lines.move_names();
    let is_untouched = |&pit: &Move| seeds_in(line.after(0), pit) == seeds_in(line.after(1), pit);
    let (kind, fault, merit) = if side == lines.mover {
        let fault = format!("misses the {seeds} that {better} captures in {pits}{when}");
        (Kind::Capture, fault, format!("captures {seeds} in {pits}{when}"))
    } else if number == 0 && places.iter().all(is_untouched) {
        let fault = format!("leaves {pits} open to a capture of {seeds}");
        (Kind::OpenPit, fault, format!("meets {name}'s threat to capture {seeds} in {pits}"))
    } else {
        let merit = format!("avoids the capture of {seeds} in {pits} that {worse} allows{when}");
        (Kind::Capture, format!("lets {name} capture {seeds} in {pits}{when}"), merit)
    };
    Some((number, Finding { kind, fault, merit, places, line: line.first(turn.end) }))
}

/// `side` moves more often in its first turn.
fn extra_turn(lines: &Comparison, side: Side) -> Option<(usize, Finding)> {
    let extra = |line: &Line, side| turns(line, side).into_iter().next().map_or(Vec::new(), |turn| turn.extra);
    let [line, other_line] = lines.preferred_by(side);
    let (turn, fewer) = (turns(line, side).into_iter().next()?, extra(other_line, side).len());
    // A line that stops within the turn does not tell how long that is.
    let is_known = |line: &Line| {
        let after = turns(line, side).first().map_or(line.after(usize::MAX), |turn| line.after(turn.end));
        after.is_over() || after.mover() != side && line.moves_of(side, usize::MAX).next().is_some()
    };
    let gain = lines.gain(|line, side| extra(line, side).len());
    if turn.extra.len() <= fewer || gain <= 0 || !is_known(line) || !is_known(other_line) {
        return None;
    }

    let mut found = lines.contrast(Kind::ExtraTurn, side, "extra turn", [turn.extra.len(), fewer], 0);
    let (places, pits) = named(lines, turn.extra.clone());
    if fewer == 0 {
        let (name, [worse, _]) = (lines.side_name(side), lines.move_names());
        let turns = if turn.extra.len() == 1 {
            "an extra turn".to_owned()
        } else {
            format!("{} extra turns", turn.extra.len())
        };
        (found.fault, found.merit) = if side == lines.mover {
            (format!("misses {turns} from {pits}"), format!("earns {turns}"))
        } else {
            (format!("gives {name} {turns} from {pits}"), format!("denies {name} {turns}, unlike {worse}"))
        };
    }
    Some((0, Finding { places, line: line.first(turn.end), ..found }))
}

/// `side` is about to move with hardly any seeds, and ends the line with fewer in its row and store together.
fn starvation(lines: &Comparison, side: Side) -> Option<(usize, Finding)> {
    let held = |game: &Game, side| stored(game, side) + seeds_in_row(game, side);
    if lines.gain(|line, side| held(line.after(lines.end), side)) < MIN_SEEDS as i32 {
        return None;
    }
    let [fed_line, starved_line] = lines.preferred_by(side);
    let mut pairs = turns(fed_line, side.opponent()).into_iter().zip(turns(starved_line, side.opponent())).enumerate();
    pairs.find_map(|(number, (fed, starved))| {
        let games = [fed_line.after(fed.end), starved_line.after(starved.end)];
        let counts @ [more, fewer] = games.map(|game| seeds_in_row(game, side));
        let is_to_move = games.iter().all(|game| !game.is_over() && game.mover() == side);
        (is_to_move && fewer <= STARVED && more >= 2 * fewer + 2).then(|| {
            let places = (0..PITS).map(|pit| (lines.variant.move_of_action)(pit, side)).collect();
            let line = lines.worse.first(if side == lines.mover { starved.end } else { fed.end });
            let words = lines.contrast(Kind::Starvation, side, "seed", counts, number);
            (number, Finding { places, line, ..words })
        })
    })
}
