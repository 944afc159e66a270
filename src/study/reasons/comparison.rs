//! Two lines from one position, side by side, and the words for a difference between them.

use crate::engine::{Game, Variant};
use crate::rules::{Move, Side};
use crate::support::text::{capitalised, pluralise};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Corner,
    Edge,
    Stability,
    Parity,
    XSquare,
    Wall,
    SafeMoves,
    Mobility,
    Pass,
    Frontier,
    KeySquare,
    Capture,
    OpenPit,
    Starvation,
    ExtraTurn,
}

impl Kind {
    /// Its name in JSON, and a heading for the mistakes of this kind.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Corner => ("corner", "A corner given or missed"),
            Self::Edge => ("edge", "An edge given or missed"),
            Self::Stability => ("stability", "Stable discs"),
            Self::Parity => ("parity", "The last move in a region"),
            Self::XSquare => ("x-square", "An early X-square"),
            Self::Wall => ("wall", "A wall broken"),
            Self::SafeMoves => ("safe-moves", "Safe moves lost or given"),
            Self::Mobility => ("mobility", "Moves lost or given"),
            Self::Pass => ("pass", "A pass"),
            Self::Frontier => ("frontier", "Too many frontier discs"),
            Self::KeySquare => ("key-square", "A key square lost"),
            Self::Capture => ("capture", "A capture allowed or missed"),
            Self::OpenPit => ("open-pit", "A pit left open"),
            Self::Starvation => ("starvation", "A row starved"),
            Self::ExtraTurn => ("extra-turn", "An extra turn given or missed"),
        }
    }

    pub fn name(self) -> &'static str {
        self.names().0
    }

    pub fn heading(self) -> &'static str {
        self.names().1
    }
}

/// One difference between the lines.
pub struct Finding {
    pub kind: Kind,
    /// What the worse move does.
    pub fault: String,
    /// What the better move does.
    pub merit: String,
    pub places: Vec<Move>,
    pub line: Vec<Move>,
}

/// A line that has been replayed. It has at least one move.
pub struct Line {
    pub moves: Vec<Move>,
    /// The game before each move, and after the last.
    games: Vec<Game>,
}

impl Line {
    /// A search's line may run past the end of the game, at a repetition. It is cut there.
    fn replay(game: &Game, moves: &[Move]) -> Option<Self> {
        let (mut game, mut line) = (game.clone(), Self { moves: Vec::new(), games: vec![game.clone()] });
        for &mv in moves {
            if !game.legal().contains(mv) {
                break;
            }
            game.push(mv);
            line.moves.push(mv);
            line.games.push(game.clone());
        }
        (!line.moves.is_empty()).then_some(line)
    }

    /// The game after so many plies, or at the end of the line if that is sooner.
    pub fn after(&self, plies: usize) -> &Game {
        &self.games[plies.min(self.moves.len())]
    }

    pub fn first(&self, plies: usize) -> Vec<Move> {
        self.moves.iter().copied().take(plies).collect()
    }

    /// The moves of one side among the first `plies`, each with the number of plies before it.
    pub fn moves_of(&self, side: Side, plies: usize) -> impl Iterator<Item = (usize, Move)> {
        self.moves.iter().copied().enumerate().take(plies).filter(move |&(ply, _)| self.games[ply].mover() == side)
    }

    fn ends_the_game(&self) -> bool {
        self.after(usize::MAX).is_over()
    }
}

pub struct Comparison {
    pub variant: &'static Variant,
    pub mover: Side,
    pub worse: Line,
    pub better: Line,
    /// The number of plies for which both lines are known.
    pub end: usize,
}

impl Comparison {
    pub fn new(game: &Game, worse: &[Move], better: &[Move]) -> Option<Self> {
        let (worse, better) = (Line::replay(game, worse)?, Line::replay(game, better)?);
        let unfinished = [&worse, &better].into_iter().filter(|line| !line.ends_the_game());
        let end = unfinished.map(|line| line.moves.len()).min().unwrap_or(worse.moves.len().max(better.moves.len()));
        Some(Self { variant: game.variant(), mover: game.mover(), worse, better, end })
    }

    pub fn opponent(&self) -> Side {
        self.mover.opponent()
    }

    /// The line that suits `side`, and then the other one.
    pub fn preferred_by(&self, side: Side) -> [&Line; 2] {
        if side == self.mover { [&self.better, &self.worse] } else { [&self.worse, &self.better] }
    }

    /// How much more of something the mover has in the better line than in the worse, after taking away what the
    /// opponent has.
    pub fn gain(&self, count: impl Fn(&Line, Side) -> usize) -> i32 {
        let lead = |line| count(line, self.mover) as i32 - count(line, self.opponent()) as i32;
        lead(&self.better) - lead(&self.worse)
    }

    pub fn side_name(&self, side: Side) -> String {
        capitalised(self.variant.side_name(side))
    }

    /// The names of the worse move and of the better one.
    pub fn move_names(&self) -> [String; 2] {
        [&self.worse, &self.better].map(|line| self.variant.move_name(line.moves[0]))
    }

    /// The finding that `side` has more of something in the line that suits it. `counts` are in the order of
    /// [`Self::preferred_by`], and are those of `turns` turns later.
    pub fn contrast(&self, kind: Kind, side: Side, noun: &str, counts: [usize; 2], turns: usize) -> Finding {
        let [in_better, in_worse] = if side == self.mover { counts } else { [counts[1], counts[0]] };
        let (name, [worse, better]) = (self.side_name(side), self.move_names());
        let words = |count: usize, other_count: usize, other_move: &str| {
            let verb = if count > other_count && kind != Kind::Frontier { "gives" } else { "leaves" };
            let amount = if count == 0 { format!("no {noun}") } else { pluralise(count, noun) };
            let amount = if kind == Kind::Starvation { format!("{amount} to play with") } else { amount };
            let other_count = if other_count == 0 { "none".to_owned() } else { other_count.to_string() };
            format!("{verb} {name} {amount}{}, against {other_count} after {other_move}", later(turns))
        };
        let (fault, merit) = (words(in_worse, in_better, &better), words(in_better, in_worse, &worse));
        Finding { kind, fault, merit, places: Vec::new(), line: Vec::new() }
    }
}

/// When something happens, if a side has first taken so many other turns.
pub fn later(turns: usize) -> String {
    const NUMBERS: [&str; 9] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let Some(index) = turns.checked_sub(1) else { return String::new() };
    let number = NUMBERS.get(index).map_or(turns.to_string(), |&word| word.to_owned());
    format!(" {number} turn{} later", if turns == 1 { "" } else { "s" })
}
