//! The engine: its options, the game that it is asked about, and typed calls to think.

mod any_path;
pub mod bench;
pub mod book;
mod clock;
mod game;
mod host;
mod house;
mod level;
mod limits;
mod options;
mod variant;

pub use any_path::{OnIteration, Solution, SolvedValue};
pub use clock::{Clock, Clocks, TimeControl};
pub use game::{Game, Outcome, PlayedMove};
pub use host::{Host, NoHost};
pub use house::{every_variant, listed_variants};
pub use level::FULL_STRENGTH;
pub use limits::Limits;
pub use options::{OPTIONS, OptionKind, OptionSpec, Options, ResourceLimits, TablebaseChoice};
pub use variant::{VARIANTS, Variant};

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::rules::{Move, Side};
use crate::search::{MAX_DEPTH, PvLine, SearchControl, SearchRequest, SearchTables, Tablebase, TimeBudget};
use crate::support::random::{Random, fresh_seed};
use book::Book;

pub struct Engine {
    game: Game,
    options: Options,
    tables: SearchTables,
    host: Box<dyn Host>,
    allowance: Option<ResourceLimits>,
    /// The file that the option `bookfile` names; empty if there is none.
    own_book: Vec<u8>,
    /// The stream of random choices, which only the option `seed` starts again.
    random: Random,
    /// After a move of ours: the game's key then, and the reply we expect, if we have one.
    expectation: Option<(u64, Option<Move>)>,
}

