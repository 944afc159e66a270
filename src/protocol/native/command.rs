//! The native commands, after parsing.

use std::time::Duration;

use crate::engine::TimeControl;
use crate::record::{Extent, Seats};
use crate::study::drill::puzzles::Mistakes;
use crate::study::explore::Chunk;
use crate::study::review::Scope;

/// What ends an analysis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Until {
    Limits,
    Stop,
    NextCommand,
}

/// What follows the word `drill`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DrillStep<'a> {
    Status,
    /// Drill the collected games, perhaps for one side.
    Games(Option<&'a str>),
    Off,
    Next,
    Skip,
    Play(&'a str),
    Hint,
    /// Without a text, it asks for the progress.
    Progress(Option<&'a str>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command<'a> {
    Variants(Option<&'a str>),
    SetVariant(&'a str),
    NewGame(Option<&'a str>),
    Play {
        side: Option<&'a str>,
        mv: &'a str,
    },
    PlayMoves(&'a str),
    GenMove {
        side: Option<&'a str>,
        /// It is false for `reg_genmove`, which only names the move.
        plays: bool,
    },
    Balanced(Option<usize>),
    Practice {
        left: Option<u8>,
        of_this_game: bool,
    },
    Drill(DrillStep<'a>),
    Puzzles(Option<&'a str>, Mistakes),
    Undo(usize),
    Redo(usize),
    GoTo(usize),
    Tree,
    /// Without a text, it asks for the current comment.
    Comment(Option<String>),
    Delete,
    Promote,
    SetPlayer {
        side: &'a str,
        name: String,
    },
    /// The side, and whether it has lost on time. Without one, the person who is playing resigns.
    Resign(Option<(&'a str, bool)>),
    Seat(Seats),
    MakeMove(&'a str),
    Elapse(Duration),
    TakeBack(usize),
    GoOn,
    Judge(Option<&'a str>),
    Snapshot,
    Restore(&'a str),
    Convert(&'a str),
    Review {
        scope: Scope,
        annotates: bool,
    },
    Collect {
        bytes: Vec<u8>,
        piece: Chunk,
    },
    ClearCollection,
    Recall(usize),
    Explore {
        listed: usize,
        side: Option<&'a str>,
        player: Option<String>,
    },
    Book,
    Board,
    Legal,
    Position,
    SetPosition(&'a str),
    State,
    Analyze {
        lines: usize,
        until: Until,
        /// The only moves to value.
        moves: Option<&'a str>,
    },
    Evaluate,
    Predict(Option<u64>),
    Hint,
    Solve {
        all: bool,
    },
    Perft(u8),
    SetOption {
        name: &'a str,
        value: &'a str,
    },
    Options,
    Clock(TimeControl),
    ClockOff,
    ReadClocks,
    TimeLeft {
        side: &'a str,
        left: Duration,
        moves: u32,
    },
    Load {
        file: &'a str,
        game: usize,
        /// Stop before this move.
        before: Option<usize>,
    },
    Save {
        file: &'a str,
        extent: Extent,
        force: bool,
    },
    Import {
        text: String,
        game: usize,
    },
    Export {
        format: &'a str,
        extent: Extent,
    },
    Help(Option<&'a str>),
    /// A command whose answer is always the same, and that changes nothing.
    Constant(&'static str),
    Name,
    IsKnown(&'a str),
    ListCommands,
    ListGames,
    SetGame(&'a str),
    BoardSize(&'a str),
    FinalScore,
    Uci,
    NBoard,
    Quit,
}
