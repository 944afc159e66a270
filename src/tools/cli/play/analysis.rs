//! The commands that ask the engine for analysis: `hint`, `values` and `review`.

use anyhow::{Result, ensure};

use super::session::{NextStep, PlaySession};
use crate::rules::Move;
use crate::study::reasons;
use crate::study::review::{Progress, Review, Scope, print};
use crate::support::columns::{row, table};
use crate::tools::terminal::progress::with_progress_bar;

/// How many moves of the principal variation `values` shows after each move.
const PV_MOVES_SHOWN: usize = 10;

impl PlaySession<'_> {
    pub fn hint(&mut self) -> Result<NextStep> {
        self.ensure_playable()?;
        if self.drill.is_some() {
            return self.hint_in_drill();
        }
        let (best, reasons) = self.search(reasons::hint)?;
        let variant = self.record.variant();
        let certainty = if best.is_exact { "with best play" } else { "by my guess" };
        let name = variant.move_name(best.first_move());
        let why = reasons::in_words(&reasons, best.first_move(), variant).map(|words| format!(" It {words}."));
        let (score, unit, why) = (best.score(), variant.score_unit, why.unwrap_or_default());
        self.reply(&format!("Hint: {name}, which leaves you at {score:+.1} {unit}s {certainty}.{why}"))
    }

    pub fn values(&mut self) -> Result<NextStep> {
        self.ensure_playable()?;
        let lines =
            self.search(|engine, control, show| engine.analyze(&engine.limits(), Move::COUNT, control, show))?;
        let likely_moves = self.engine.predict(None)?.moves;
        let variant = self.record.variant();
        let mut rows = vec![row!["move", "value", "", "people", "then"]];
        for line in &lines {
            let continuation = variant.move_names(line.moves[1..].iter().copied().take(PV_MOVES_SHOWN)).join(" ");
            let proof = if line.is_exact { "exact" } else { "" };
            let likely = likely_moves.iter().find(|&&(mv, _)| mv == line.first_move());
            let share = likely.map_or(String::new(), |(_, probability)| format!("{:.0}%", 100.0 * probability));
            rows.push(row![variant.move_name(line.first_move()), print::value(line), proof, share, continuation]);
        }
        self.reply(&table("<><>", rows))
    }

    /// Reviews the whole line that `moves` lists, even if the board shows an earlier position.
    pub fn review(&mut self) -> Result<NextStep> {
        let record = self.record.current_line();
        ensure!(record.ply() > record.details.given, "there is no move to review yet");
        let mut engine = self.arguments.settings.engine_on_all_cores(record.variant())?;
        let control = self.new_search_control();
        let work = |progress: Progress| Review::of(record, Scope::default(), &mut engine, &control, progress);
        let review = with_progress_bar("Ctrl-C stops", work)?;
        self.reply(&format!(
            "{}\n\nTo try another move than number N, goto the one before it.",
            print::as_text(&review)
        ))
    }
}
