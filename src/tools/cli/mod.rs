//! The command line: one module for each subcommand.

mod analyze;
mod bench;
mod book;
mod check;
mod completions;
mod convert;
mod event;
mod explore;
mod gui;
mod inputs;
mod play;
mod puzzles;
mod report;
mod review;
mod run_match;
mod settings;
mod solve;
mod stdio;
mod tablebase;
#[cfg(feature = "train")]
mod train;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

use crate::engine::Variant;
use crate::support::simd;
use crate::support::text::quote;
use crate::tools::own_program::Launcher;
use crate::tools::terminal::progress::note;
use settings::Settings;

/// An engine for Othello, Oware and Kalah.
///
/// Without a subcommand it speaks its line protocol, GTP, UCI or NBoard's on stdin and stdout.
/// Type `help` there for the commands.
#[derive(Parser)]
#[command(name = "sowflip", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The variant to start with: othello, othello4, othello6, othello10, oware, abapa or kalah
    #[arg(long, value_name = "NAME", value_parser = Variant::named)]
    variant: Option<&'static Variant>,
    #[command(flatten)]
    settings: Settings,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play and study on a board in the browser
    Gui(gui::Arguments),
    /// Play a game in the terminal
    Play(play::Arguments),
    /// Play engines against each other
    Match(run_match::Arguments),
    /// Test whether an engine will survive a match
    Check(check::Arguments),
    /// Show the results of a match, its shards, or an event
    Report(report::Arguments),
    /// Run a pool and a final
    Event(event::Arguments),
    /// Show where games were won and lost
    Review(review::Arguments),
    /// Make puzzles from the mistakes in games
    Puzzles(puzzles::Arguments),
    /// Show what was played from a position, and how it went
    Explore(explore::Arguments),
    /// Write games in another format
    Convert(convert::Arguments),
    /// Value each game or position of some files
    Analyze(analyze::Arguments),
    /// Solve each position of a file
    Solve(solve::Arguments),
    /// Grow an opening book, or merge several
    Book(book::Arguments),
    /// Build or check an endgame table for Oware
    Tablebase(tablebase::Arguments),
    /// Run fixed searches, and show their node count and speed
    Bench,
    /// Write a shell's completions for this program
    Completions(completions::Arguments),
    /// Make the weights (for developers)
    #[cfg(feature = "train")]
    Train(train::Arguments),
}

/// A mistake on the command line. It gives exit code 2, as clap's own errors do, and any other failure gives 1.
#[derive(Debug)]
struct UsageError(String);

impl std::fmt::Display for UsageError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// Marks an error as a mistake on the command line.
fn usage_error(error: anyhow::Error) -> anyhow::Error {
    UsageError(format!("{error:#}")).into()
}

/// Runs the `sowflip` program with this process's arguments, and gives its exit code.
pub fn run() -> ExitCode {
    // `wild` expands wildcards on Windows, whose shells leave that to the program.
    run_command_line(wild::args_os()).into()
}

/// Runs the `sowflip` program inside another one, and gives its exit code. `arguments` are those after the program's
/// name. It takes over the process: it may catch signals, and it may exit without returning.
pub fn run_with(arguments: Vec<OsString>, launcher: Launcher) -> u8 {
    launcher.install();
    let code = run_command_line(["sowflip".into()].into_iter().chain(arguments));
    // Only a Rust `main` does this by itself. A failure has nowhere left to be reported.
    let _ = io::stdout().flush();
    code
}

fn run_command_line(words: impl Iterator<Item = OsString>) -> u8 {
    // The program around us may have a logger already.
    let _ = env_logger::try_init();
    apply_environment();
    let Err(error) = dispatch(Arguments::parse_from(words)) else { return 0 };
    // A reader that stops early, such as `head`, is not a failure.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    note(&format!("error: {error:#}"));
    if error.is::<UsageError>() { 2 } else { 1 }
}

/// Applies the environment variables that must take effect before the first engine is made.
fn apply_environment() {
    let requested = std::env::var_os("SOWFLIP_SIMD").unwrap_or_default().to_string_lossy().trim().to_lowercase();
    if !requested.is_empty()
        && let Err(reason) = simd::limit_to(&requested)
    {
        note(&format!("warning: SOWFLIP_SIMD asks for {}, {reason}; using {}", quote(&requested), simd::name_in_use()));
    }
    #[cfg(feature = "train")]
    crate::eval::EXTERNAL_WEIGHTS_LOADER.get_or_init(|| crate::tools::train::store::load_external_weights);
}

fn dispatch(arguments: Arguments) -> Result<()> {
    match arguments.command {
        Some(Command::Gui(arguments)) => gui::run(arguments),
        Some(Command::Play(arguments)) => play::run(&arguments),
        Some(Command::Event(arguments)) => event::run(&arguments),
        Some(Command::Match(arguments)) => run_match::run(&arguments),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Report(arguments)) => report::run(&arguments),
        Some(Command::Review(arguments)) => review::run(&arguments),
        Some(Command::Puzzles(arguments)) => puzzles::run(&arguments),
        Some(Command::Explore(arguments)) => explore::run(&arguments),
        Some(Command::Convert(arguments)) => convert::run(&arguments),
        Some(Command::Completions(arguments)) => completions::run(&arguments),
        Some(Command::Analyze(arguments)) => analyze::run(&arguments),
        Some(Command::Solve(arguments)) => solve::run(&arguments),
        Some(Command::Tablebase(arguments)) => tablebase::run(&arguments),
        Some(Command::Book(arguments)) => book::run(&arguments),
        Some(Command::Bench) => bench::run(),
        #[cfg(feature = "train")]
        Some(Command::Train(arguments)) => train::run(&arguments),
        None => {
            let engine = arguments.settings.engine(arguments.variant.unwrap_or(Variant::standard()))?;
            stdio::serve(engine, arguments.variant.is_some());
            Ok(())
        }
    }
}

const CANNOT_WRITE_STDOUT: &str = "cannot write to stdout";

/// Writes a line to stdout. Unlike `println!`, it does not panic if the pipe has been closed.
fn print_line(text: &str) -> Result<()> {
    writeln!(io::stdout(), "{text}").context(CANNOT_WRITE_STDOUT)
}
