//! Recognises the mistakes that authors of engines often make, and says what to change.

use super::config::Dialect;
use super::process::Process;
use super::transcript::{Speaker, Transcript};
use crate::engine::Game;
use crate::rules::Move;
use crate::support::text::quote;

const FLUSH: &str = "Flush stdout after each reply, as Python's print(..., flush=True) does.";
const USE_STDERR: &str = "Print anything other than replies to stderr.";

/// Advice for an engine that has been silent for its whole timeout. The engine is of no use afterwards.
pub fn of_silence(process: &mut Process, dialect: Dialect) -> String {
    let transcript = process.transcript().clone();
    let command = transcript.last_command.split(' ').next().unwrap_or_default();
    if dialect.is_gtp_like()
        && let Some(advice) = of_malformed_reply(&transcript)
    {
        return advice;
    }
    // A program's buffers are written out when it exits, which most engines do at the end of their input.
    if process.speaks_once_input_is_closed() {
        let other_cause = if command == "go" { " If it does that, then it searches past its limit." } else { "" };
        return format!("A flush is missing: the reply came only once its input was closed. {FLUSH}{other_cause}");
    }
    let expected = match command {
        _ if dialect.is_gtp_like() => "a reply that begins with '=', or else '? unknown command', and an empty line",
        "uci" => "'uciok'",
        "isready" => "'readyok'",
        "ping" => "'pong' and the same number",
        _ if dialect == Dialect::Uci => "'bestmove' and a move",
        _ => "'===' and a move",
    };
    let is_greeting = matches!(transcript.last_command.as_str(), "name" | "uci" | "ping 1");
    let other_protocol = if is_greeting { " If it speaks another protocol, name that with proto=." } else { "" };
    format!(
        "The command {} needs {expected}. {FLUSH}{other_protocol} If it is only slow, raise timeout=.",
        quote(command)
    )
}

fn begins_reply(line: &str) -> bool {
    line.starts_with(['=', '?'])
}

/// Looks for a GTP reply that lacks its beginning or its end.
fn of_malformed_reply(transcript: &Transcript) -> Option<String> {
    let mut is_in_reply = false;
    let mut has_run_together = false;
    for (_, line) in transcript.lines.iter().filter(|(speaker, _)| *speaker == Speaker::Engine) {
        has_run_together |= is_in_reply && begins_reply(line);
        is_in_reply = begins_reply(line) || (is_in_reply && !line.is_empty());
    }
    if is_in_reply || has_run_together {
        let advice = r"The blank line is missing. End each reply with an empty line, as in '=\n\n', and then flush.";
        return Some(advice.to_owned());
    }
    // An empty line shows that the engine takes its reply to be complete.
    let output = transcript.last_output();
    if !output.contains(&"") {
        return None;
    }
    let has_prompt = |line: &&&str| line.split(' ').skip(1).take(2).any(|word| matches!(word, "=" | "?"));
    Some(match output.iter().find(has_prompt) {
        Some(line) => format!("The line {} has text before the reply. Print no prompt. {USE_STDERR}", quote(line)),
        None => format!("The '=' is missing. Begin each reply with '=', or with '?' to refuse. {USE_STDERR}"),
    })
}

/// Advice for an engine that refused a command during a game, or whose `answer` was not a legal move.
pub fn of_illegal_move(game: &Game, answer: Option<&str>, transcript: &Transcript, dialect: Dialect) -> String {
    let variant = game.variant();
    let Some(answer) = answer else {
        let output = transcript.last_output();
        return match output.iter().rfind(|line| !line.is_empty()) {
            _ if output.iter().any(|line| line.starts_with('?')) => of_refusal(game, transcript, dialect),
            Some(line) if variant.is_move(line) => format!("The '=' is missing. Reply '= {line}'."),
            _ => format!("A debug print on stdout, or a reply without its '=', was taken for the reply. {USE_STDERR}"),
        };
    };
    if answer.is_empty() && dialect.is_gtp_like() {
        return "Give each command exactly one reply, with the move in the reply to 'genmove', as in '= MOVE'.".into();
    }
    if answer.starts_with('=') && dialect.is_gtp_like() {
        return format!("A debug print on stdout that begins with '=' was taken for the reply. {USE_STDERR}");
    }
    if !variant.is_move(answer) {
        let example = game.legal().next().map(|mv| variant.move_name(mv)).unwrap_or_default();
        let notation = of_notation(game);
        return format!("Answer with the move alone, such as {example}. {notation} {USE_STDERR}");
    }
    if variant.is_pass(answer) && !has_repeated_turn(game) {
        return format!("It is asked only when it has a move, so it never needs to pass. {}", of_rules(game, dialect));
    }
    of_rules(game, dialect)
}

fn of_refusal(game: &Game, transcript: &Transcript, dialect: Dialect) -> String {
    let command = transcript.last_command.split(' ').next().unwrap_or_default();
    format!("It must accept {} for either side, here with the reply '='. {}", quote(command), of_rules(game, dialect))
}

/// Whether a side has had two turns in a row, through a pass or an extra turn.
fn has_repeated_turn(game: &Game) -> bool {
    let movers = game.history().iter().filter(|played| played.mv != Move::PASS).map(|played| played.side);
    let movers: Vec<_> = movers.chain([game.mover()]).collect();
    movers.windows(2).any(|pair| pair[0] == pair[1])
}

/// Advice for an engine whose board has come to differ from the referee's.
fn of_rules(game: &Game, dialect: Dialect) -> String {
    if has_repeated_turn(game) {
        return of_repeated_turns(game, dialect).to_owned();
    }
    if game.history().len() < 2 {
        return format!("Check its coordinates and its start position. {}", of_notation(game));
    }
    let own_move = if dialect.is_gtp_like() { " Check that 'genmove' also plays the move on its board." } else { "" };
    format!("Its board or its rules differ from the referee's.{own_move}")
}

fn of_repeated_turns(game: &Game, dialect: Dialect) -> &'static str {
    let has_pass = game.history().iter().any(|played| played.mv == Move::PASS);
    match dialect {
        Dialect::Uci if has_pass => "This game had a pass. It comes as 'pass' in the moves, and only changes the turn.",
        Dialect::NBoard => "This game had a pass. It comes as 'PA' in the game, and only changes the turn.",
        Dialect::Uci => "This game had an extra turn. The sides do not simply alternate in the list of moves.",
        _ if has_pass => {
            "This game had a pass. Passes are never sent, so one side can move twice in a row. \
             Take the side from each 'play' and 'genmove', and do not simply alternate."
        }
        _ => "This game had an extra turn. Take the side from each 'play' and 'genmove', and do not simply alternate.",
    }
}

fn of_notation(game: &Game) -> &'static str {
    match game.variant().board_size {
        Some(_) => {
            "A square is a column letter and a row number, with a1 at the top left, \
             and White starts on the diagonal through a1."
        }
        None => "South's pits are A to F and North's a to f, in the order of sowing.",
    }
}

pub fn of_crash(game: Option<&Game>, transcript: &Transcript, dialect: Dialect) -> String {
    let mut advice = format!("It stopped at {}.", quote(&transcript.last_command));
    advice += match game {
        _ if transcript.stderr.is_empty() => " It must keep reading commands until 'quit'.",
        Some(_) => " Its stderr should say why.",
        None => " Its stderr should say why. If it does not know that command, it must still go on.",
    };
    if let Some(game) = game.filter(|game| has_repeated_turn(game)) {
        advice = format!("{advice} {}", of_repeated_turns(game, dialect));
    }
    advice
}
