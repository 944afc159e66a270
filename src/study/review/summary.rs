//! A player's profile in words and figures. The terminal and the page show the same sections.

use serde_json::{Value, json};

use super::print::{in_score_units, total_as_json};
use super::profile::{Example, Form, Habit, PHASES, Profile, total_loss};
use super::totals::Total;
use crate::study::reasons::Kind;
use crate::support::columns::{row, table};
use crate::support::text::{capitalised, join_with_and, pluralise, printable};

/// A section shows no more rows than this. JSON has them all.
const MAX_ROWS: usize = 10;
const MAX_EXAMPLES: usize = 4;

pub struct Row {
    pub label: String,
    pub figure: String,
    /// The figure as a number, for the length of a bar.
    pub amount: f64,
    pub detail: String,
    /// A few of the moves that the row is about.
    pub examples: Vec<Example>,
}

pub struct Section {
    pub title: &'static str,
    /// What the figures are, or why there are no rows.
    pub caption: String,
    pub rows: Vec<Row>,
}

impl Section {
    fn new(title: &'static str, [caption, if_empty]: [&str; 2], rows: impl Iterator<Item = Row>) -> Self {
        let mut rows: Vec<Row> = rows.collect();
        let caption = match rows.len() {
            0 => if_empty.to_owned(),
            1..=MAX_ROWS => caption.to_owned(),
            count => format!("{caption}; the first {MAX_ROWS} of {count}"),
        };
        rows.truncate(MAX_ROWS);
        Self { title, caption, rows }
    }

    /// A row's amount as a percentage of the largest.
    pub fn percentage(&self, row: &Row) -> f64 {
        (100.0 * row.amount / self.rows.iter().map(|row| row.amount).fold(f64::EPSILON, f64::max)).round()
    }
}

/// A loss in discs or seeds, for each of `count` moves or games.
fn mean(loss: i64, count: usize) -> f64 {
    in_score_units(loss) / count.max(1) as f64
}

fn results(form: &Form) -> String {
    let counts = [(form.wins, "won"), (form.draws, "drawn"), (form.losses, "lost")];
    let words: Vec<_> =
        counts.iter().filter(|count| count.0 > 0).map(|(count, word)| format!("{count} {word}")).collect();
    if words.is_empty() { "no results".to_owned() } else { words.join(", ") }
}

fn percentage(part: usize, whole: usize) -> String {
    format!("{:.0}%", 100.0 * part as f64 / whole.max(1) as f64)
}

/// The main figures, each with its words.
pub fn headlines(profile: &Profile) -> [(String, String); 4] {
    let (form, total, unit) = (&profile.form, &profile.form.total, profile.variant.score_unit);
    let a_game = |count: usize| format!("{:.1}", count as f64 / total.games as f64);
    [
        (pluralise(total.games, "game"), results(form)),
        (format!("{:.2}", mean(total.loss, total.moves)), format!("{unit}s lost per move")),
        (percentage(total.best_moves, total.moves), "of moves were the best".to_owned()),
        (a_game(total.blunders), format!("blunders per game, {} mistakes", a_game(total.mistakes))),
    ]
}

fn phase_row((name, total): (&str, &Total)) -> Row {
    let amount = mean(total.loss, total.moves);
    let counts = [(total.moves, "move"), (total.mistakes, "mistake"), (total.blunders, "blunder")];
    let detail = counts.map(|(count, noun)| pluralise(count, noun)).join(", ");
    Row { label: capitalised(name), figure: format!("{amount:.2}"), amount, detail, examples: Vec::new() }
}

fn opening_row((name, side, form): (&str, &str, &Form)) -> Row {
    let amount = mean(form.opening_loss, form.total.games);
    let whole_game = mean(form.total.loss, form.total.games);
    let detail =
        format!("{} ({}); {whole_game:.1} from start to end", pluralise(form.total.games, "game"), results(form));
    Row {
        label: format!("{name}, as {}", capitalised(side)),
        figure: format!("{amount:.1}"),
        amount,
        detail,
        examples: Vec::new(),
    }
}

fn reason_row(kind: Kind, examples: &[Example], unit: &str) -> Row {
    Row {
        label: kind.heading().to_owned(),
        figure: examples.len().to_string(),
        amount: examples.len() as f64,
        detail: format!("{:.0} {unit}s in all; the worst:", in_score_units(total_loss(examples))),
        examples: examples.iter().copied().max_by_key(|example| example.loss).into_iter().collect(),
    }
}

