//! Othello's text: the names of squares, positions, and the diagram of the board.

use anyhow::{Result, bail};

use crate::rules::{Diagram, Effect, HouseRuleChoices, Move, MoveSet, Notation, Rules, Side, SpanRole};
use crate::support::text::quote;

/// What the notation needs from a board of any size. A pair of bitboards holds the mover's discs and then the
/// opponent's. A square's bit has the same number as the [`Move`] to that square.
pub trait Grid: Rules {
    const SIZE: usize;

    fn square(row: usize, column: usize) -> Move;
    fn row_and_column(mv: Move) -> (usize, usize);
    fn from_discs(discs: [u128; 2], mover: Side) -> Self;
    fn own_and_other(&self) -> [u128; 2];
}

/// Every square, row by row.
pub fn squares<G: Grid>() -> impl Iterator<Item = Move> {
    (0..G::SIZE * G::SIZE).map(|index| G::square(index / G::SIZE, index % G::SIZE))
}

pub fn owner(position: &impl Grid, square: Move) -> Option<Side> {
    let discs = position.mover().orient(position.own_and_other());
    Side::BOTH.into_iter().find(|side| (discs[side.index()] >> square.0) & 1 == 1)
}

fn disc_letter(side: Side) -> char {
    ['X', 'O'][side.index()]
}

/// Accepts our own letters and those in other programs' files.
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

impl<G: Grid> Notation for G {
    const SIDES: [&'static str; 2] = ["black", "white"];
    const GAME: &'static str = "Othello";
    const BOARD_SIZE: Option<usize> = Some(G::SIZE);
    const SCORE_UNIT: &'static str = "disc";
    const MAX_SCORE: u8 = (G::SIZE * G::SIZE) as u8;

    fn rules_summary(&self) -> String {
        "\
Put a disc so that it encloses a line of your opponent's discs: across, down or
diagonally. Every enclosed line flips to your colour. If you have no such move,
you pass. When neither side can move, the one with more discs wins.
Black (X) starts. A move is a column and a row, such as c4."
            .to_owned()
    }

    fn can_end_at(&self, [black, white]: [u8; 2]) -> bool {
        (5..=G::SIZE * G::SIZE).contains(&(usize::from(black) + usize::from(white)))
    }

    fn parse_position(text: &str, _choices: HouseRuleChoices) -> Result<Self> {
        let size = G::SIZE;
        let Some((cells, mover)) = text.trim().rsplit_once(char::is_whitespace) else {
            bail!("a position is {} cells, a space, and the mover (X or O)", size * size);
        };
        let mover = match mover.parse().map(parse_cell) {
            Ok(Ok(Some(side))) => side,
            _ => bail!("{} is not a mover; write X or O", quote(mover)),
        };
        let cells: Vec<_> =
            cells.chars().filter(|cell| !cell.is_whitespace()).map(parse_cell).collect::<Result<_>>()?;
        if cells.len() != size * size {
            bail!("the position has {} cells, and the {size}x{size} board has {}", cells.len(), size * size);
        }
        let mut discs = [0; 2];
        for (square, cell) in squares::<G>().zip(cells) {
            if let Some(side) = cell {
                discs[side.index()] |= 1 << square.0;
            }
        }
        Ok(Self::from_discs(mover.orient(discs), mover))
    }

    fn position_text(&self) -> String {
        let cells = squares::<G>().map(|square| owner(self, square).map_or('-', disc_letter));
        cells.chain([' ', disc_letter(self.mover())]).collect()
    }

    fn parse_move(text: &str, _mover: Side) -> Result<Move> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::PASS);
        }
        let (letter, row) = match *text.as_bytes() {
            [letter, digit @ b'1'..=b'9'] => (letter, usize::from(digit - b'1')),
            [letter, b'1', b'0'] => (letter, 9),
            // Anything else gets a row that is off the board.
            _ => (0, G::SIZE),
        };
        let column = usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
        if row < G::SIZE && column < G::SIZE {
            return Ok(G::square(row, column));
        }
        bail!("it is not a square from a1 to {}{}, or pass", column_letter(G::SIZE - 1), G::SIZE)
    }

    fn move_name(mv: Move) -> String {
        if mv == Move::PASS {
            return "pass".to_owned();
        }
        let (row, column) = G::row_and_column(mv);
        let mut name = String::from(column_letter(column));
        name.push_str(["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"][row]);
        name
    }

    fn first_move_width(moves: &str) -> usize {
        let is_pass = moves.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("pass"));
        if is_pass { 4 } else { 2 + usize::from(moves.get(1..3) == Some("10")) }
    }

    fn why_illegal(&self, mv: Move) -> String {
        let mover = Self::SIDES[self.mover().index()];
        match mv {
            Move::PASS => format!("{mover} has a move, so may not pass"),
            _ if owner(self, mv).is_some() => "the square is taken".to_owned(),
            _ if self.moves() == MoveSet::PASS => format!("{mover} has no move and must pass"),
            _ => "it flips no disc".to_owned(),
        }
    }

    fn effects(&self, mv: Move) -> Vec<Effect> {
        // A flipped disc belongs to the waiting side both before and after the move, because the sides swap.
        let flips = self.own_and_other()[1] & self.play(mv).own_and_other()[1];
        vec![Effect { name: "flipped", places: MoveSet::from_wide_bits(flips).collect() }]
    }

    fn diagram(&self, legal: MoveSet, last: Option<Move>, changed: &[Move]) -> Diagram {
        let cell = |mv: Move| match owner(self, mv) {
            Some(side) if last == Some(mv) => (SpanRole::Changed(side), format!("({})", disc_letter(side))),
            Some(side) if changed.contains(&mv) => (SpanRole::Changed(side), format!(" {} ", disc_letter(side))),
            Some(side) => (SpanRole::Piece(side), format!(" {} ", disc_letter(side))),
            None if legal.contains(mv) => (SpanRole::Legal, " * ".to_owned()),
            None => (SpanRole::Board, " . ".to_owned()),
        };
        let mut diagram = Diagram::default();
        let letters: String = (0..G::SIZE).map(|column| format!(" {} ", column_letter(column))).collect();
        let width = G::SIZE.to_string().len();
        diagram.add_row([(SpanRole::Label, format!("{:width$} {letters}", ""))]);
        for row in 0..G::SIZE {
            let cells = (0..G::SIZE).map(|column| cell(G::square(row, column)));
            diagram.add_row([(SpanRole::Label, format!("{:width$} ", row + 1))].into_iter().chain(cells));
        }
        diagram
    }
}
