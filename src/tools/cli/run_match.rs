//! `sowflip match`: engines against each other.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Arg, ArgAction, ArgMatches};

use super::report::AnchorFlag;
use super::settings::split_pair;
use super::{say, wrong_call};
use crate::engine::Variant;
use crate::support::text::{counted, quote};
use crate::tools::arena::engines::entrant::Entrant;
use crate::tools::arena::engines::exchange_log::ExchangeLog;
use crate::tools::arena::engines::process;
use crate::tools::arena::matches::openings::{Choice, Openings, Source};
use crate::tools::arena::matches::plan::{MOST_ENGINES, Plan};
use crate::tools::arena::matches::runner::{Match, check_dialect};
use crate::tools::arena::matches::schedule::{Schedule, Shard};
use crate::tools::arena::matches::{folder, names};
use crate::tools::arena::referee::adjudication::Adjudication;
use crate::tools::arena::results::sprt::Sprt;
use crate::tools::arena::results::summary;
use crate::tools::arena::{analyst, interruption};
use crate::tools::files::{Force, shown};
use crate::tools::terminal::progress::note;

const KEYS_HELP: &str = "\
Engine keys:
  name=TEXT          its name in the results [default: its program's, and what differs]
  cmd=PATH           its program [default: this one]
  arg=TEXT           an argument; may be repeated
  dir=PATH           the folder to run it in
  proto=DIALECT      native (the default), gtp, uci or nboard
  option.NAME=VALUE  one of its options
  depth=N, nodes=N, movetime=MS, tc=SECONDS[+INCREMENT]   its limits
  timemargin=MS      time allowed over a limit [default: 100]
  timeout=SECONDS    silence that counts as a hang [default: 60]
  init=LINE          sent before each game; {side} is its side; may be repeated

Keys of --adjudicate:
  empties=N          solve Othello from so many empty squares
  table=on|PATH      end a game whose result the endgame table proves
  win=LEAD           a win, once both engines see this lead in discs or seeds
  draw=LEAD          a draw, once both see no more than this
  moves=N            for how many moves each must have seen it [default: 3]
  after=PLIES        no draw before this [default: 40]

Example:
  sowflip match --openings balanced:8 --out results --engine name=deep depth=6 --engine name=shallow depth=2";

type Pairs = Vec<(String, String)>;

#[derive(clap::Args)]
#[command(after_help = KEYS_HELP)]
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
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Schedule::MOST_GAMES_EACH))]
    games: Option<u64>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    concurrency: u16,
    /// Have the first engine play each of the others, instead of all playing all
    #[arg(long)]
    gauntlet: bool,
    /// balanced:PLIES, random:PLIES, or a file of moves or positions; each is played twice, with sides swapped
    #[arg(long, value_name = "SOURCE", default_value = "random:8")]
    openings: Source,
    /// Take only the first N moves of each game in the file of openings
    #[arg(long, value_name = "N")]
    opening_plies: Option<usize>,
    /// Take the file's openings in an order drawn from --seed
    #[arg(long)]
    shuffle: bool,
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
struct EngineGroups(Vec<Pairs>);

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
        Ok(Self(
            matches.get_occurrences("engine").into_iter().flatten().map(|pairs| pairs.cloned().collect()).collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|groups| *self = groups)
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let variant = arguments.variant;
    let engines = entrants(arguments).map_err(wrong_call)?;
    let anchor = arguments.anchor.among(engines.iter().map(|engine| engine.name.as_str()))?;
    let sprt = sprt(arguments).map_err(wrong_call)?;
    let adjudication = (!arguments.adjudicate.is_empty()).then(|| Adjudication::parse(&arguments.adjudicate, variant));
    let adjudication = adjudication.transpose().map_err(wrong_call)?;
    let (openings, games) = openings_and_games(arguments)?;
    let plan = Plan {
        variant: variant.name.to_owned(),
        games,
        seed: arguments.seed,
        openings: openings.identity.clone(),
        shard: arguments.shard.unwrap_or(Shard::WHOLE),
        sprt,
        programs: engines.iter().map(folder::program_digest).collect::<Result<_>>()?,
        // With two engines it is the same match.
        gauntlet: (arguments.gauntlet && engines.len() > 2).then_some(0),
        engines,
        earlier: Vec::new(),
        adjudication,
    };
    interruption::heed(|| {
        process::kill_all();
        analyst::stop_all();
    })?;
    let log = arguments.log.as_deref().map(|path| ExchangeLog::open(path, Force::by_flag(arguments.force)));
    let played = Match {
        plan,
        variant,
        openings: Mutex::new(openings),
        log: log.transpose()?.map(Arc::new),
        concurrency: arguments.concurrency.into(),
        folder: arguments.out.as_deref(),
        allows_changed_engines: arguments.allow_changed_engines,
    }
    .run();
    if interruption::has_come() {
        played.iter().try_for_each(|tally| say(&summary::as_text(tally, anchor)))?;
        bail!("interrupted{}", if arguments.out.is_some() { "; the same command resumes the match" } else { "" });
    }
    let tally = played?;
    if let Some(out) = arguments.out.as_ref().filter(|_| tally.players.iter().any(|player| !player.forfeits.is_empty()))
    {
        note(&format!("to look at forfeited game N: sowflip review {} --id N", shown(&out.join("games.jsonl"))));
    }
    say(&summary::as_text(&tally, anchor))
}