fn habit_row(habit: &Habit) -> Row {
    let Habit { played, better, why, opening, examples } = habit;
    let place = opening.map_or(String::new(), |name| format!(" in the {name}"));
    let why = why.as_ref().map_or(String::new(), |why| format!("It {why}. "));
    let loss = mean(total_loss(examples), examples.len());
    Row {
        label: format!("{}. {played}{place}", examples[0].number),
        figure: examples.len().to_string(),
        amount: examples.len() as f64,
        detail: format!("{why}Better is {better}, by {loss:.1}."),
        examples: examples.iter().copied().take(MAX_EXAMPLES).collect(),
    }
}

pub fn sections(profile: &Profile) -> [Section; 4] {
    let unit = profile.variant.score_unit;
    let phases = PHASES.into_iter().zip(&profile.phases).filter(|(_, total)| total.moves > 0);
    let reasons = profile.reasons().into_iter().map(|(kind, examples)| reason_row(kind, examples, unit));
    let openings = profile.openings().into_iter().map(opening_row);
    let repeated = profile.repeated().into_iter().map(habit_row);
    [
        Section::new("Loss by phase", [&format!("{unit}s lost per move"), "no moves"], phases.map(phase_row)),
        Section::new("Commonest reasons", ["mistakes and blunders with each", "none"], reasons),
        Section::new("Loss by opening", [&format!("{unit}s lost per game in its opening"), "none"], openings),
        Section::new("Mistakes made more than once", ["times played in the same position", "none"], repeated),
    ]
}

/// `labels` names each reviewed game.
pub fn as_text(profile: &Profile, labels: &[String]) -> String {
    let line = |Row { label, figure, detail, examples, .. }: &Row| {
        let places: Vec<_> =
            examples.iter().map(|at| format!("move {} in {}", at.number, labels[at.game - 1])).collect();
        row![format!("  {label}"), figure, format!("{detail} {}", capitalised_after(detail, &places.join(", ")))]
    };
    let section = |Section { title, caption, rows }: Section| match rows.is_empty() {
        true => format!("{title}: {caption}"),
        false => format!("{title} ({caption}):\n{}", table("<><", rows.iter().map(line))),
    };
    let [(games, results), figures @ ..] = headlines(profile);
    let figures = figures.map(|(figure, words)| format!("{figure} {words}")).join("; ");
    let title = printable(&format!("== {}, {} ==", join_with_and(&profile.names), profile.variant.name));
    [format!("{title}\n{games}: {results}\n{figures}")]
        .into_iter()
        .chain(sections(profile).map(section))
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn capitalised_after(before: &str, text: &str) -> String {
    if before.ends_with('.') { capitalised(text) } else { text.to_owned() }
}

pub fn as_json(profile: &Profile, labels: &[String]) -> Value {
    let moves = |examples: &[Example]| -> Vec<Value> {
        let example =
            |at: &Example| json!({"game": labels[at.game - 1], "number": at.number, "loss": in_score_units(at.loss)});
        examples.iter().map(example).collect()
    };
    let phase = |(name, total)| json!({"phase": name, "total": total_as_json(total)});
    let opening = |(name, side, form): (&str, &str, &Form)| {
        json!({
            "opening": name, "side": side, "games": form.total.games, "wins": form.wins, "draws": form.draws,
            "losses": form.losses, "opening_loss": in_score_units(form.opening_loss),
            "total": total_as_json(&form.total),
        })
    };
    let reason = |(kind, examples): (Kind, _)| json!({"kind": kind.name(), "moves": moves(examples)});
    let habit = |habit: &Habit| json!({"move": habit.played, "best": habit.better, "moves": moves(&habit.examples)});
    json!({
        "names": profile.names, "variant": profile.variant.name,
        "phases": PHASES.into_iter().zip(&profile.phases).map(phase).collect::<Value>(),
        "openings": profile.openings().into_iter().map(opening).collect::<Value>(),
        "reasons": profile.reasons().into_iter().map(reason).collect::<Value>(),
        "repeated": profile.repeated().into_iter().map(habit).collect::<Value>(),
    })
}
