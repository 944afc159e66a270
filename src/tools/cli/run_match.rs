//! `sowflip match`: engines against each other.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Arg, ArgAction, ArgMatches};

use super::report::AnchorFlag;
use super::settings::split_pair;
use super::{print_line, usage_error};
use crate::engine::Variant;
use crate::support::text::{pluralise, quote};
use crate::tools::arena::engines::config::EngineConfig;
use crate::tools::arena::engines::exchange_log::ExchangeLog;
use crate::tools::arena::engines::{names, process};
use crate::tools::arena::matches::folder;
use crate::tools::arena::matches::plan::{MAX_ENGINES, Plan};
use crate::tools::arena::matches::runner::Match;
use crate::tools::arena::matches::schedule::{Schedule, Shard};
use crate::tools::arena::openings::{OpeningOptions, OpeningSource, Openings};
use crate::tools::arena::referee::adjudication::Adjudication;
use crate::tools::arena::results::sprt::Sprt;
use crate::tools::arena::results::summary;
use crate::tools::arena::{internal_engine, interrupt, migration};
use crate::tools::files::{Force, display_path};
use crate::tools::terminal::progress::note;

pub(super) const ENGINE_KEYS_HELP: &str = "\
Engine keys:
  name=TEXT          its name in the results [default: its program's, and what differs]
  cmd=PATH           its program [default: this one]
  arg=TEXT           an argument; may be repeated
  dir=PATH           the folder to run it in
  proto=DIALECT      native (the default), gtp, uci or nboard
  option.NAME=VALUE  one of its options
  depth=N, nodes=N, movetime=MS, tc=SECONDS[+INCREMENT]   its limits
  timemargin=MS      time allowed over a limit [default: 100]
  timeout=SECONDS    silence that counts as a hang [default: 60 in a match, 10 in a check]
  init=LINE          sent before each game; {side} is its side; may be repeated";

const OTHER_HELP: &str = "\
Keys of --adjudicate:
  empties=N          solve Othello from so many empty squares
  table=on|PATH      end a game whose result the endgame table proves
  win=LEAD           a win, once both engines see this lead in discs or seeds
  draw=LEAD          a draw, once both see no more than this
  moves=N            for how many moves each must have seen it [default: 3]
  after=PLIES        no draw before this [default: 40]

Example:
  sowflip match --openings balanced:8 --out results --engine name=deep depth=6 --engine name=shallow depth=2";

const DEFAULT_GAMES: u64 = 100;
const DEFAULT_SPRT_GAMES: u64 = 10_000;

type KeyValues = Vec<(String, String)>;

#[derive(clap::Args)]
#[command(after_help = format!("{ENGINE_KEYS_HELP}\n\n{OTHER_HELP}"))]
pub struct Arguments {
    #[command(flatten)]
    engines: EngineGroups,
    /// Keys for all engines; an engine's own take precedence
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = split_pair)]
    each: Vec<(String, String)>,
    /// The variant to play
    #[arg(long, value_name = "NAME", default_value = "othello", value_parser = Variant::named)]
    variant: &'static Variant,
    /// Games for each pairing [default: 100, or at most 10000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Schedule::MAX_GAMES_PER_PAIRING))]
    games: Option<u64>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Have the first engine play each of the others, instead of all playing all
    #[arg(long)]
    gauntlet: bool,
    /// balanced:PLIES, random:PLIES, or a file of moves or positions; each is played twice, with sides swapped
    #[arg(long, value_name = "SOURCE", default_value = "random:8")]
    openings: OpeningSource,
    /// Take only the first N moves of each game in the file of openings
    #[arg(long, value_name = "N")]
    opening_plies: Option<usize>,
    /// Take the file's openings in an order drawn from --seed
    #[arg(long)]
    shuffle: bool,
    /// Use the openings again if there are too few, as random:0 always does
    #[arg(long)]
    repeat_openings: bool,
    /// End games early, by the keys below
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., value_parser = split_pair)]
    adjudicate: Vec<(String, String)>,
    #[command(flatten)]
    anchor: AnchorFlag,
    /// Decides the openings, and the choices of our own engine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The folder for the games; the same command resumes it, also with more games or engines
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Stop once decided: elo0=0 elo1=5 alpha=0.05 beta=0.05 model=normalized|logistic
    #[arg(long, value_name = "KEY=VALUE", num_args = 0.., value_parser = split_pair)]
    sprt: Option<Vec<(String, String)>>,
    /// Play only this part of the schedule
    #[arg(long, value_name = "I/N", conflicts_with = "sprt")]
    shard: Option<Shard>,
    /// Append every line to and from the engines to this file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Let --log append to a file of games or other data
    #[arg(long)]
    force: bool,
    /// Resume although an engine's program has changed
    #[arg(long)]
    allow_changed_engines: bool,
}

