//! The engine, which every front end calls to choose, analyse or solve a move.
//!
//! It decides between the opening book and a search, turns limits and clocks into a time budget, and keeps the tables
//! from one search to the next. It neither parses nor prints.

mod any_path;
mod batch;
pub mod bench;
pub mod book;
mod bot;
mod clock;
mod configuration;
mod game;
mod host;
mod limits;
mod options;
pub mod people;
mod root_probe;
mod solving;
mod strength;
mod variant;

pub use bot::Bot;
pub use clock::{Clock, Clocks, TimeControl};
pub use game::{Game, Outcome, PlayedMove};
pub use host::{Host, NoHost};
pub use limits::Limits;
pub use options::{OPTIONS, OptionKind, OptionSpec, Options, ResourceLimits, TablebaseChoice};
pub use solving::{PartialResult, Solution, SolvedValue};
pub use strength::{FULL_STRENGTH, MAX_RATING, Strength};
pub use variant::{VARIANTS, Variant, every_variant, listed_variants};

pub use crate::search::OnIteration;

use std::time::Duration;

use anyhow::{Result, ensure};

use crate::rules::Move;
use crate::search::{
    self, MAX_DEPTH, PvLine, SearchControl, SearchRequest, SearchTables, Searchable, Tablebase, TimeBudget, Value,
    iterative_deepening,
};
use crate::solve::{GuidedSearch, Purpose};
use crate::support::random::{Random, fresh_seed};
use any_path::{AnyPath, with_path};
use book::Book;
use root_probe::Attempt;

/// A search within either limit is several times shorter than those that made the built-in books.
const QUICK_SEARCH_NODES: u64 = 150_000;
const QUICK_SEARCH_TIME: Duration = Duration::from_millis(50);

pub struct Engine {
    /// The game whose current position the engine thinks about.
    game: Game,
    options: Options,
    /// The one of the options `level` and `rating` that was set last. The other follows it.
    strength: Strength,
    tables: SearchTables,
    /// For the model of people.
    scratch_tables: Option<SearchTables>,
    host: Box<dyn Host>,
    resource_limits: Option<ResourceLimits>,
    /// The contents of the file that the option `bookfile` names. It is empty if there is none.
    custom_book: Vec<u8>,
    /// The stream of random choices. Only the option `seed` starts it again.
    random: Random,
    ponder_target: Option<PonderTarget>,
    /// For each of the two questions that settle a result, the latest attempt to solve an endgame's cycles.
    attempts: [Option<Attempt>; 2],
    /// If there is one, it chooses the moves. Analysis still comes from the search.
    bot: Option<Bot>,
}

/// What to ponder on after the engine has moved.
#[derive(Clone, Copy)]
struct PonderTarget {
    /// The key of the position after the engine's move.
    key: u64,
    expected_reply: Option<Move>,
}

impl Engine {
    pub fn new(variant: &'static Variant, mut host: impl Host + 'static) -> Result<Self> {
        let options = Options::default();
        let tables = SearchTables::new(options.hash as usize)?;
        host.prepare_tablebase(variant);
        Ok(Self {
            game: Game::new(variant),
            options,
            tables,
            scratch_tables: None,
            strength: Strength::Level(FULL_STRENGTH),
            host: Box::new(host),
            resource_limits: None,
            custom_book: Vec::new(),
            random: Random::new(fresh_seed(), 0),
            ponder_target: None,
            attempts: [None; 2],
            bot: None,
        })
    }

