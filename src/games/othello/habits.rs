//! The habits of Othello's tournament players: a small network that scores a move by how likely they are to play it.
//!
//! It is fitted to WTHOR, the French Othello Federation's database. It sees what a person sees of a move, such as the
//! discs around it and how near it is to the last one. It also sees what searches of one to four plies make of it.

use anyhow::Result;

use super::Othello;
use super::board::{Board, Square, squares, symmetric_images, transform_square, with_neighbours};
use super::kernel::Kernel;
use super::stability::opponent_stable_discs;
use crate::eval::{Features, UNIT, Value, Weights, embedded};
use crate::rules::{GamePath, Move};
use crate::search::{PvLine, SearchControl, SearchRequest, SearchTables, iterative_deepening};
use crate::support::data;
use crate::support::simd::{Baseline, with_simd};

/// The deepest search that the network sees, in plies.
const HORIZON: usize = 4;

/// The size that the tables are cut to for these searches.
const MAX_NODES: u64 = 1_000;

const ACTIVE_FEATURES: usize = 24;

static WEIGHTS: Weights = embedded!("othello.habits", MoveInput);

/// The logit of each legal move, in the order of the moves.
pub fn logits(path: &GamePath<Othello<8>>, tables: &mut SearchTables) -> Result<Vec<f32>> {
    // On the web the weights are not built in, and fetching them may fail.
    data::fetch_for(|| WEIGHTS.evaluate(Baseline, &MoveInput { features: [0; _], head: 0 }))?;
    let logit = |input: &MoveInput| to_logit(with_simd!(|kernel| WEIGHTS.evaluate(kernel, input)) as f32);
    Ok(MoveInput::for_each_move(path, &shallow_values(path, tables)).iter().map(logit).collect())
}

/// An output of four discs makes a move e times as likely as an output of 0.
pub fn to_logit(output: f32) -> f32 {
    output / (4 * UNIT) as f32
}

/// For each legal move, its values at each depth from 1 to [`HORIZON`].
pub fn shallow_values(path: &GamePath<Othello<8>>, tables: &mut SearchTables) -> Vec<[Value; HORIZON]> {
    let mut values = vec![[0; HORIZON]; path.legal().len()];
    let index_of = |line: &PvLine| path.legal().take_while(|&mv| mv != line.first_move()).count();
    let (moves, depth) = (path.legal().collect(), HORIZON as u8);
    let request =
        SearchRequest { moves, multi_pv: Move::COUNT, depth, solver_max_plies: 0, threads: 1, selective: true };
    tables.clear_for(MAX_NODES);
    iterative_deepening(path, &request, tables, &SearchControl::default(), &mut |lines| {
        for line in lines {
            // The later depths are filled too, since a search that has seen the end of the game goes no deeper.
            values[index_of(line)][usize::from(line.depth) - 1..].fill(line.value);
        }
    });
    values
}

/// One move, as the network's input.
#[derive(Clone, Copy)]
pub struct MoveInput {
    pub features: [u16; ACTIVE_FEATURES],
    head: u8,
}

impl Features for MoveInput {
    const FEATURES: usize = 4_077;
    const HEADS: usize = 6;
    const WIDTH: usize = 64;

    fn head(&self) -> usize {
        self.head.into()
    }

    #[inline(always)]
    fn for_each_feature(&self, _region: usize, visit: impl FnMut(usize)) {
        self.features.into_iter().map(usize::from).for_each(visit);
    }
}

/// A feature's value, and how many values there are of its kind.
type Digit = (usize, usize);

impl MoveInput {
    /// The mover must have a square to play. `values` come from [`shallow_values`].
    pub fn for_each_move(path: &GamePath<Othello<8>>, values: &[[Value; HORIZON]]) -> Vec<Self> {
        let board_before = |plies: usize| Some(path.positions()[path.plies().checked_sub(plies)?].board);
        let (board, earlier) = (path.current().board, [board_before(1), board_before(2)]);
        let input = |(index, mv): (usize, Move)| {
            let view = View::new(board, earlier, mv.0);
            let kinds = [&view.place()[..], &view.consequences(), &view.context(), &search_features(values, index)];
            let (mut features, mut offset) = ([0; ACTIVE_FEATURES], 0);
            for (feature, (value, size)) in features.iter_mut().zip(kinds.concat()) {
                *feature = (offset + value) as u16;
                offset += size;
            }
            debug_assert_eq!(offset, Self::FEATURES);
            Self { features, head: view.stage().0 as u8 }
        };
        path.legal().enumerate().map(input).collect()
    }
}