impl Engine {
    pub fn new(variant: &'static Variant, host: impl Host + 'static) -> Result<Self> {
        let (game, options) = (Game::new(variant), Options::default());
        let (tables, mut host) = (SearchTables::new(options.hash as usize)?, Box::new(host));
        host.prepare_tablebase(variant);
        Ok(Self {
            game,
            options,
            tables,
            host,
            allowance: None,
            own_book: Vec::new(),
            random: Random::new(fresh_seed(), 0),
            expectation: None,
        })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn game_mut(&mut self) -> &mut Game {
        &mut self.game
    }

    pub fn variant(&self) -> &'static Variant {
        self.game.variant()
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn new_game(&mut self, variant: &'static Variant) {
        self.game = Game::new(variant);
        self.start_afresh(variant);
        self.expectation = None;
    }

    /// Goes on with another game, keeping what was learned if it is of the same variant.
    pub fn set_game(&mut self, game: Game) {
        if game.variant() != self.variant() {
            self.start_afresh(game.variant());
        }
        self.game = game;
    }

    /// Options that are set already stay as they are.
    pub fn restrict_resources(&mut self, allowance: ResourceLimits) {
        self.allowance = Some(allowance);
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        let (setting, mut options) = (OptionSpec::named(name)?, self.options.clone());
        setting.set(&mut options, value)?;
        self.allowance.map_or(Ok(()), |allowance| allowance.check(setting, &options))?;
        match setting.name {
            "hash" => self.resize_tables(options.hash)?,
            "bookfile" if value.eq_ignore_ascii_case(options::BUILT_IN) => self.own_book.clear(),
            "bookfile" => self.own_book = self.host.read_book(value)?,
            "tablebase" => {
                self.host.choose_tablebase(TablebaseChoice::of(value), self.game.variant())?;
                self.start_afresh(self.variant());
            }
            _ => {}
        }
        self.options = options;
        if setting.name == "seed" {
            self.restart_random();
        }
        Ok(())
    }

    /// Goes back to the beginning of the stream of random choices.
    pub fn restart_random(&mut self) {
        self.random = Random::new(self.options.seed.unwrap_or_else(fresh_seed), 0);
    }

    /// Random numbers for one choice. However many it takes, the stream goes on by one step.
    pub fn next_random(&mut self) -> Random {
        Random::new(self.random.bits(), 0)
    }

    fn resize_tables(&mut self, mebibytes: u64) -> Result<()> {
        let memory = self.host.memory_size().map(|bytes| bytes >> 20);
        if let Some(memory) = memory {
            ensure!(mebibytes < memory, "hash {mebibytes} MiB is more than the {memory} MiB of memory here");
        }
        self.tables = SearchTables::new(usize::try_from(mebibytes).unwrap_or(usize::MAX))
            .with_context(|| format!("hash {mebibytes} MiB"))?;
        // Taking memory that may not be there could get the process killed.
        if memory.is_some() {
            self.tables.prefault();
        }
        Ok(())
    }

    /// Drops all that searches have learned.
    pub fn clear_tables(&mut self) {
        self.tables.clear();
    }

    fn start_afresh(&mut self, variant: &'static Variant) {
        self.tables.clear();
        self.host.prepare_tablebase(variant);
    }

    fn tablebase(&self, is_timed: bool, control: &SearchControl) -> Tablebase {
        match TablebaseChoice::of(&self.options.tablebase) {
            TablebaseChoice::Off => Tablebase::Off,
            _ => self.host.tablebase(self.variant(), is_timed, control),
        }
    }

    /// The limits that the options set.
    pub fn limits(&self) -> Limits {
        Limits::from_options(&self.options)
    }

    /// The time that a search under `limits` would be given.
    pub fn time_budget(&self, limits: &Limits) -> Option<TimeBudget> {
        limits.budget(self.game.moves_to_go(), Duration::from_millis(self.options.overhead))
    }

    /// Chooses a move for `side`, or else for the mover, on that side's clock.
    pub fn choose_move_for(
        &mut self,
        side: Option<Side>,
        clocks: Clocks,
        control: &SearchControl,
        report: OnIteration,
    ) -> Result<PvLine> {
        let mut game = self.game.clone();
        if let Some(side) = side {
            game.give_turn_to(side)?;
        }
        let limits = Limits { clock: clocks.of(game.mover()), ..self.limits() };
        let asked_about = std::mem::replace(&mut self.game, game);
        let line = self.choose_move(&limits, 1, control, report);
        self.game = asked_about;
        line
    }

    /// Notes that the first move of `line` has been played and has led to `game`, so that pondering can begin.
    pub fn expect_reply(&mut self, game: &Game, line: &PvLine) {
        self.expectation = Some((game.key(), line.moves.get(1).copied()));
    }

    /// The move to play at the set level, with at least `lines` lines reported on the way.
    pub fn choose_move(
        &mut self,
        limits: &Limits,
        lines: usize,
        control: &SearchControl,
        report: OnIteration,
    ) -> Result<PvLine> {
        let mut request = self.request(limits, lines)?;
        let mut random = self.next_random();
        if let Some(line) = self.book_line(limits, &request, &mut random) {
            report(std::slice::from_ref(&line));
            return Ok(line);
        }
        random.shuffle(&mut request.moves);
        if self.game.legal().len() == 1 && !limits.is_infinite {
            (request.depth, request.solver_max_plies) = (1, 0);
        }
        let Some(level) = level::weakened(self.options.level).filter(|_| !limits.is_infinite || limits.is_pondering)
        else {
            return Ok(self.think(&request, limits, control, report).swap_remove(0));
        };
        control.limit_nodes(level.nodes);
        request.multi_pv = request.moves.len();
        let mut candidates = self.think(&request, limits, control, &mut |all| report(&all[..lines.min(all.len())]));
        let picked = level.pick(candidates.clone(), self.variant(), &mut random);
        // A GUI takes the last report for the reason behind the move.
        candidates.sort_by_key(|line| line.first_move() != picked.first_move());
        report(&candidates[..lines.min(candidates.len())]);
        Ok(picked)
    }

    /// The best `lines` moves at full strength, best first.
    pub fn analyze(
        &mut self,
        limits: &Limits,
        lines: usize,
        control: &SearchControl,
        report: OnIteration,
    ) -> Result<Vec<PvLine>> {
        let request = self.request(limits, lines)?;
        Ok(self.think(&request, limits, control, report))
    }

    /// The best move, or `all` moves, with proven values. Only a stop ends it early.
    pub fn solve(&mut self, all: bool, control: &SearchControl, report: OnIteration) -> Result<Vec<Solution>> {
        let request = self.request(&Limits::default(), if all { Move::COUNT } else { 1 })?;
        self.tables.tablebase = self.tablebase(false, control);
        Ok(self.game.track().solve(&request, &mut self.tables, control, report)?)
    }

    pub fn perft(&self, depth: u8, control: &SearchControl) -> Result<u64> {
        Ok(self.game.track().perft(depth, control)?)
    }

    pub fn wants_to_ponder(&self) -> bool {
        let is_waiting_for_reply = self.expectation.is_some_and(|(key, _)| key == self.game.key());
        self.options.ponder && is_waiting_for_reply && level::weakened(self.options.level).is_none()
    }

    /// Thinks about the expected reply until stopped. What it finds stays in the tables.
    pub fn ponder(&mut self, control: &SearchControl) {
        let actual = self.game.clone();
        if let Some((_, Some(reply))) = self.expectation {
            self.game.push(reply);
        }
        let limits = Limits { is_infinite: true, depth: self.limits().depth, ..Limits::default() };
        // At the end of a game there is nothing to think about, which is no fault.
        let _ = self.analyze(&limits, 1, control, &mut |_| {});
        self.game = actual;
        if !control.was_stopped() {
            self.expectation = None;
        }
    }

    /// The book only ever chooses a move to play at full strength; analysis does not read it.
    fn book_line(&self, limits: &Limits, request: &SearchRequest, random: &mut Random) -> Option<PvLine> {
        let is_to_play = request.multi_pv == 1 && (!limits.is_infinite || limits.is_pondering);
        if !self.options.book || !is_to_play || level::weakened(self.options.level).is_some() {
            return None;
        }
        let choice = self.book()?.pick(&self.game, &request.moves, random)?;
        Some(PvLine::estimate(vec![choice.mv], choice.value, 0))
    }

    fn book(&self) -> Option<Book<'_>> {
        let own = Book::trusted(&self.own_book).filter(|book| book.is_for(self.variant()));
        own.or_else(|| Book::trusted((self.variant().book)()))
    }