    /// Chooses the move to play, at the level or rating that is set. `on_iteration` is shown the best `multi_pv` lines.
    pub fn choose_move(
        &mut self,
        limits: &Limits,
        multi_pv: usize,
        control: &SearchControl,
        on_iteration: OnIteration,
    ) -> Result<PvLine> {
        let mut request = self.search_request(limits, multi_pv)?;
        let budget = self.time_budget(limits);
        if let Some(bot) = &mut self.bot {
            let movetime = budget.map(TimeBudget::expected);
            let mv = (bot.choose)(&self.game, Limits { movetime, clock: None, ..limits.clone() }, control)?;
            return Ok(PvLine::estimate(vec![mv], 0, 0));
        }
        let mut random = self.next_random();
        // UCI's `go infinite` comes here too. It asks for analysis, which uses neither the book nor a level.
        let is_analysis = limits.is_infinite && !limits.is_pondering;
        let is_weakened = self.options.level < FULL_STRENGTH && !is_analysis;

        let may_use_book = self.options.book && !is_analysis && multi_pv == 1 && !is_weakened;
        if may_use_book && let Some(line) = self.probe_book(&request.moves, limits, &mut random) {
            on_iteration(std::slice::from_ref(&line));
            return Ok(line);
        }

        // Shuffling varies the choice among equally good moves.
        random.shuffle(&mut request.moves);
        // A forced move is played at once.
        if self.game.legal().len() == 1 && !limits.is_infinite {
            request.depth = 1;
            request.solver_max_plies = 0;
        }
        if is_weakened {
            return self.choose_like_a_person(request, limits, control, on_iteration, &mut random);
        }
        let purpose = if is_analysis { Purpose::Analysis } else { Purpose::Play };
        Ok(self.search(&request, Some(purpose), limits, control, on_iteration).swap_remove(0))
    }

    /// The best `multi_pv` moves at full strength, best first.
    pub fn analyze(
        &mut self,
        limits: &Limits,
        multi_pv: usize,
        control: &SearchControl,
        on_iteration: OnIteration,
    ) -> Result<Vec<PvLine>> {
        let request = self.search_request(limits, multi_pv)?;
        Ok(self.search(&request, Some(Purpose::Analysis), limits, control, on_iteration))
    }

    /// The best move, or `all` moves, with proven values. Only `control` can end it early.
    pub fn solve(&mut self, all: bool, control: &SearchControl, on_iteration: OnIteration) -> Result<Vec<Solution>> {
        let request = self.search_request(&Limits::default(), if all { Move::COUNT } else { 1 })?;
        self.tables.tablebase = self.tablebase(false, control);
        let tables = &mut self.tables;
        let solutions =
            with_path!(self.game.path(), |path| solving::solve(path, &request, tables, control, on_iteration))?;
        for result in [0, 1] {
            self.note_attempt(result, solutions[0].range, Purpose::Analysis);
        }
        Ok(solutions)
    }

    /// The static evaluation for the mover: what the network says, with no search.
    pub fn evaluate(&self) -> Result<Value> {
        ensure!(!self.game.is_over(), "game over");
        self.game.fetch_data()?;
        Ok(with_path!(self.game.path(), |path| path.current().evaluate()))
    }

    pub fn perft(&self, depth: u8, control: &SearchControl) -> Result<u64> {
        Ok(with_path!(self.game.path(), |path| search::perft(path, depth, control))?)
    }

    fn search_request(&self, limits: &Limits, multi_pv: usize) -> Result<SearchRequest> {
        ensure!(!self.game.is_over(), "game over");
        let is_allowed = |mv: &Move| limits.moves.is_empty() || limits.moves.contains(mv);
        let moves: Vec<Move> = self.game.legal().filter(is_allowed).collect();
        ensure!(!moves.is_empty(), "none of the moves to search is legal");
        self.game.fetch_data()?;
        let depth = limits.depth.unwrap_or(MAX_DEPTH);
        Ok(SearchRequest {
            moves,
            multi_pv,
            depth,
            solver_max_plies: depth + limits.solver_extra_plies,
            threads: self.options.threads as usize,
            selective: self.options.selective,
        })
    }