/// A move and its board, mirrored so that the move is in the triangle from a1 to d1 and d4.
struct View {
    square: Square,
    board: Board<8>,
    after: Board<8>,
    flips: u64,
    /// The boards before the opponent's last move and before the mover's, if the game has them.
    earlier: [Option<Board<8>>; 2],
}

impl View {
    fn new(board: Board<8>, earlier: [Option<Board<8>>; 2], square: Square) -> Self {
        let mirror = |board: Board<8>, symmetry: usize| Board {
            own: symmetric_images(board.own)[symmetry],
            other: symmetric_images(board.other)[symmetry],
        };
        let key = |&symmetry: &usize| (transform_square(square, symmetry), mirror(board, symmetry).exact_key());
        let symmetry = (0..8).min_by_key(key).unwrap_or(0);
        let (square, board) = (transform_square(square, symmetry), mirror(board, symmetry));
        let flips = Baseline.flips(board.own, board.other, square);
        let earlier = earlier.map(|board| Some(mirror(board?, symmetry)));
        Self { square, board, after: board.place(square, flips), flips, earlier }
    }

    fn stage(&self) -> Digit {
        capped(self.board.empties().count_ones() as i32 / 10, MoveInput::HEADS)
    }

    /// Which of the ten squares of the triangle the move is on.
    fn square_class(&self) -> Digit {
        let (row, column) = Board::<8>::row_and_column(self.square);
        ([0, 3, 5, 6][row] + column, 10)
    }

    /// Whether the move is on the edge, beside it, or further in.
    fn ring(&self) -> Digit {
        capped(i32::from(self.square / 8), 3)
    }

    /// One bit for each of the move's neighbours that is in `set`.
    fn neighbours_in(&self, set: u64) -> Digit {
        let around = with_neighbours(1 << self.square) & set;
        let [above, beside, below, ..] = (around << 9 >> self.square).to_le_bytes().map(usize::from);
        (above | (beside & 1) << 3 | (beside & 4) << 2 | below << 5, 256)
    }

    /// The discs on some squares, in base 3.
    fn pattern(&self, set: u64) -> Digit {
        let disc =
            |square| ((self.board.own >> square & 1) as usize + 2 * (self.board.other >> square & 1) as usize, 3);
        combined(squares(set).map(disc))
    }

    /// Where the move is, and what is around it.
    fn place(&self) -> [Digit; 5] {
        const A1_TO_F1: u64 = 0x3F;
        const CORNER_AND_EDGES: u64 = 0x01_0107;
        const B2_G1_H1: u64 = 0x02C0;
        let (class, _) = self.square_class();
        let nearby = if class < 4 { A1_TO_F1 ^ 1 << self.square } else { CORNER_AND_EDGES };
        [
            combined([self.square_class(), capped(self.board.empties().count_ones() as i32 / 4, 16)]),
            combined([self.ring(), self.neighbours_in(self.board.empties())]),
            self.neighbours_in(self.flips),
            combined([capped(class as i32, 6), self.pattern(nearby)]),
            combined([capped(class as i32, 6), self.pattern(B2_G1_H1)]),
        ]
    }

    /// What the move does to the discs and to each side's moves.
    fn consequences(&self) -> [Digit; 9] {
        let Self { board, after, flips, .. } = *self;
        let [own_before, other_before, own, other] =
            [board, board.pass(), after.pass(), after].map(|board| board.moves(Baseline));
        let corners = Board::<8>::CORNERS;
        let safe = !with_neighbours(corners & after.empties()) | corners;
        let frontier = with_neighbours(after.empties());
        let region = region_of(self.square, board.empties());
        let new_stable_discs = opponent_stable_discs(Baseline, after) & !opponent_stable_discs(Baseline, board.pass());
        let most_flipped_back =
            squares(other).map(|reply| Baseline.flips(after.own, after.other, reply).count_ones()).max();
        [
            combined([count(flips, 16), self.stage()]),
            combined([count(flips & frontier, 8), count(flips & !frontier, 6)]),
            combined([count(other, 16), count(other & !other_before, 6)]),
            combined([count(own & !own_before, 5), count(own_before & !own, 6), count(other_before & !other, 5)]),
            combined([count(other & safe, 10), count(own & safe, 10)]),
            combined([own_before, own, other_before, other & !other_before].map(|moves| count(moves & corners, 2))),
            combined([count(region, 12), count(other & region, 2), count(own & region, 2), parity(board.empties())]),
            combined([count(new_stable_discs, 12), self.ring()]),
            capped(flips.count_ones() as i32 - most_flipped_back.unwrap_or(0) as i32 + 12, 24),
        ]
    }