/// The openings, and the number of games for each pairing.
fn openings_and_games(arguments: &Arguments) -> Result<(Openings, u64)> {
    let Arguments { variant, seed, shuffle: shuffles, opening_plies: plies, .. } = *arguments;
    if plies.is_some() && !matches!(arguments.openings, Source::File(_)) {
        return Err(wrong_call(anyhow!("--opening-plies cuts the games of a file, and --openings names none")));
    }
    let choice = Choice { variant, seed, shuffles, plies, takes_variations: true };
    let mut openings = Openings::new(&arguments.openings, &choice)?;
    // A folder that holds a match on the file's main lines alone goes on with those.
    if let (Some(out), Some(main_lines)) = (&arguments.out, &openings.main_lines)
        && folder::read_plan(out)?.is_some_and(|plan| plan.openings == *main_lines)
    {
        note("this match was begun without the variations of its openings, and goes on without them");
        openings = Openings::new(&arguments.openings, &Choice { takes_variations: false, ..choice })?;
    }
    openings.notes.iter().for_each(|text| note(text));
    if let Some(out) = arguments.out.as_ref().filter(|_| openings.are_balanced()) {
        folder::recall_openings(out, &mut openings)?;
    }
    let wanted = arguments.games.unwrap_or(if arguments.sprt.is_some() { 10_000 } else { 100 });
    let found = openings.prepare(Schedule::openings_for(wanted))?;
    // An open-ended test goes as far as the openings reach.
    let is_open_ended = arguments.sprt.is_some() && arguments.games.is_none();
    let games = if is_open_ended { wanted.min(2 * found.max(1) as u64) } else { wanted };
    let needed = Schedule::openings_for(games);
    if found < needed {
        let needed = counted(needed, "distinct opening");
        return Err(wrong_call(anyhow!("{games} games need {needed}, and --openings gives {found}")));
    }
    Ok((openings, games))
}

fn entrants(arguments: &Arguments) -> Result<Vec<Entrant>> {
    let groups = &arguments.engines.0;
    ensure!(
        (2..=MOST_ENGINES).contains(&groups.len()),
        "a match needs from 2 to {MOST_ENGINES} engines, each after its own --engine"
    );
    let entrant = |pairs: &Pairs| {
        let mut entrant = Entrant::default();
        arguments.each.iter().chain(pairs).try_for_each(|(key, value)| entrant.set(key, value)).map(|()| entrant)
    };
    let mut entrants: Vec<Entrant> = groups.iter().map(entrant).collect::<Result<_>>()?;
    // A plan that cannot be read is reported when the folder is claimed.
    let stored = arguments.out.as_deref().and_then(|out| folder::read_plan(out).ok()?);
    names::fill_in(&mut entrants, stored.as_ref().map_or(&[], |plan| &plan.engines));
    for (index, entrant) in entrants.iter().enumerate() {
        let is_taken = entrants[..index].iter().any(|earlier| earlier.name == entrant.name);
        ensure!(!is_taken, "two engines are named {}", quote(&entrant.name));
        check_dialect(entrant, arguments.variant)?;
    }
    Ok(entrants)
}

fn sprt(arguments: &Arguments) -> Result<Option<Sprt>> {
    ensure!(arguments.sprt.is_none() || arguments.engines.0.len() == 2, "--sprt compares exactly two engines");
    arguments.sprt.as_deref().map(Sprt::parse).transpose()
}
