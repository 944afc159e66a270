//! An Othello board of any size as a player sees it: corners, edges, regions, frontiers and stable discs.
//!
//! Only a few positions of a game are looked at, so plain sets serve in place of the search's bitboards.

use std::collections::BTreeSet;

use crate::engine::{Game, Variant};
use crate::rules::{Move, Side};

/// A row and a column.
pub type Square = (i32, i32);
pub type Squares = BTreeSet<Square>;

const AXES: [Square; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

pub fn are_neighbours(one: Square, other: Square) -> bool {
    (one.0 - other.0).abs().max((one.1 - other.1).abs()) == 1
}

/// Those of `squares` that lie beside one of `others`.
pub fn beside(squares: &Squares, others: &Squares) -> Squares {
    squares.iter().copied().filter(|&square| others.iter().any(|&other| are_neighbours(square, other))).collect()
}

/// The shape of the board.
#[derive(Clone, Copy)]
pub struct Grid {
    variant: &'static Variant,
    pub size: i32,
}

impl Grid {
    pub fn of(variant: &'static Variant) -> Self {
        Self { variant, size: variant.board_size.unwrap_or_default() as i32 }
    }

    /// A pass has no square.
    pub fn square(self, mv: Move) -> Option<Square> {
        let action = (self.variant.action)(mv) as i32;
        (mv != Move::PASS).then_some((action / self.size, action % self.size))
    }

    pub fn squares(self, moves: impl IntoIterator<Item = Move>) -> Squares {
        moves.into_iter().filter_map(|mv| self.square(mv)).collect()
    }

    fn move_to(self, (row, column): Square) -> Move {
        (self.variant.move_of_action)((row * self.size + column) as usize, Side::First)
    }

    pub fn moves<'a>(self, squares: impl IntoIterator<Item = &'a Square>) -> Vec<Move> {
        squares.into_iter().map(|&square| self.move_to(square)).collect()
    }

    pub fn name(self, square: Square) -> String {
        self.variant.move_name(self.move_to(square))
    }

    fn contains(self, (row, column): Square) -> bool {
        (0..self.size).contains(&row) && (0..self.size).contains(&column)
    }

    pub fn corners(self) -> Squares {
        let last = self.size - 1;
        [(0, 0), (0, last), (last, 0), (last, last)].into()
    }

    pub fn edges(self) -> impl Iterator<Item = Squares> {
        let row = move |row| (0..self.size).map(|column| (row, column)).collect();
        let column = move |column| (0..self.size).map(|row| (row, column)).collect();
        [0, self.size - 1].into_iter().flat_map(move |line| [row(line), column(line)])
    }

    /// The squares where the mover can play.
    pub fn legal(self, game: &Game) -> Squares {
        self.squares(game.legal())
    }

    /// The squares where `side` could play if it were its turn.
    pub fn open_to(self, game: &Game, side: Side) -> Squares {
        let board = self.board(game);
        let (own, other) = (board.discs(side), board.discs(side.opponent()));
        let encloses = |square: Square, step: Square| {
            let run = self.ray(square, step).take_while(|next| other.contains(next)).count();
            run > 0 && self.ray(square, step).nth(run).is_some_and(|end| own.contains(&end))
        };
        let is_open = |&square: &Square| AXES.into_iter().flat_map(both_ways).any(|step| encloses(square, step));
        board.empty.iter().copied().filter(is_open).collect()
    }

    /// The corner among `empty` squares that lies diagonally next to `square`, which is then an X-square.
    pub fn corner_behind(self, square: Square, empty: &Squares) -> Option<Square> {
        let is_diagonal = |corner: &Square| (corner.0 - square.0).abs() == 1 && (corner.1 - square.1).abs() == 1;
        self.corners().into_iter().find(|corner| is_diagonal(corner) && empty.contains(corner))
    }

    /// The mover's moves that neither open a corner to the opponent, nor take the X-square of an empty corner.
    pub fn safe_moves(self, game: &Game) -> Squares {
        let empty_corners = &self.corners() & &self.board(game).empty;
        let closed_corners = &empty_corners - &self.open_to(game, game.mover().opponent());
        let is_safe = |&square: &Square| {
            let mut game = game.clone();
            game.push(self.move_to(square));
            self.corner_behind(square, &empty_corners).is_none() && self.legal(&game).is_disjoint(&closed_corners)
        };
        self.legal(game).into_iter().filter(is_safe).collect()
    }

    /// The squares beyond `start` in one direction.
    fn ray(self, start: Square, step: Square) -> impl Iterator<Item = Square> {
        let squares = (1..).map(move |distance| (start.0 + distance * step.0, start.1 + distance * step.1));
        squares.take_while(move |&square| self.contains(square))
    }

    pub fn board(self, game: &Game) -> Board {
        let observation = game.observation(Side::First);
        let plane = |index: usize| {
            let cells = observation.iter().skip(index * self.size.pow(2) as usize);
            let squares = (0..self.size).flat_map(|row| (0..self.size).map(move |column| (row, column)));
            squares.zip(cells).filter(|&(_, &cell)| cell == 1).map(|(square, _)| square).collect()
        };
        Board { grid: self, empty: plane(0), discs: [plane(1), plane(2)] }
    }
}

fn both_ways((rows, columns): Square) -> [Square; 2] {
    [(rows, columns), (-rows, -columns)]
}

pub struct Board {
    grid: Grid,
    pub empty: Squares,
    discs: [Squares; 2],
}

impl Board {
    pub fn discs(&self, side: Side) -> &Squares {
        &self.discs[side.index()]
    }

    /// A side's discs that touch an empty square.
    pub fn frontier(&self, side: Side) -> Squares {
        beside(self.discs(side), &self.empty)
    }

    /// Discs that can never be flipped: each of their four lines is full, or has the rim or another such disc next to
    /// them.
    pub fn stable(&self, side: Side) -> Squares {
        let mut stable = Squares::new();
        loop {
            let is_held = |disc: Square, axis: Square| {
                let rays = || both_ways(axis).into_iter().map(|step| self.grid.ray(disc, step));
                rays().any(|mut ray| ray.next().is_none_or(|next| stable.contains(&next)))
                    || rays().flatten().all(|square| !self.empty.contains(&square))
            };
            let is_stable = |&disc: &Square| AXES.into_iter().all(|axis| is_held(disc, axis));
            let found: Squares = self.discs(side).iter().copied().filter(is_stable).collect();
            if found == stable {
                return stable;
            }
            stable = found;
        }
    }

    /// The groups of empty squares that touch each other.
    pub fn regions(&self) -> Vec<Squares> {
        let (mut regions, mut rest) = (Vec::new(), self.empty.clone());
        while let Some(first) = rest.first() {
            let (mut region, mut added) = (Squares::new(), Squares::from([*first]));
            while !added.is_empty() {
                rest = &rest - &added;
                region.extend(&added);
                added = beside(&rest, &added);
            }
            regions.push(region);
        }
        regions
    }
}
