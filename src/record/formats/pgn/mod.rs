//! PGN for Othello and OGN for Oware: `[Tag "value"]` lines, then numbered moves.

mod boundaries;
mod comments;
mod header;
mod lexer;
mod write;

pub use boundaries::{begins, is_tag, take_game};
pub use write::write;

use anyhow::{Result, anyhow};

use crate::record::model::{Format, Tag, is_glyph, is_glyph_character};
use crate::record::notation::moves::{Family, ParsedMove};
use crate::record::parsing::error::ReadError;
use crate::record::parsing::parsed_game::ParsedGame;
use crate::record::parsing::variations::{Annotation, AnnotationKind, MAIN_LINE};
use crate::support::text::quote;
use header::TagSection;
use lexer::{Token, is_result, tag_pair};

pub fn parse(text: &str) -> Result<ParsedGame<'_>, ReadError<'_>> {
    let mut header = TagSection::default();
    let mut header_comments = Vec::new();
    let mut rest = text.trim_start();
    while rest.starts_with(['[', '%', ';']) {
        let line = || rest.lines().next().unwrap_or(rest);
        if rest.starts_with('[') {
            let refuse = |_| ReadError::at(rest, anyhow!("{} is not a tag such as [Name \"value\"]", quote(line())));
            let (after, pair) = tag_pair(rest).map_err(refuse)?;
            header.0.push(pair);
            rest = after.trim_start();
        } else {
            header_comments.push(Token::Comment(&line()[1..]));
            rest = rest[line().len()..].trim_start();
        }
    }
    let tokens = lexer::tokens(rest, header_comments)?;
    // The tags may not say which game this is, and then the notation of the first move does.
    let first_move = first_move(&tokens);
    let begins_with_pit = first_move.is_some_and(|word| is_playstrategy_opening(word) || Family::Oware.can_read(word));
    let has_playstrategy_moves = first_move.and_then(playstrategy_pit).is_some();
    let mut parsed = header.begin(begins_with_pit, has_playstrategy_moves)?;
    let final_result = read_movetext(&tokens, &mut parsed)?;
    let final_comment = final_comment(&parsed);
    header.finish(&mut parsed, final_result, final_comment.as_deref());
    Ok(parsed)
}

/// The last comment after the last move of the main line.
fn final_comment(parsed: &ParsedGame) -> Option<String> {
    parsed.annotations.iter().rev().find_map(|Annotation { line, after, kind }| match kind {
        AnnotationKind::Comment(text) if *line == MAIN_LINE && *after == parsed.moves.len() => Some(text.clone()),
        _ => None,
    })
}

/// Reads the moves, variations and annotations. Returns the result that ends them, if there is one.
fn read_movetext<'a>(tokens: &[Token<'a>], parsed: &mut ParsedGame<'a>) -> Result<Option<&'a str>, ReadError<'a>> {
    let (mut line, mut result) = (MAIN_LINE, None);
    for &token in tokens {
        match token {
            Token::Comment(text) => comments::read(text, line, parsed),
            Token::Open => {
                // A variation stands after the move that it replaces.
                let after = parsed.moves_of(line).len().saturating_sub(1);
                line = parsed.begin_variation(line, after);
            }
            Token::Close => line = parsed.variations[line - 1].parent_line,
            Token::Word(word) if result.is_some() && line == MAIN_LINE => {
                return Err(ReadError::at(word, anyhow!("{} follows the result", quote(word))));
            }
            Token::Word("*") if line == MAIN_LINE => result = Some("*"),
            Token::Word("*") => {}
            Token::Glyph(glyph) => add_glyph(glyph, line, parsed),
            Token::Word(glyph) if !is_plain(glyph) && is_glyph(glyph) => add_glyph(glyph, line, parsed),
            Token::Word(word) => match read_word_with_glyphs(word, line, parsed) {
                None => {}
                Some(_) if is_result(word) && line == MAIN_LINE => result = Some(word),
                // A move's number may lack its dot.
                Some(_) if word.bytes().all(|byte| byte.is_ascii_digit()) => {}
                // A variation may end in a score, or in a symbol that its author has made up.
                Some(_) if line != MAIN_LINE && (is_result(word) || !word.contains(char::is_alphanumeric)) => {
                    parsed.add_comment(line, word.to_owned());
                }
                // The replay will refuse this move, which ends the variation with a warning.
                Some(name) if line != MAIN_LINE => {
                    parsed.moves_of(line).push(ParsedMove { side: None, name, at: Some(name) })
                }
                unreadable_move => {
                    parsed.unreadable_move = unreadable_move;
                    break;
                }
            },
            Token::Ignored => {}
        }
    }
    Ok(result)
}

