//! Othello's squares, positions and board picture.

use anyhow::{Result, bail};

use super::Othello;
use super::board::{Board, Square, squares};
use crate::game::{Diagram, Effect, Move, MoveSet, Notation, Role, Rules, Side};
use crate::support::text::quote;

impl<const N: usize> Othello<N> {
    fn owner(&self, square: Square) -> Option<Side> {
        Side::BOTH.into_iter().find(|side| self.discs()[side.index()] >> square & 1 == 1)
    }
}

fn disc_letter(side: Side) -> char {
    ['X', 'O'][side.index()]
}

/// Besides our own letters, those that other programs' files use.
fn parse_cell(cell: char) -> Result<Option<Side>> {
    match cell.to_ascii_uppercase() {
        'X' | 'B' | '*' => Ok(Some(Side::First)),
        'O' | 'W' => Ok(Some(Side::Second)),
        '-' | '.' => Ok(None),
        _ => bail!("{} is not a cell; write X, O or -", quote(&cell.to_string())),
    }
}

fn column_letter(column: usize) -> char {
    char::from(b'a' + column as u8)
}

impl<const N: usize> Notation for Othello<N> {
    const SIDES: [&'static str; 2] = ["black", "white"];
    const GAME: &'static str = "Othello";
    const BOARD_SIZE: Option<usize> = Some(N);
    const COUNTER: &'static str = "disc";
    const TOP_SCORE: u8 = (N * N) as u8;

    fn rules() -> String {
        "\
Put a disc so that it encloses a line of your opponent's discs: across, down or
diagonally. Every enclosed line flips to your colour. If you have no such move,
you pass. When neither side can move, the one with more discs wins.
Black (X) starts. A move is a column and a row, such as c4."
            .to_owned()
    }

    fn can_end_at([black, white]: [u8; 2]) -> bool {
        (5..=N * N).contains(&(usize::from(black) + usize::from(white)))
    }

    fn parse_position(text: &str) -> Result<Self> {
        let Some((cells, mover)) = text.trim().rsplit_once(char::is_whitespace) else {
            bail!("a position is {} cells, a space, and the mover (X or O)", N * N);
        };
        let mover = match mover.parse().map(parse_cell) {
            Ok(Ok(Some(side))) => side,
            _ => bail!("{} is not a mover; write X or O", quote(mover)),
        };
        let cells: Vec<_> =
            cells.chars().filter(|cell| !cell.is_whitespace()).map(parse_cell).collect::<Result<_>>()?;
        if cells.len() != N * N {
            bail!("the position has {} cells, and the {N}x{N} board has {}", cells.len(), N * N);
        }
        let mut discs = [0; 2];
        for (square, cell) in squares(Board::<N>::SQUARES).zip(cells) {
            if let Some(side) = cell {
                discs[side.index()] |= 1 << square;
            }
        }
        let [own, other] = mover.orient(discs);
        Ok(Self { board: Board { own, other }, mover })
    }

    fn position_text(&self) -> String {
        let cells = squares(Board::<N>::SQUARES).map(|square| self.owner(square).map_or('-', disc_letter));
        cells.chain([' ', disc_letter(self.mover)]).collect()
    }

    fn parse_move(text: &str, _mover: Side) -> Result<Move> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::PASS);
        }
        if let [letter, digit] = text.as_bytes() {
            let column = usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
            let row = usize::from(digit.wrapping_sub(b'1'));
            if row < N && column < N {
                return Ok(Move(Board::<N>::square(row, column)));
            }
        }
        bail!("it is not a square from a1 to {}{N}, or pass", column_letter(N - 1))
    }

    fn move_name(mv: Move) -> String {
        if mv == Move::PASS {
            return "pass".to_owned();
        }
        let (row, column) = Board::<N>::row_and_column(mv.0);
        String::from_iter([column_letter(column), char::from(b'1' + row as u8)])
    }

    fn first_move_width(moves: &str) -> usize {
        if moves.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass")) { 4 } else { 2 }
    }

    fn why_illegal(&self, mv: Move) -> String {
        let mover = Self::SIDES[self.mover.index()];
        match mv {
            Move::PASS => format!("{mover} has a move, so may not pass"),
            _ if self.owner(mv.0).is_some() => "the square is taken".to_owned(),
            _ if self.moves() == MoveSet::PASS => format!("{mover} has no move and must pass"),
            _ => "it flips no disc".to_owned(),
        }
    }

    fn effects(&self, mv: Move) -> Vec<Effect> {
        let flips = if mv == Move::PASS { 0 } else { self.flips(mv) };
        vec![Effect { name: "flipped", places: MoveSet::of(flips).collect() }]
    }

    fn diagram(&self, legal: MoveSet, last: Option<Move>, changed: &[Move]) -> Diagram {
        let cell = |mv: Move| match self.owner(mv.0) {
            Some(side) if last == Some(mv) => (Role::Changed(side), format!("({})", disc_letter(side))),
            Some(side) if changed.contains(&mv) => (Role::Changed(side), format!(" {} ", disc_letter(side))),
            Some(side) => (Role::Piece(side), format!(" {} ", disc_letter(side))),
            None if legal.contains(mv) => (Role::Legal, " * ".to_owned()),
            None => (Role::Board, " . ".to_owned()),
        };
        let mut diagram = Diagram::default();
        let letters: String = (0..N).map(|column| format!(" {} ", column_letter(column))).collect();
        diagram.add_row([(Role::Label, format!("  {letters}"))]);
        for row in 0..N {
            let cells = (0..N).map(|column| cell(Move(Board::<N>::square(row, column))));
            diagram.add_row([(Role::Label, format!("{} ", row + 1))].into_iter().chain(cells));
        }
        diagram
    }
}
