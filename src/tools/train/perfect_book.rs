//! The perfect 6×6 book. For either side and against every defence, it has a move that keeps the value of the game.
//! It ends where the engine can solve the rest almost at once.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Context, Result, ensure};

use crate::engine::book::{self, Book, BookEntry};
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
const MIN_BOOK_EMPTIES: u8 = 20;

/// Among the moves that keep the value, the book takes the one that a search of this depth ranks highest.
const PREFERENCE_DEPTH: u8 = 7;

pub struct Prover {
    tables: SearchTables,
    pool: ThreadPool,
    /// The value of the start for Black.
    value: Value,
}

fn empties(position: Position) -> u8 {
    position.endgame().map_or(0, |endgame| endgame.plies_left)
}

fn game_at(position: Position) -> Result<Game> {
    Game::from_position(Variant::named(VARIANT)?, &position.position_text())
}

/// Walks the tree of `side`'s chosen moves and all of the opponent's moves, calling `choose` once for each
/// position. Returns the leaves, in which `side` is to move or the game is over.
fn walk(side: Side, mut choose: impl FnMut(Position) -> Result<Vec<Move>>) -> Result<Vec<Position>> {
    let mut seen = HashSet::new();
    let mut stack = vec![Position::start()];
    let mut leaves = Vec::new();
    while let Some(position) = stack.pop() {
        let (moves, is_ours) = (position.moves(), position.mover() == side);
        if !seen.insert((position.canonical_key(), is_ours)) {
            continue;
        }
        if moves.is_empty() || (is_ours && empties(position) < MIN_BOOK_EMPTIES) {
            leaves.push(position);
        } else if !is_ours || moves == MoveSet::PASS {
            stack.extend(moves.map(|mv| position.play(mv)));
        } else {
            stack.extend(choose(position)?.into_iter().map(|mv| position.play(mv)));
        }
    }
    Ok(leaves)
}

impl Prover {
    pub fn new(value: i32, threads: usize, mebibytes: usize) -> Result<Self> {
        Ok(Self { tables: SearchTables::new(mebibytes)?, pool: ThreadPool::new(threads), value: value * UNIT })
    }

    pub fn build(&self) -> Result<Vec<u8>> {
        let mut entries = BTreeMap::new();
        for side in Side::BOTH {
            walk(side, |position| {
                let (mv, value) = self.prove_move(position)?;
                let leaf = book::leaf_index(&game_at(position)?, mv);
                // White's walk comes second and has the higher target. So where both walks reach a position, the
                // later move is good enough for both.
                entries.insert(
                    position.canonical_key(),
                    BookEntry { value, leaf_value: value, leaf, depth: BookEntry::PERFECT },
                );
                Ok(vec![mv])
            })?;
        }
        Ok(book::encode(VARIANT, entries.into_iter()))
    }

    /// Checks that the built-in book has no gap, and that every leaf still has the value of the game.
    pub fn verify(&self) -> Result<String> {
        let book = Book::parse((Variant::named(VARIANT)?.book)())?;
        let report = |side: Side| {
            let mut choices = 0;
            let leaves = walk(side, |position| {
                let moves: Vec<Move> = book.recommended(&game_at(position)?).iter().map(|choice| choice.mv).collect();
                ensure!(!moves.is_empty(), "the book lacks {}", position.position_text());
                choices += 1;
                Ok(moves)
            })?;
            for &leaf in &leaves {
                let margin = if leaf.mover() == side { leaf.margin() } else { -leaf.margin() };
                let holds = if leaf.moves().is_empty() {
                    margin * UNIT >= self.value_for(side)
                } else {
                    self.prove_move(leaf).is_ok()
                };
                ensure!(holds, "the book leads to {}, where the value is lost", leaf.position_text());
            }
            let name = Position::SIDES[side.index()];
            let target = self.value_for(side) / UNIT;
            Ok(format!(
                "{name} gets at least {target:+}: {choices} book positions, and {} solved where it ends",
                leaves.len()
            ))
        };
        Ok(format!("{}\n{}", report(Side::First)?, report(Side::Second)?))
    }

    /// The value of the game for `side`.
    fn value_for(&self, side: Side) -> Value {
        if side == Side::First { self.value } else { -self.value }
    }

    /// Returns the highest-ranked move that is proven to reach the mover's target, and an estimate of its value.
    fn prove_move(&self, position: Position) -> Result<(Move, Value)> {
        let target = self.value_for(position.mover());
        let control = &SearchControl::default();
        let moves = position.moves().collect();
        let depth = PREFERENCE_DEPTH.min(empties(position).saturating_sub(15).max(1));
        let request =
            SearchRequest { moves, multi_pv: Move::COUNT, depth, solver_max_plies: 0, threads: 1, selective: true };
        let mut lines = iterative_deepening(&GamePath::new(position), &request, &self.tables, control, &mut |_| {});

        let passes = position.endgame().map_or(&[][..], |endgame| endgame.passes);
        let mut proven_index = None;
        // Each selective pass brings its successful move to the front, so the exact pass usually needs to solve
        // only one.
        for &confidence in passes.iter().chain(&[Confidence::EXACT]) {
            let (pool, tables) = (&self.pool, &self.tables);
            let task = SolveTask { alpha: target - 1, beta: target, guess: target, confidence, pool, tables, control };
            let reaches_target = |mv| position.solve(mv, &task).is_ok_and(|(value, _)| value >= target);
            proven_index = lines.iter().position(|line| reaches_target(line.first_move()));
            lines[..=proven_index.unwrap_or(0)].rotate_right(1);
        }
        proven_index.with_context(|| format!("no move keeps {:+} in {}", target / UNIT, position.position_text()))?;
        Ok((lines[0].first_move(), lines[0].value.max(target)))
    }
}
