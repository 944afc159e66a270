//! The 6×6 book: for either side, a move that keeps the game's value against every defence,
//! down to where the engine solves the rest in a moment.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};

use crate::engine::book::{self, Book, Entry};
use crate::engine::{Game, Variant};
use crate::games::othello::Othello;
use crate::rules::{GamePath, Move, MoveSet, Notation, Rules, Side};
use crate::search::{
    Confidence, SearchControl, SearchRequest, SearchTables, Solvable, SolveTask, ThreadPool, UNIT, Value,
    iterative_deepening,
};

type Position = Othello<6>;
const VARIANT: &str = "othello6";

/// The book covers every position with at least this many empty squares.
const LAST_EMPTIES: u8 = 20;

/// Of the moves that keep the value, the book takes the one that a search this deep likes best.
const PREFERENCE_DEPTH: u8 = 7;

pub struct Prover {
    tables: SearchTables,
    crew: ThreadPool,
    /// The value of the start for Black.
    value: Value,
}

fn empties(position: Position) -> u8 {
    position.endgame().map_or(0, |horizon| horizon.plies_left)
}

fn game_at(position: Position) -> Result<Game> {
    Game::from_position(Variant::named(VARIANT)?, &position.position_text())
}

/// Follows `side`'s choices and all of its opponent's moves, and asks `choose` for each choice
/// once. Gives the positions at which it stopped, with `side` to move or the game over.
fn walk(side: Side, mut choose: impl FnMut(Position) -> Result<Vec<Move>>) -> Result<Vec<Position>> {
    let (mut seen, mut stack, mut ends) = (HashSet::new(), vec![Position::start()], Vec::new());
    while let Some(position) = stack.pop() {
        let (moves, is_ours) = (position.moves(), position.mover() == side);
        if !seen.insert((position.canonical_key(), is_ours)) {
            continue;
        }
        match moves {
            _ if moves.is_empty() || is_ours && empties(position) < LAST_EMPTIES => ends.push(position),
            _ if !is_ours || moves == MoveSet::PASS => stack.extend(moves.map(|mv| position.play(mv))),
            _ => stack.extend(choose(position)?.into_iter().map(|mv| position.play(mv))),
        }
    }
    Ok(ends)
}

impl Prover {
    pub fn new(value: i32, threads: usize, mebibytes: usize) -> Result<Self> {
        Ok(Self { tables: SearchTables::new(mebibytes)?, crew: ThreadPool::new(threads), value: value * UNIT })
    }

    pub fn build(&self) -> Result<Vec<u8>> {
        let mut entries = BTreeMap::new();
        for side in Side::BOTH {
            walk(side, |position| {
                let (mv, value) = self.keeping_move(position)?;
                let leaf = book::leaf_for(&game_at(position)?, mv);
                // White comes last and is due more, so where both sides meet a position its move serves both.
                entries
                    .insert(position.canonical_key(), Entry { value, leaf_value: value, leaf, depth: Entry::PERFECT });
                Ok(vec![mv])
            })?;
        }
        Ok(book::encode(VARIANT, entries.into_iter()))
    }

    /// Checks the built-in book: it has no gap, and wherever it ends the value is still there.
    pub fn verify(&self) -> Result<String> {
        let book = Book::checked((Variant::named(VARIANT)?.book)())?;
        let report = |side: Side| {
            let mut choices = 0;
            let ends = walk(side, |position| {
                let moves: Vec<Move> = book.recommended(&game_at(position)?).iter().map(|choice| choice.mv).collect();
                ensure!(!moves.is_empty(), "the book lacks {}", position.position_text());
                choices += 1;
                Ok(moves)
            })?;
            for &end in &ends {
                let margin = if end.mover() == side { end.margin() } else { -end.margin() };
                let holds = if end.moves().is_empty() {
                    margin * UNIT >= self.due_to(side)
                } else {
                    self.keeping_move(end).is_ok()
                };
                ensure!(holds, "the book leads to {}, where the value is lost", end.position_text());
            }
            let (name, due) = (Position::SIDES[side.index()], self.due_to(side) / UNIT);
            Ok(format!(
                "{name} gets at least {due:+}: {choices} book positions, and {} solved where it ends",
                ends.len()
            ))
        };
        Ok(format!("{}\n{}", report(Side::First)?, report(Side::Second)?))
    }

    fn due_to(&self, side: Side) -> Value {
        if side == Side::First { self.value } else { -self.value }
    }

    /// The best-looking move that is proven to get the mover its due, and a guess at its value.
    fn keeping_move(&self, position: Position) -> Result<(Move, Value)> {
        let (due, control) = (self.due_to(position.mover()), &SearchControl::default());
        let (moves, depth) =
            (position.moves().collect(), PREFERENCE_DEPTH.min(empties(position).saturating_sub(15).max(1)));
        let request =
            SearchRequest { moves, multi_pv: Move::COUNT, depth, solver_max_plies: 0, threads: 1, selective: true };
        let mut lines = iterative_deepening(&GamePath::new(position), &request, &self.tables, control, &mut |_| {});

        let passes = position.endgame().map_or(&[][..], |horizon| horizon.passes);
        let mut keeper = None;
        for &confidence in passes.iter().chain(&[Confidence::EXACT]) {
            let (crew, tables) = (&self.crew, &self.tables);
            let task = SolveTask { alpha: due - 1, beta: due, guess: due, confidence, pool: crew, tables, control };
            let keeps = |mv| position.solve(mv, &task).is_ok_and(|(value, _)| value >= due);
            keeper = lines.iter().position(|line| keeps(line.first_move()));
            lines[..=keeper.unwrap_or(0)].rotate_right(1);
        }
        keeper.with_context(|| format!("no move keeps {:+} in {}", due / UNIT, position.position_text()))?;
        Ok((lines[0].first_move(), lines[0].value.max(due)))
    }
}
