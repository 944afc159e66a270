//! The text of the sowing games: the names of pits, positions, and the diagram of the board.

use anyhow::{Result, bail};

use super::{PITS, Row};
use crate::rules::{Diagram, Move, MoveSet, Side, SpanRole, Sweep};
use crate::support::text::quote;

pub const SIDES: [&str; 2] = ["south", "north"];

/// Stands for the mover's store in a list of the places that a move has changed.
pub const STORE: Move = Move(2 * PITS);

const LETTERS: &str = "ABCDEFabcdef";

fn owner(pit: Move) -> Side {
    Side::BOTH[usize::from(pit.0 / PITS)]
}

pub fn parse_move(text: &str, mover: Side) -> Result<Move> {
    match *text.as_bytes() {
        [letter @ b'A'..=b'F'] => Ok(Move(letter - b'A')),
        [letter @ b'a'..=b'f'] => Ok(Move(letter - b'a' + PITS)),
        [digit @ b'1'..=b'6'] => Ok(Move(digit - b'1' + PITS * mover as u8)),
        _ if text.eq_ignore_ascii_case("pass") => Ok(Move::PASS),
        _ => bail!("it is not a pit: A to F for south, a to f for north, or 1 to 6"),
    }
}

pub fn move_name(mv: Move) -> String {
    LETTERS.get(mv.index()..=mv.index()).unwrap_or(if mv == STORE { "store" } else { "pass" }).to_owned()
}

/// A position, without the rules that it is played by.
pub struct Board {
    pub own: Row,
    pub other: Row,
    pub mover: Side,
}

impl Board {
    /// Reads a position of a game that has `total` seeds.
    pub fn parse(text: &str, total: u8) -> Result<Self> {
        let fields: Vec<&str> = text.trim().split('-').collect();
        let [counts @ .., mover] = &fields[..] else { bail!("the position is empty") };
        if counts.len() != 14 {
            bail!("a position has 15 fields (12 pits, 2 captures and S or N, joined by -), not {}", fields.len());
        }
        let mover = match *mover {
            "S" | "s" => Side::First,
            "N" | "n" => Side::Second,
            _ => bail!("{} is not a mover; write S or N", quote(mover)),
        };
        let parse_seeds = |field: &&str| match field.parse::<u8>() {
            Ok(seeds) if seeds <= total => Ok(seeds),
            _ => bail!("{} is not a number of seeds from 0 to {total}", quote(field)),
        };
        let counts = counts.iter().map(parse_seeds).collect::<Result<Vec<_>>>()?;
        let sum: u32 = counts.iter().copied().map(u32::from).sum();
        if sum != u32::from(total) {
            bail!("the seeds sum to {sum}, not {total}");
        }
        let row = |side: usize| Row::new(std::array::from_fn(|pit| counts[6 * side + pit]), counts[12 + side]);
        let [own, other] = mover.orient([row(0), row(1)]);
        Ok(Self { own, other, mover })
    }

    pub(super) fn row(&self, side: Side) -> Row {
        if side == self.mover { self.own } else { self.other }
    }

    pub fn seeds_in(&self, pit: Move) -> u8 {
        self.row(owner(pit)).pit(pit.0 % PITS)
    }

    pub fn text(&self) -> String {
        let captures = Side::BOTH.map(|side| self.row(side).captured());
        let counts = (0..2 * PITS).map(|pit| self.seeds_in(Move(pit))).chain(captures);
        counts.map(|count| format!("{count}-")).chain([["S", "N"][self.mover.index()].to_owned()]).collect()
    }

    /// Explains why a move is illegal, if the reason holds in every sowing game.
    pub fn why_impossible(&self, mv: Move, game: &str) -> Option<String> {
        let [mover, opponent] = self.mover.orient(SIDES);
        match mv {
            Move::PASS => Some(format!("there is no passing in {game}")),
            _ if owner(mv) != self.mover => Some(format!(
                "that pit is {opponent}'s, and {mover} plays {}",
                ["A to F", "a to f"][self.mover.index()]
            )),
            _ => (self.seeds_in(mv) == 0).then(|| "the pit is empty".to_owned()),
        }
    }

    /// The seeds that each side takes between this board and the `final_board`. If both sides gain seeds, each
    /// takes its own row. If only one gains, it takes every pit.
    pub fn sweeps(&self, final_board: &Self) -> Vec<Sweep> {
        let gain = |side: Side| final_board.row(side).captured() - self.row(side).captured();
        let sweep = |side: Side| {
            let is_taken = |&pit: &Move| self.seeds_in(pit) > 0 && (owner(pit) == side || gain(side.opponent()) == 0);
            Sweep { side, pits: (0..2 * PITS).map(Move).filter(is_taken).collect(), seeds: gain(side) }
        };
        Side::BOTH.into_iter().map(sweep).filter(|sweep| sweep.seeds > 0).collect()
    }

    /// Draws the board. With `has_stores`, each side's captures are drawn at the end of its row.
    pub fn diagram(&self, legal: MoveSet, last: Option<Move>, changed: &[Move], has_stores: bool) -> Diagram {
        let label = |pit: Move| match move_name(pit) {
            letter if legal.contains(pit) => (SpanRole::Label, format!("  {letter}*")),
            letter => (SpanRole::Label, format!("  {letter} ")),
        };
        let cell = |pit: Move| match self.seeds_in(pit) {
            seeds if last == Some(pit) => (SpanRole::Changed(owner(pit)), format!("({seeds:2})")),
            seeds if changed.contains(&pit) => (SpanRole::Changed(owner(pit)), format!(" {seeds:2} ")),
            seeds => (SpanRole::Piece(owner(pit)), format!(" {seeds:2} ")),
        };
        let store = |side: Side| {
            let is_changed = changed.contains(&STORE) && last.map(owner) == Some(side);
            let role = if is_changed { SpanRole::Changed(side) } else { SpanRole::Piece(side) };
            (role, format!("[{:2}]", self.row(side).captured()))
        };
        let gap = |role: SpanRole, cells: usize| has_stores.then(|| (role, " ".repeat(4 * cells))).into_iter();
        let caption =
            |side: Side| gap(SpanRole::Board, 1).chain([(SpanRole::Label, format!("  {}", SIDES[side.index()]))]);
        let south = (0..PITS).map(Move);
        let north = (PITS..2 * PITS).rev().map(Move);

        let mut diagram = Diagram::default();
        diagram.add_row(gap(SpanRole::Label, 1).chain(north.clone().map(label)));
        diagram.add_row(gap(SpanRole::Board, 1).chain(north.map(cell)).chain(caption(Side::Second)));
        if has_stores {
            let between = gap(SpanRole::Board, PITS.into());
            diagram.add_row([store(Side::Second)].into_iter().chain(between).chain([store(Side::First)]));
        }
        diagram.add_row(gap(SpanRole::Board, 1).chain(south.clone().map(cell)).chain(caption(Side::First)));
        diagram.add_row(gap(SpanRole::Label, 1).chain(south.map(label)));
        diagram
    }
}