    /// Starts the clock, and runs the search that was compiled for the current game. A weak level has no
    /// `purpose`, since the root probe would make it perfect in the endgame.
    fn search(
        &mut self,
        request: &SearchRequest,
        purpose: Option<Purpose>,
        limits: &Limits,
        control: &SearchControl,
        on_iteration: OnIteration,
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
        let guided = purpose.and_then(|purpose| {
            let verdicts = self.probe_root(&request.moves, request.multi_pv > 1, purpose, limits, control)?;
            Some(GuidedSearch::new(&verdicts, request.multi_pv, purpose))
        });
        with_path!(self.game.path(), |path| match &guided {
            Some(search) => search.run(path, request, &self.tables, control, on_iteration),
            None => iterative_deepening(path, request, &self.tables, control, on_iteration),
        })
    }

    /// The time that a search under `limits` would get.
    pub fn time_budget(&self, limits: &Limits) -> Option<TimeBudget> {
        limits.time_budget(self.game.moves_to_go(), Duration::from_millis(self.options.overhead))
    }

    fn tablebase(&self, is_timed: bool, control: &SearchControl) -> Tablebase {
        match TablebaseChoice::of(&self.options.tablebase) {
            TablebaseChoice::Off => Tablebase::Off,
            _ => self.host.tablebase(self.variant(), is_timed, control),
        }
    }

    /// The book that replaces a search under `limits`. A user's own book may come from searches of any length, so all
    /// of it is trusted.
    fn book(&self, limits: &Limits) -> Option<Book<'_>> {
        let custom = Book::parse_unchecked(&self.custom_book).filter(|book| book.is_for(self.variant()));
        let is_quick = limits.most_nodes() < QUICK_SEARCH_NODES
            || self.time_budget(limits).is_some_and(|budget| budget.expected() < QUICK_SEARCH_TIME);
        let built_in = || Book::parse_unchecked((self.variant().book)());
        custom.or_else(|| if is_quick { built_in() } else { built_in().map(Book::well_tested_only) })
    }

    fn probe_book(&self, moves: &[Move], limits: &Limits, random: &mut Random) -> Option<PvLine> {
        let choice = self.book(limits)?.pick(&self.game, moves, random)?;
        Some(PvLine::estimate(vec![choice.mv], choice.value, 0))
    }

    /// Every move that has a value in the book, best first, and whether the engine might play it.
    pub fn book_moves(&self) -> Result<Vec<(PvLine, bool)>> {
        self.game.fetch_data()?;
        let Some(book) = self.book(&self.limits()) else { return Ok(Vec::new()) };
        let recommended = book.recommended(&self.game);
        let with_mark = |line: PvLine| {
            let is_recommended = recommended.iter().any(|choice| choice.mv == line.first_move());
            (line, is_recommended)
        };
        Ok(book.lines(&self.game).into_iter().map(with_mark).collect())
    }

    /// Notes that the first move of `line` has been played and has led to `game`, so that pondering can begin.
    pub fn expect_reply(&mut self, game: &Game, line: &PvLine) {
        self.ponder_target = Some(PonderTarget { key: game.key(), expected_reply: line.moves.get(1).copied() });
    }

    pub fn wants_to_ponder(&self) -> bool {
        let is_waiting_for_reply = self.ponder_target.is_some_and(|target| target.key == self.game.key());
        self.options.ponder && is_waiting_for_reply && self.options.level == FULL_STRENGTH && self.bot.is_none()
    }

    /// Pondering: searches the position after the expected reply until it is stopped. If the opponent does play that
    /// reply, the next search finds much of its work in the transposition table.
    pub fn ponder(&mut self, control: &SearchControl) {
        let actual_game = self.game.clone();
        if let Some(reply) = self.ponder_target.and_then(|target| target.expected_reply) {
            self.game.push(reply);
        }
        let limits = Limits { is_infinite: true, depth: self.limits().depth, ..Limits::default() };
        // The only error is that the reply has ended the game, and then there is nothing to ponder on.
        let _ = self.analyze(&limits, 1, control, &mut |_| {});
        self.game = actual_game;
        if !control.was_stopped() {
            self.ponder_target = None;
        }
    }
}
