//! The one table that parses, lists and explains the native commands.

use anyhow::{Result, anyhow};
use nom::Parser;
use nom::combinator::{opt, peek, rest, success as just};
use nom::sequence::{preceded, terminated};

use super::arguments::{analyze, clock, count, extent, flag, goto, import, ordinal, path, play, quotable, save, text};
use super::arguments::{collect, drill, explore, practice, puzzles, review, seat, time_left, time_settings};
use super::command::Command::{self, *};
use crate::engine::MAX_RATING;
use crate::protocol::tokens::{Parsed, argument, end, finish, id, number, remainder, seconds, word};
use crate::search::MAX_DEPTH;
use crate::support::text::unknown_name_message;

pub struct CommandSpec {
    /// The command's name, and then its arguments.
    pub usage: &'static str,
    pub help: &'static str,
    arguments: fn(&str) -> Parsed<Command>,
}

macro_rules! commands {
    ($($usage:literal, $help:literal => $parser:expr;)*) => {
        &[$(CommandSpec { usage: $usage, help: $help, arguments: |input| $parser.parse(input) }),*]
    };
}

/// Each row has a command's usage, its help text, and the nom parser of its arguments.
pub static COMMANDS: &[CommandSpec] = commands! {
    "newgame [VARIANT]", "start a new game" => opt(remainder("variant")).map(NewGame);
    "variants [NAME]", "list the variants, or explain one and its options" => opt(remainder("variant")).map(Variants);
    "setvariant NAME", "start a new game of a variant" => remainder("variant").map(SetVariant);
    "play [SIDE] MOVE", "play a move" => play;
    "playmoves MOVES", "play several moves, all or none" => remainder("moves").map(PlayMoves);
    "genmove [SIDE]", "let the engine play a move" => opt(word).map(|side| GenMove { side, plays: true });
    "undo [N]", "take back a move, or N" => count.map(Undo);
    "redo [N]", "play again what was taken back" => count.map(Redo);
    "goto PLY", "go to that ply of the current line; 0 is the start" => goto;
    "tree", "show the game with its variations, as JSON" => just(Tree);
    "comment [TEXT]", "comment on the last move, or show its comment" => opt(text("comment")).map(Comment);
    "delete", "remove the last move, and all after it, from the tree" => just(Delete);
    "promote", "make the line to here the main line" => just(Promote);
    "board", "show the board" => just(Board);
    "legal", "list the legal moves" => just(Legal);
    "position", "show the position on one line" => just(Position);
    "setposition POSITION", "start a game from a position" => remainder("position").map(SetPosition);
    "balanced [PLIES]", "start a game from a random level opening" => opt(number("plies", 0, 200)).map(Balanced);
    "practice [LEFT] [game]", "start from an endgame of the engine's own play, or of this game" => practice;
    "drill [games [SIDE]|next|play MOVE|hint|skip|progress [JSON]|off]", "practise the collected puzzles or repertoire, or endgames" => drill;
    "puzzles [SIDE] [all]", "make puzzles from the mistakes in the current line" => puzzles;
    "resign [SIDE [time]]", "resign, or record that a side has resigned here or lost on time" => opt((word, flag("time"))).map(Resign);
    "setplayer SIDE NAME", "name a player, for the game's record" => (argument("side"), text("name")).map(|(side, name)| SetPlayer { side, name });
    "seat FIRST SECOND", "say who plays each side: person, the engine's level, or rating N" => seat;
    "makemove MOVE", "make a move in the game being played, and stop the mover's clock" => argument("move").map(MakeMove);
    "elapse SECONDS", "let time pass on the mover's clock" => seconds("time").map(Elapse);
    "takeback [N]", "take back a person's last move with its reply, or N" => count.map(TakeBack);
    "goon", "let the game go on from this position" => just(GoOn);
    "judge [MOVE]", "tell what is proven of a move in an endgame, or give the best" => opt(word).map(Judge);
    "state", "show all that a GUI needs, as JSON" => just(State);
    "analyze [N] [infinite|live] [moves MOVES]", "show the best N moves with their values" => analyze;
    "evaluate", "show the network's value for the mover, with no search" => just(Evaluate);
    "hint", "suggest a move, and say why it is good" => just(Hint);
    "predict [RATING]", "show what a person would play, and the chance of winning" => opt(number("rating", 0, MAX_RATING)).map(Predict);
    "solve [all]", "prove the value of the best move, or of all" => flag("all").map(|all| Solve { all });
    "book", "show the opening book's moves with their values" => just(Book);
    "review [from PLY] [exact EMPTIES] [annotate]", "judge each move of the current line" => review;
    "collect TEXT|base64 DATA [more|jou|trn]|clear", "keep a file's games for explore and recall, or drop all" => collect;
    "recall GAME", "as load, for a collected game" => ordinal("game").map(Recall);
    "explore [list N] [side SIDE] [player NAME]", "show what the collected games played here" => explore;
    "perft DEPTH", "count the leaves of the game tree" => number("depth", 0, MAX_DEPTH).map(Perft);
    "setoption NAME VALUE", "set an option" => (argument("option"), quotable("value")).map(|(name, value)| SetOption { name, value });
    "options", "list the options" => just(Options);
    "clock [MAIN [INCREMENT]|off]", "give each side a clock, in seconds, or read the clocks" => clock;
    "stop", "make the searches asked for so far answer now" => just(Constant(""));
    "load FILE [GAME]", "go on with a game from a file" => (path, opt(ordinal("game"))).map(|(file, game)| Load { file, game: game.unwrap_or(1), before: None });
    "save FILE [tree] [force]", "save the game, in the format that the name ends in" => save;
    "import TEXT", "as load, from the rest of the line or a JSON string" => import;
    "export FORMAT [tree]", "give the game as a JSON string" => (argument("format"), extent).map(|(format, extent)| Export { format, extent });
    "convert FORMAT", "give as much of the game as a format holds, and what is left out" => argument("format").map(Convert);
    "snapshot", "give the game and the state of its play, for restore" => just(Snapshot);
    "restore SNAPSHOT", "go on from a snapshot" => preceded(peek(argument("snapshot")), rest).map(Restore);
    "help [COMMAND]", "explain the commands" => opt(word).map(Help);
    "quit", "leave" => just(Quit);
    "uci", "switch to UCI" => just(Uci);
    "nboard VERSION", "switch to NBoard's protocol" => number("version", 1, 2).map(|_| NBoard);
    "protocol_version", "GTP: the version of GTP" => just(Constant("2"));
    "name", "GTP: the engine's name" => just(Name);
    "version", "GTP: the engine's version" => just(Constant(env!("CARGO_PKG_VERSION")));
    "known_command NAME", "GTP: whether a command exists" => argument("command").map(IsKnown);
    "list_commands", "GTP: list the commands" => just(ListCommands);
    "list_games", "GTP: list the games" => just(ListGames);
    "set_game GAME", "GTP: start a new game of Othello, Oware or Kalah" => remainder("game").map(SetGame);
    "boardsize SIZE", "GTP: start a new game of Othello on that board" => argument("size").map(BoardSize);
    "clear_board", "GTP: as newgame" => just(NewGame(None));
    "komi NUMBER", "GTP: ignored" => number("komi", -1e6, 1e6).map(|_| Constant(""));
    "showboard", "GTP: as board" => just(Board);
    "reg_genmove [SIDE]", "GTP: as genmove, without playing the move" => opt(word).map(|side| GenMove { side, plays: false });
    "time_settings MAIN PERIOD MOVES", "GTP: set the clocks" => time_settings;
    "time_left SIDE SECONDS MOVES", "GTP: correct a clock" => time_left;
    "loadsgf FILE [MOVE]", "GTP: as load, stopping before that move" => (path, opt(ordinal("move"))).map(|(file, before)| Load { file, game: 1, before });
    "final_score", "GTP: the result of a finished game" => just(FinalScore);
};

impl CommandSpec {
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        let spec = COMMANDS.iter().find(|spec| spec.name().eq_ignore_ascii_case(name));
        spec.ok_or_else(|| {
            anyhow!(unknown_name_message("command", name, COMMANDS.iter().map(Self::name), "'help' lists them"))
        })
    }
}

/// A line's ID, which may be empty, and the rest of it.
pub fn split_id(line: &str) -> (&str, &str) {
    id(line).map_or(("", line), |(rest, id)| (id, rest))
}

/// Parses what follows the ID. It gives `None` for a line with only blanks and a comment.
pub fn parse(text: &str) -> Option<Result<Command<'_>>> {
    let (arguments, name) = word(text).ok()?;
    Some(CommandSpec::named(name).and_then(|spec| {
        finish(terminated(spec.arguments, end).parse(arguments))
            .map_err(|error| anyhow!("{error}; usage: {}", spec.usage))
    }))
}