    /// Every move that the book values here, best first, and whether it is among those to play.
    pub fn book_moves(&self) -> Result<Vec<(PvLine, bool)>> {
        self.game.track().fetch_data()?;
        let Some(book) = self.book() else { return Ok(Vec::new()) };
        let recommended = book.recommended(&self.game);
        let marked = |line: PvLine| {
            let is_recommended = recommended.iter().any(|choice| choice.mv == line.first_move());
            (line, is_recommended)
        };
        Ok(book.lines(&self.game).into_iter().map(marked).collect())
    }

    fn request(&self, limits: &Limits, lines: usize) -> Result<SearchRequest> {
        if self.game.is_over() {
            bail!("game over");
        }
        let moves =
            self.game.legal().filter(|mv| limits.moves.is_empty() || limits.moves.contains(mv)).collect::<Vec<_>>();
        ensure!(!moves.is_empty(), "none of the moves to search is legal");
        self.game.track().fetch_data()?;
        let depth = limits.depth.unwrap_or(MAX_DEPTH);
        let (threads, selective) = (self.options.threads as usize, self.options.selective);
        Ok(SearchRequest {
            moves,
            multi_pv: lines,
            depth,
            solver_max_plies: depth + limits.solver_extra_plies,
            threads,
            selective,
        })
    }

    fn think(
        &mut self,
        request: &SearchRequest,
        limits: &Limits,
        control: &SearchControl,
        report: OnIteration,
    ) -> Vec<PvLine> {
        if let Some(nodes) = limits.nodes {
            control.limit_nodes(nodes);
        }
        let budget = self.time_budget(limits).filter(|_| !limits.is_infinite);
        if let Some(budget) = budget {
            control.limit_time(budget);
        }
        self.tables.tablebase = self.tablebase(budget.is_some() || limits.is_pondering, control);
        self.tables.new_search();
        self.game.track().think(request, &self.tables, control, report)
    }
}
