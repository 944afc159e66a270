//! Oware's pits, positions and board picture.

use anyhow::{Result, bail};

use super::rows::{PITS, Row, landing};
use super::{HALF, Position, SEEDS};
use crate::game::{Diagram, Effect, Move, MoveSet, Notation, Role, Rules, Side};
use crate::support::text::quote;

/// What the game is called from place to place.
#[rustfmt::skip]
pub const REGIONAL_NAMES: &[&str] = &[
    "Adji", "Aghi", "A-i-ú", "Alé", "Aualé", "Awalé", "Aware", "Awari", "Awélé", "Ayo", "Ayoayo", "Ayo Olopon",
    "Coastal Oh-Wah-Ree", "Dagbo-prou", "Huri", "Kale", "Kboo", "Kpoo", "Kui", "Kuoless", "Langa-holo", "Òrè",
    "Ori", "Ôrim", "Orôá", "Oura", "Oure", "Ouri", "Ouril", "Ourin", "Owani", "Owari", "Poo", "Uale", "Uali",
    "Uri", "Urim", "Urin", "Urinca", "Wahree", "Walé", "Walle", "Waré", "Wari", "Warra", "Warri", "Wa-wee",
    "Woaley", "Woll", "Wolo", "Wora", "Wori", "Woro",
];

const LETTERS: &str = "ABCDEFabcdef";

fn owner(pit: Move) -> Side {
    Side::BOTH[usize::from(pit.0 / PITS)]
}

impl<const OWNERS_KEEP: bool> Position<OWNERS_KEEP> {
    fn seeds_in(&self, pit: Move) -> u8 {
        self.mover.orient([self.own, self.other])[owner(pit).index()].pit(pit.0 % PITS)
    }
}

fn parse_seeds(field: &str) -> Result<u8> {
    match field.parse() {
        Ok(seeds) if seeds <= SEEDS => Ok(seeds),
        _ => bail!("{} is not a number of seeds from 0 to {SEEDS}", quote(field)),
    }
}

impl<const OWNERS_KEEP: bool> Notation for Position<OWNERS_KEEP> {
    const SIDES: [&'static str; 2] = ["south", "north"];
    const GAME: &'static str = "Oware";
    const BOARD_SIZE: Option<usize> = None;
    const COUNTER: &'static str = "seed";
    const TOP_SCORE: u8 = SEEDS;

    fn rules() -> String {
        let stranded = if OWNERS_KEEP { "each side takes its own row" } else { "your opponent takes all that is left" };
        format!(
            "\
Lift the seeds from one of your pits and sow them one by one, counter-clockwise,
skipping that pit. If the last makes 2 or 3 in your opponent's row, you capture
that pit, and the unbroken run of 2s and 3s before it, unless that would take all.
If your opponent has no seeds you must give some; if you cannot move,
{stranded}. If a position repeats, each takes its own row.
25 seeds win. South (A-F) starts. A move is a pit's letter, or 1 to 6."
        )
    }

    fn can_end_at([south, north]: [u8; 2]) -> bool {
        south.saturating_add(north) <= SEEDS && (south.max(north) > HALF || [south, north] == [HALF; 2])
    }

    fn parse_position(text: &str) -> Result<Self> {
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
        let counts: Vec<u8> = counts.iter().map(|field| parse_seeds(field)).collect::<Result<_>>()?;
        let total: u32 = counts.iter().copied().map(u32::from).sum();
        if total != u32::from(SEEDS) {
            bail!("the seeds sum to {total}, not {SEEDS}");
        }
        let row = |side: usize| Row::new(std::array::from_fn(|pit| counts[6 * side + pit]), counts[12 + side]);
        let [own, other] = mover.orient([row(0), row(1)]);
        Ok(Self { own, other, mover })
    }

    fn position_text(&self) -> String {
        let counts = (0..2 * PITS).map(|pit| self.seeds_in(Move(pit))).chain(self.score());
        counts.map(|count| format!("{count}-")).chain([["S", "N"][self.mover.index()].to_owned()]).collect()
    }

    fn parse_move(text: &str, mover: Side) -> Result<Move> {
        match (text.as_bytes(), LETTERS.find(text)) {
            ([_], Some(pit)) => Ok(Move(pit as u8)),
            ([digit @ b'1'..=b'6'], _) => Ok(Move(digit - b'1' + PITS * mover as u8)),
            _ if text.eq_ignore_ascii_case("pass") => Ok(Move::PASS),
            _ => bail!("it is not a pit: A to F for south, a to f for north, or 1 to 6"),
        }
    }

    fn move_name(mv: Move) -> String {
        LETTERS.get(mv.index()..=mv.index()).unwrap_or("pass").to_owned()
    }

    fn first_move_width(_moves: &str) -> usize {
        1
    }

    fn why_illegal(&self, mv: Move) -> String {
        let [mover, opponent] = self.mover.orient(Self::SIDES);
        match mv {
            Move::PASS => "there is no passing in Oware".to_owned(),
            _ if owner(mv) != self.mover => {
                format!("that pit is {opponent}'s, and {mover} plays {}", ["A to F", "a to f"][self.mover.index()])
            }
            _ if self.seeds_in(mv) == 0 => "the pit is empty".to_owned(),
            _ => format!("{opponent} has no seeds, and this move gives none"),
        }
    }

    /// A pit is listed as sown once for each seed, and the captures run back from the last.
    fn effects(&self, mv: Move) -> Vec<Effect> {
        let sown: Vec<Move> = (0..self.seeds_in(mv)).map(|seed| Move(landing(mv.0, seed))).collect();
        let after = self.play(mv);
        let captured =
            sown.iter().rev().take(PITS.into()).copied().take_while(|&pit| after.seeds_in(pit) == 0).collect();
        vec![Effect { name: "sown", places: sown }, Effect { name: "captured", places: captured }]
    }

    fn diagram(&self, legal: MoveSet, last: Option<Move>, changed: &[Move]) -> Diagram {
        let label = |pit: Move| match Self::move_name(pit) {
            letter if legal.contains(pit) => (Role::Label, format!("  {letter}*")),
            letter => (Role::Label, format!("  {letter} ")),
        };
        let cell = |pit: Move| match self.seeds_in(pit) {
            seeds if last == Some(pit) => (Role::Changed(owner(pit)), format!("({seeds:2})")),
            seeds if changed.contains(&pit) => (Role::Changed(owner(pit)), format!(" {seeds:2} ")),
            seeds => (Role::Piece(owner(pit)), format!(" {seeds:2} ")),
        };
        let caption = |side: Side| (Role::Label, format!("  {}", Self::SIDES[side.index()]));
        let (south, north) = ((0..PITS).map(Move), (PITS..2 * PITS).rev().map(Move));
        let mut diagram = Diagram::default();
        diagram.add_row(north.clone().map(label));
        diagram.add_row(north.map(cell).chain([caption(Side::Second)]));
        diagram.add_row(south.clone().map(cell).chain([caption(Side::First)]));
        diagram.add_row(south.map(label));
        diagram
    }
}
