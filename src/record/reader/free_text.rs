//! Reads the lines that belong to no format: the games that `find` finds in them, and the text that is skipped.

use anyhow::anyhow;

use super::{ReadItem, Reader, Syntax};
use crate::record::diagrams::{DiagramKind, is_decoration};
use crate::record::find::wrapping::{self, Continuation};
use crate::record::find::{Found, TextKind, prose};
use crate::record::notation::moves;
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::error::Notice;
use crate::support::text::quote;

/// This many skipped lines get a notice, and are recognised if they repeat.
const MAX_TITLES: usize = 5;

impl Reader<'_> {
    /// Reads a diagram, a table's row or a line. If a formatted game begins at `end`, the line is read only up to it.
    pub(super) fn read_free_text(&mut self, cursor: &mut Cursor, end: Option<usize>) {
        let kind = match end {
            Some(end) => {
                cursor.take(end);
                Ok(TextKind::Line)
            }
            None => self.finder.take(cursor),
        };
        // The text is moved out, since the cursor may have to take further lines while the text is borrowed.
        let text = std::mem::take(&mut cursor.text);
        self.has_skipped_text |= !matches!(kind, Ok(TextKind::Line));
        match kind {
            Ok(kind) => self.read_taken_text(&text, kind, cursor),
            Err(error) => self.report_text(Syntax::FreeText, Err(error.into()), Vec::new(), &text, cursor),
        }
        cursor.text = text;
    }

    fn read_taken_text(&mut self, line: &str, kind: TextKind, cursor: &mut Cursor) {
        // Moves in a fragment of a broken PGN, SGF or JSON game are not a game. A position in brackets still counts.
        let follows_format = matches!(self.last_syntax, Some(Syntax::Json | Syntax::Pgn | Syntax::Sgf));
        let is_fragment = follows_format && prose::is_format_fragment(line) && !is_decoration(line);
        let found = self.finder.find_game(line, kind).filter(|found| !is_fragment || found.parsed.start.is_some());
        let Some(Found { parsed, may_continue }) = found else { return self.skip(line, is_fragment, cursor) };
        self.has_skipped_text = self.has_skipped_text || !moves::holds_only_moves(line, &parsed.moves);

        // A program that sends one position at a time waits for the answer, so the next line must not be waited for.
        let may_continue = may_continue && (!parsed.moves.is_empty() || cursor.peek_if_ready(0).is_some());
        let family = parsed.family;
        let mut all_lines = String::new();
        let mut notices = Vec::new();
        let mut record = parsed.into_record(self.hint, &mut notices);
        let continuation = match &record {
            Ok(record) if may_continue && !record.game().is_over() => {
                wrapping::take_continuation(cursor, record.game(), family)
            }
            _ => Continuation::default(),
        };
        let continuation_length = cursor.text.len();
        let ends_in_blank = cursor.text == "\n" || cursor.text.ends_with("\n\n");
        let is_in_table = matches!(kind, TextKind::Row | TextKind::Cell);
        let has_labels = !is_in_table && self.finder.take_labels(cursor, ends_in_blank);

        // If the lines below have added moves or labels, the game is read again with them.
        let mut text = line;
        if continuation.lines > 0 || has_labels {
            all_lines.extend([line, &cursor.text[..continuation_length]]);
            let (first_line, later_lines) = all_lines.split_at(line.len());
            if let Some(found) = self.finder.find_game(first_line, kind)
                && let Some(parsed) = wrapping::append_lines(found.parsed, later_lines)
            {
                self.has_skipped_text |= has_labels || !moves::holds_only_moves(&all_lines, &parsed.moves);
                notices.clear();
                record = parsed.into_record(self.hint, &mut notices);
                text = &all_lines;
            }
        }
        add_wrapping_notices(&continuation, &mut notices);
        let syntax = if kind == TextKind::Diagram(DiagramKind::Grid) { Syntax::Grid } else { Syntax::FreeText };
        self.report_text(syntax, record, notices, text, cursor);
        self.finder.follows_blank = ends_in_blank;
        self.is_in_list = !ends_in_blank && !has_labels;
    }

    /// Handles a line without a game. Text around the games is skipped with a notice. Between the games of a list,
    /// a line that does not look like a title is reported as a damaged game.
    fn skip(&mut self, text: &str, is_fragment: bool, cursor: &mut Cursor) {
        let line = text.trim();
        self.has_skipped_text = true;
        if is_decoration(line) {
            return;
        }
        let is_repeated = self.titles.iter().any(|title| title == line);
        let is_table_header = self.finder.read_heading(line);
        let is_game =
            |next: &str| Syntax::of(next) != Syntax::FreeText || self.finder.find_game(next, TextKind::Line).is_some();
        let interrupts_list =
            self.is_in_list && !prose::is_title(line) && cursor.peek_deferring_error().is_some_and(is_game);
        if !is_repeated && !is_table_header && (is_fragment || interrupts_list) {
            let article = if self.noun.starts_with('o') { "an" } else { "a" };
            let error = anyhow!("{} is not {article} {}", quote(line), self.noun);
            return self.report(Err(error.into()), Vec::new(), |_| cursor.place(text, None));
        }
        self.is_in_list = false;
        if !is_repeated && self.titles.len() <= MAX_TITLES {
            self.titles.push(line.to_owned());
            let more = if self.titles.len() > MAX_TITLES { "; further text is skipped without a note" } else { "" };
            self.ready.push_back(ReadItem::Notice(format!(
                "{}: skipped {}{more}",
                cursor.place(text, None),
                quote(line)
            )));
        }
    }
}

fn add_wrapping_notices(continuation: &Continuation, notices: &mut Vec<Notice>) {
    if continuation.lines > 0 {
        notices.push(Notice::OncePerFile("a game goes on over several lines".to_owned()));
        if continuation.is_ambiguous {
            let warning = anyhow!("the next line could be a game of its own, but is read as more of this one");
            notices.push(Notice::OnThisGame(warning.into()));
        }
    } else if continuation.is_ambiguous {
        let notice = "each line is read as a game, though some could go on from the line above";
        notices.push(Notice::OncePerFile(notice.to_owned()));
    }
}