/// The keys after each `--engine`. Clap's derive would run the groups together.
struct EngineGroups(Vec<KeyValues>);

impl clap::Args for EngineGroups {
    fn augment_args(command: clap::Command) -> clap::Command {
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").help("An engine; give two or more");
        command.arg(engine.num_args(0..).action(ArgAction::Append).required(true).value_parser(split_pair))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineGroups {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let groups = matches.get_occurrences("engine").into_iter().flatten();
        Ok(Self(groups.map(|pairs| pairs.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let variant = arguments.variant;
    let engines = parse_engines(arguments).map_err(usage_error)?;
    let anchor = arguments.anchor.checked(engines.iter().map(|engine| engine.name.as_str()))?;
    let sprt = parse_sprt(arguments).map_err(usage_error)?;
    let adjudication = parse_adjudication(arguments).map_err(usage_error)?;
    let mut openings = load_openings(arguments)?;
    let games = games_per_pairing(arguments, &mut openings)?;
    let plan = Plan {
        variant: variant.name.to_owned(),
        games,
        seed: arguments.seed,
        openings: openings.identity.clone(),
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
        sprt,
        program_hashes: engines.iter().map(folder::program_hash).collect::<Result<_>>()?,
        // With two engines, a gauntlet is the same as a round robin.
        gauntlet: (arguments.gauntlet && engines.len() > 2).then_some(0),
        engines,
        earlier_phases: Vec::new(),
        adjudication,
    };
    interrupt::set_handler(|| {
        process::kill_all();
        internal_engine::stop_all();
    })?;
    let log = match &arguments.log {
        Some(path) => Some(Arc::new(ExchangeLog::open(path, Force::from_flag(arguments.force))?)),
        None => None,
    };
    let result = Match {
        plan,
        variant,
        openings: Mutex::new(openings),
        log,
        concurrency: arguments.concurrency.into(),
        folder: arguments.out.as_deref(),
        allows_changed_engines: arguments.allow_changed_engines,
    }
    .run();
    if interrupt::is_requested() {
        if let Ok(tally) = &result {
            print_line(&summary::as_text(tally, anchor))?;
        }
        bail!("interrupted{}", if arguments.out.is_some() { "; the same command resumes the match" } else { "" });
    }
    let tally = result?;
    let has_forfeits = tally.players.iter().any(|player| !player.forfeits.is_empty());
    if has_forfeits && let Some(out) = &arguments.out {
        note(&format!("to look at forfeited game N: sowflip review {} --id N", display_path(&out.join("games.jsonl"))));
    }
    print_line(&summary::as_text(&tally, anchor))
}

fn load_openings(arguments: &Arguments) -> Result<Openings> {
    let source = &arguments.openings;
    if arguments.opening_plies.is_some() && !matches!(source, OpeningSource::File(_)) {
        return Err(usage_error(anyhow!("--opening-plies cuts the games of a file, and --openings names none")));
    }
    let options = OpeningOptions {
        variant: arguments.variant,
        seed: arguments.seed,
        shuffle: arguments.shuffle,
        max_plies: arguments.opening_plies,
        include_variations: true,
        repeat: arguments.repeat_openings,
    };
    let mut openings = Openings::new(source, &options)?;
    if let Some(out) = &arguments.out {
        let stored_identity = || Ok(folder::read_plan(out)?.map(|plan| plan.openings));
        openings = migration::drop_variations_for_old_match(openings, source, &options, stored_identity)?;
    }
    for text in &openings.notes {
        note(text);
    }
    // Restoring would count a repeated opening as a new one, and so change the length of the cycle.
    if openings.are_balanced()
        && !openings.repeats
        && let Some(out) = &arguments.out
    {
        folder::restore_openings(out, &mut openings)?;
    }
    Ok(openings)
}

/// Decides the number of games for each pairing, and checks that there are enough openings for them.
fn games_per_pairing(arguments: &Arguments, openings: &mut Openings) -> Result<u64> {
    let wanted = arguments.games.unwrap_or(if arguments.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES });
    let found = openings.prepare(Schedule::openings_for(wanted))?;
    // An SPRT without `--games` runs only as long as the openings last.
    let is_open_ended = arguments.sprt.is_some() && arguments.games.is_none();
    let games = if is_open_ended { wanted.min(2 * found.max(1) as u64) } else { wanted };
    let needed = Schedule::openings_for(games);
    if found < needed {
        let needed = pluralise(needed, "distinct opening");
        let advice = if found > 0 { "; --repeat-openings uses them again" } else { "" };
        return Err(usage_error(anyhow!("{games} games need {needed}, and --openings gives {found}{advice}")));
    }
    Ok(games)
}

fn parse_engines(arguments: &Arguments) -> Result<Vec<EngineConfig>> {
    let groups = &arguments.engines.0;
    ensure!(
        (2..=MAX_ENGINES).contains(&groups.len()),
        "a match needs from 2 to {MAX_ENGINES} engines, each after its own --engine"
    );
    let mut engines = Vec::new();
    let mut left_out = Vec::new();
    for (index, own_keys) in groups.iter().enumerate() {
        let mut config = EngineConfig::from_keys(arguments.each.iter().chain(own_keys))?;
        left_out.extend(remove_unfit_shared_limits(&mut config, own_keys).into_iter().map(|why| (index, why)));
        engines.push(config);
    }
    // A plan that cannot be read is reported later, when the folder is locked.
    let stored = arguments.out.as_deref().and_then(|out| folder::read_plan(out).ok()?);
    names::assign_defaults(&mut engines, stored.as_ref().map_or(&[], |plan| &plan.engines));
    for (index, engine) in engines.iter().enumerate() {
        let is_taken = engines[..index].iter().any(|earlier| earlier.name == engine.name);
        ensure!(!is_taken, "two engines are named {}", quote(&engine.name));
        engine.check_dialect(arguments.variant)?;
    }
    for (index, why) in left_out {
        note(&format!("warning: engine {} plays without {why}", quote(&engines[index].name)));
    }
    Ok(engines)
}

/// `--each` is for engines of all kinds, so an engine goes without a limit from it that its protocol lacks.
///
/// Returns each such limit with the reason.
fn remove_unfit_shared_limits(config: &mut EngineConfig, own_keys: &KeyValues) -> Vec<String> {
    let shared: Vec<&str> = config.limits().filter(|limit| own_keys.iter().all(|(key, _)| key != limit)).collect();
    let mut removed = Vec::new();
    for limit in shared {
        if let Some(why) = config.why_unfit(limit) {
            config.remove_limit(limit);
            removed.push(format!("the {limit} of --each, because {why}"));
        }
    }
    removed
}

fn parse_sprt(arguments: &Arguments) -> Result<Option<Sprt>> {
    ensure!(arguments.sprt.is_none() || arguments.engines.0.len() == 2, "--sprt compares exactly two engines");
    arguments.sprt.as_deref().map(Sprt::parse).transpose()
}

fn parse_adjudication(arguments: &Arguments) -> Result<Option<Adjudication>> {
    if arguments.adjudicate.is_empty() {
        return Ok(None);
    }
    Ok(Some(Adjudication::parse(&arguments.adjudicate, arguments.variant)?))
}
