//! Transcripts: a game on each line, its moves spaced or run together, perhaps with a name after.

use anyhow::{Result, bail};

use crate::engine::{Game, Variant};
use crate::text::quote;

pub enum Entry {
    /// An empty line or a comment.
    Nothing,
    /// Words without moves, such as a title or a count of the games.
    Prose,
    Game(Game),
}

pub fn parse_line(line: &str, variant: &'static Variant) -> Result<Entry> {
    let text = line.split(['#', '%']).next().unwrap_or_default();
    let words = text.split(|c: char| c.is_whitespace() || ",;\"".contains(c)).filter(|word| !word.is_empty());
    let words: Vec<String> = words.map(|word| with_plain_passes(word, variant)).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let is_moves = |word: &&str| {
        !word.starts_with(|c: char| c.is_ascii_digit()) && variant.split_moves(word).all(|mv| variant.is_move(mv))
    };
    let (moves, name) = words.split_at(words.iter().take_while(|word| is_moves(word)).count());
    // A name never begins as moves do; a word that does is a slip in the moves.
    let begins_as_moves = |word: &str| variant.split_moves(word).take(2).all(|mv| variant.is_move(mv));
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    match name.first() {
        None if moves.is_empty() => return Ok(Entry::Nothing),
        Some(word) if moves.is_empty() && (word.parse::<u64>().is_ok() || !begins_as_moves(word)) => {
            return Ok(Entry::Prose);
        }
        Some(word) if has_digit(word) || word.len() <= 2 || begins_as_moves(word) => {
            bail!("{} is not moves of {}", quote(word), variant.name)
        }
        _ => {}
    }
    let mut game = Game::new(variant);
    game.play_all(&moves.join(" "))?;
    Ok(Entry::Game(game))
}

/// Other programs write a pass as `PA`, `PS` or `--`.
fn with_plain_passes(word: &str, variant: &'static Variant) -> String {
    let is_pass = |mv: &str| ["pa", "ps", "--"].iter().any(|pass| pass.eq_ignore_ascii_case(mv));
    let moves = || variant.split_moves(word).map(|mv| if is_pass(mv) { "pass" } else { mv });
    let is_underline = word.starts_with("---");
    if !is_underline && moves().all(|mv| variant.is_move(mv)) { moves().collect() } else { word.to_owned() }
}