/// Whether a word cannot hold a glyph. This quick test settles nearly every word of a large file.
fn is_plain(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
}

fn add_glyph(glyph: &str, line: usize, parsed: &mut ParsedGame) {
    parsed.annotate(line, AnnotationKind::Tag(Tag::new(Format::Pgn, glyph, "")));
}

/// Like [`read_word`], but also reads the glyphs that are attached to moves, as in `d6!?`.
fn read_word_with_glyphs<'a>(mut word: &'a str, line: usize, parsed: &mut ParsedGame<'a>) -> Option<&'a str> {
    let family = parsed.family;
    while !is_plain(word)
        && let Some(start) = word.find(|letter| !"+-/".contains(letter) && is_glyph_character(letter))
    {
        // The hyphens of a pass, `--`, are not part of its glyph.
        let bare = word[..start].trim_end_matches(['+', '-', '/']);
        let bare = if word[bare.len()..].starts_with("--") { &word[..bare.len() + 2] } else { bare };
        let rest = word[start..].trim_start_matches(is_glyph_character);
        if let Some(unreadable_move) = read_word(bare, family, parsed.moves_of(line)) {
            return Some(unreadable_move);
        }
        add_glyph(&word[bare.len()..word.len() - rest.len()], line, parsed);
        word = rest;
    }
    read_word(word, family, parsed.moves_of(line))
}

/// Like [`Family::read_word`], but also reads PlayStrategy's moves.
fn read_word<'a>(word: &'a str, family: Family, moves: &mut Vec<ParsedMove<'a>>) -> Option<&'a str> {
    let name = match (family, word.as_bytes()) {
        // The commonest words need no parser.
        (_, [b'0'..=b'9', b'.'] | [b'0'..=b'9', b'0'..=b'9', b'.']) => return None,
        (Family::Othello, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']) => Some(word),
        (Family::Othello, _) => None,
        (Family::Oware, _) => playstrategy_pit(word),
    };
    let Some(name) = name else { return family.read_word(word, moves) };
    moves.push(ParsedMove { side: None, name, at: Some(word) });
    None
}

/// The pit in a move of PlayStrategy, such as `d1e2`, which names the pit and where its last seed lands.
fn playstrategy_pit(word: &str) -> Option<&'static str> {
    let text = word.rsplit('.').next()?.trim_end_matches(['!', '?', '#', '+']);
    let [column @ (b'a'..=b'f' | b'A'..=b'F'), row, b'a'..=b'f' | b'A'..=b'F', b'1' | b'2'] = *text.as_bytes() else {
        return None;
    };
    // Row 1 is South's. Row 2 is North's, whose pits run in the opposite direction.
    let pits = match row {
        b'1' => "ABCDEF",
        b'2' => "fedcba",
        _ => return None,
    };
    let index = usize::from(column.to_ascii_lowercase() - b'a');
    Some(&pits[index..=index])
}

fn first_move<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    tokens.iter().find_map(|token| match *token {
        Token::Word(word) if word.contains(char::is_alphabetic) => Some(word),
        _ => None,
    })
}

/// Whether a first move is one of PlayStrategy's Oware, rather than two squares of Othello on 4×4.
fn is_playstrategy_opening(word: &str) -> bool {
    let is_souths_move = playstrategy_pit(word).is_some_and(|pit| pit.starts_with(char::is_uppercase));
    // Every first move of Oware reaches the columns from `d` to `f`. No game on 4×4 opens there in rows 1 and 2.
    is_souths_move && word.contains(['d', 'e', 'f', 'D', 'E', 'F'])
}