    /// How the move relates to the last two.
    fn context(&self) -> [Digit; 3] {
        let [before_last, before_own] = self.earlier;
        let placed =
            |before: Option<Board<8>>, after: Option<Board<8>>| squares(before?.empties() ^ after?.empties()).next();
        let (last, own_last) = (placed(before_last, Some(self.board)), placed(before_own, before_last));
        let offset = |from: Square| {
            [i32::from(from / 8) - i32::from(self.square / 8), i32::from(from % 8) - i32::from(self.square % 8)]
        };
        let distance =
            |from: Option<Square>| capped(from.map(offset).map_or(0, |[down, across]| down.abs().max(across.abs())), 8);
        let flipped_by_last = before_last.map_or(0, |before| before.other & self.board.other);
        let was_legal = before_own.map_or(0, |before| before.moves(Baseline));
        [
            combined(last.map_or([0, 0], offset).map(|steps| capped(steps + 3, 11))),
            combined([distance(last), distance(own_last)]),
            combined([
                count(self.flips & last.map_or(0, |last| 1 << last), 2),
                count(self.flips & flipped_by_last, 4),
                count(was_legal & 1 << self.square, 2),
                count(self.board.pass().moves(Baseline) & 1 << self.square, 2),
            ]),
        ]
    }
}

/// How the move with this `index` compares with the best of the others at each depth, and how the game stands.
fn search_features(values: &[[Value; HORIZON]], index: usize) -> [Digit; HORIZON + 3] {
    let best_other = |depth: usize| {
        let others = values.iter().enumerate().filter(|&(other, _)| other != index);
        others.map(|(_, value)| value[depth]).max().unwrap_or(0)
    };
    let leads: [Value; HORIZON] = std::array::from_fn(|depth| values[index][depth] - best_other(depth));
    let best = values[index][HORIZON - 1].max(best_other(HORIZON - 1));
    let rank =
        |depth: usize| capped(values.iter().filter(|value| value[depth] > values[index][depth]).count() as i32, 6);
    let [first, second, third, fourth] = leads.map(|lead| bucket(lead, 4.0, 36));
    [
        first,
        second,
        third,
        fourth,
        combined([bucket(leads[0], 1.2, 12), bucket(leads[HORIZON - 1], 1.2, 12)]),
        combined([rank(0), rank(HORIZON - 1)]),
        combined([bucket(best, 1.0, 14), capped(values.len() as i32 / 3, 5)]),
    ]
}

/// The empty squares that are connected to `square`.
fn region_of(square: Square, empties: u64) -> u64 {
    let grow = |&region: &u64| Some(with_neighbours(region) & empties).filter(|&grown| grown != region);
    std::iter::successors(Some(1 << square), grow).last().unwrap_or(0)
}

/// A value's bucket. The buckets grow wider away from zero, with `steps` of them for the first disc.
fn bucket(value: Value, steps: f32, size: usize) -> Digit {
    let root = (value.abs() as f32 / UNIT as f32).sqrt().copysign(value as f32);
    capped((root * steps).floor() as i32 + size as i32 / 2, size)
}

fn capped(number: i32, size: usize) -> Digit {
    (number.clamp(0, size as i32 - 1) as usize, size)
}

fn count(set: u64, size: usize) -> Digit {
    capped(set.count_ones() as i32, size)
}

fn parity(set: u64) -> Digit {
    (set.count_ones() as usize % 2, 2)
}

/// One feature for each combination of the digits.
fn combined(digits: impl IntoIterator<Item = Digit>) -> Digit {
    digits.into_iter().fold((0, 1), |(value, size), (digit, base)| (value * base + digit, size * base))
}
