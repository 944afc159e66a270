//! What the engine tells a person who asks: a hint, every move's value, a review.

use anyhow::{Result, ensure};

use super::session::{Next, PlaySession};
use crate::rules::Move;
use crate::search::PvLine;
use crate::study::practice;
use crate::study::review::{Scope, print};
use crate::support::columns::{row, table};
use crate::tools::cli::review::Crew;

/// So much of what follows a move is shown beside its value.
const MOVES_SHOWN: usize = 10;

impl PlaySession<'_> {
    fn best_lines(&mut self, count: usize) -> Result<Vec<PvLine>> {
        self.check_goes_on()?;
        self.think(|engine, control, report| engine.analyze(&engine.limits(), count, control, report))
    }

    pub fn hint(&mut self) -> Result<Next> {
        self.check_goes_on()?;
        if self.practice.is_some() {
            let best = self.think(practice::best_move)?;
            let name = self.record.variant().move_name(best.mv);
            return self.tell(&format!("Hint: {name}, which {}.", practice::outcome(best.value)));
        }
        let (best, variant) = (self.best_lines(1)?.swap_remove(0), self.record.variant());
        let certainty = if best.is_exact { "with best play" } else { "by my guess" };
        let name = variant.move_name(best.first_move());
        self.tell(&format!(
            "Hint: {name}, which leaves you at {:+.1} {}s {certainty}.",
            best.score(),
            variant.score_unit
        ))
    }

    pub fn values(&mut self) -> Result<Next> {
        let (lines, variant) = (self.best_lines(Move::COUNT)?, self.record.variant());
        let describe = |line: &PvLine| {
            let following = variant.move_names(line.moves[1..].iter().copied().take(MOVES_SHOWN)).join(" ");
            row![
                variant.move_name(line.first_move()),
                print::value(line),
                if line.is_exact { "exact" } else { "" },
                following
            ]
        };
        let header = row!["move", "value", "", "then"];
        self.tell(&table("<><", [header].into_iter().chain(lines.iter().map(describe))))
    }

    /// Of the whole line that `moves` lists, wherever in it the board stands.
    pub fn review(&mut self) -> Result<Next> {
        let record = self.record.current_line();
        ensure!(record.ply() > record.details.given, "there is no move to review yet");
        let mut crew = Crew::new(&self.arguments.settings)?;
        let review = crew.review(record, Scope::default(), "Ctrl-C stops", &self.new_search())?;
        self.tell(&format!("{}\n\nTo try another move than number N, goto the one before it.", print::as_text(&review)))
    }
}
