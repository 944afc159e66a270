//! `sowflip check`: whether an engine will survive a match.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};

use super::run_match::ENGINE_KEYS_HELP;
use super::settings::split_pair;
use super::{print_line, usage_error};
use crate::engine::Variant;
use crate::support::text::pluralise;
use crate::tools::arena::engines::config::EngineConfig;
use crate::tools::arena::engines::exchange_log::ExchangeLog;
use crate::tools::arena::engines::process;
use crate::tools::arena::{check, interrupt};
use crate::tools::files::Force;

const EXAMPLE: &str = "Example:\n  sowflip check cmd=python3 arg=my_bot.py";

#[derive(clap::Args)]
#[command(after_help = format!("{ENGINE_KEYS_HELP}\n\n{EXAMPLE}"))]
pub struct Arguments {
    /// The engine, by the keys below, as after `match --engine`
    #[arg(value_name = "KEY=VALUE", value_parser = engine_key)]
    keys: Vec<(String, String)>,
    /// The variant to play
    #[arg(long, value_name = "NAME", default_value = "othello", value_parser = Variant::named)]
    variant: &'static Variant,
    /// Append every line to and from the engine to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Let --log append to a file of games or other data
    #[arg(long)]
    force: bool,
}

fn engine_key(text: &str) -> Result<(String, String)> {
    split_pair(text).map_err(|_| anyhow!("give the program as cmd=PROGRAM, and each of its arguments as arg=TEXT"))
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut config = EngineConfig::from_keys(&arguments.keys).map_err(usage_error)?;
    if config.name.is_empty() {
        config.name = config.program_name();
    }
    config.check_dialect(arguments.variant).map_err(usage_error)?;
    let log = arguments.log.as_ref().map(|path| ExchangeLog::open(path, Force::from_flag(arguments.force)));
    let log = log.transpose()?.map(Arc::new);
    interrupt::set_handler(process::kill_all)?;

    // The exit code is the verdict, so a reader that stops early must not end the tests.
    let failures = check::run(config, arguments.variant, log.clone(), |text| drop(print_line(text)))?;
    if let Some(log) = log {
        log.check()?;
    }
    ensure!(failures == 0, "{} failed", pluralise(failures, "test"));
    print_line("\nThe engine is ready for a match.")
}
