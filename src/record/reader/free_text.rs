//! Reading the lines that belong to no format: what the finder finds in them, and what is skipped.

use anyhow::anyhow;

use super::{Entry, Reader, Syntax};
use crate::record::diagrams::{self, Kind};
use crate::record::find::{Found, Shape, prose, wrapping};
use crate::record::notation::moves;
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::error::Remark;
use crate::support::text::quote;

/// So many skipped lines are mentioned, and known again if they repeat.
const TITLES_KEPT: usize = 5;

impl Reader<'_> {
    /// Reads a drawing, a table's row or a line. A line is read only up to `end`, where a format begins.
    pub(super) fn read_unformatted(&mut self, cursor: &mut Cursor, end: Option<usize>) {
        let shape = match end {
            Some(end) => {
                cursor.take(end);
                Ok(Shape::Line)
            }
            None => self.finder.take(cursor),
        };
        // The cursor may have to look at further lines while this text is read.
        let text = std::mem::take(&mut cursor.text);
        self.has_skipped_text |= !matches!(shape, Ok(Shape::Line));
        match shape {
            Ok(shape) => self.read_found(&text, shape, cursor),
            Err(error) => self.report_text(Syntax::Line, Err(error.into()), Vec::new(), &text, cursor),
        }
        cursor.text = text;
    }

    fn read_found(&mut self, line: &str, shape: Shape, cursor: &mut Cursor) {
        let follows_format = matches!(self.last_syntax, Some(Syntax::Json | Syntax::Tags | Syntax::Tree));
        let is_remains = follows_format && prose::is_remains(line) && !diagrams::is_ornament(line);
        let found = self.finder.game(line, shape).filter(|found| !is_remains || found.draft.start.is_some());
        let Some(Found { draft, is_open }) = found else { return self.skip(line, is_remains, cursor) };
        self.has_skipped_text = self.has_skipped_text || !moves::is_all_of(line, &draft.moves);
        let (family, mut remarks, mut whole) = (draft.family, Vec::new(), String::new());
        // A program that sends one position at a time waits for the answer to it.
        let may_go_on = is_open && (!draft.moves.is_empty() || cursor.at_hand(0).is_some());
        let mut record = draft.finish(self.assumed, &mut remarks);
        let unfinished = record.as_ref().ok().filter(|record| may_go_on && !record.game().is_over());
        let gathered = unfinished.map(|record| wrapping::gather(cursor, record.game(), family)).unwrap_or_default();
        let (sequels, ends_in_blank) = (cursor.text.len(), cursor.text == "\n" || cursor.text.ends_with("\n\n"));
        let has_labels = !matches!(shape, Shape::Row | Shape::Cell) && self.finder.take_labels(cursor, ends_in_blank);

        // The lines below have added to the game, so it is read again with them.
        let mut text = line;
        if gathered.lines > 0 || has_labels {
            whole.extend([line, &cursor.text[..sequels]]);
            let first = self.finder.game(&whole[..line.len()], shape);
            if let Some(draft) = first.and_then(|found| wrapping::extend(found.draft, &whole[line.len()..])) {
                self.has_skipped_text |= has_labels || !moves::is_all_of(&whole, &draft.moves);
                remarks.clear();
                (record, text) = (draft.finish(self.assumed, &mut remarks), &whole);
            }
        }
        if gathered.lines > 0 {
            let warning = "the next line could be a game of its own, but is read as more of this one";
            remarks.push(Remark::Once("a game goes on over several lines".to_owned()));
            remarks.extend(gathered.has_two_readings.then(|| Remark::OnThisGame(anyhow!(warning).into())));
        } else if gathered.has_two_readings {
            remarks.push(Remark::Once(
                "each line is read as a game, though some could go on from the line above".to_owned(),
            ));
        }
        let syntax = if shape == Shape::Drawn(Kind::Grid) { Syntax::Grid } else { Syntax::Line };
        self.report_text(syntax, record, remarks, text, cursor);
        (self.finder.follows_blank, self.is_in_list) = (ends_in_blank, !ends_in_blank && !has_labels);
    }

    /// Words may stand around the games. In the midst of a list, only a title is not taken for a damaged game.
    fn skip(&mut self, text: &str, is_remains: bool, cursor: &mut Cursor) {
        let line = text.trim();
        self.has_skipped_text = true;
        if diagrams::is_ornament(line) {
            return;
        }
        let is_known = self.titles.iter().any(|title| title == line);
        let is_title = self.finder.take_title(line) || is_known;
        let is_game = |next: &str| Syntax::of(next) != Syntax::Line || self.finder.game(next, Shape::Line).is_some();
        let is_stray = self.is_in_list && !prose::is_title(line) && cursor.peek_quietly().is_some_and(is_game);
        if !is_title && (is_remains || is_stray) {
            let article = if self.noun.starts_with('o') { "an" } else { "a" };
            let error = anyhow!("{} is not {article} {}", quote(line), self.noun);
            return self.report(Err(error.into()), Vec::new(), |_| cursor.place(text, None));
        }
        self.is_in_list = false;
        if !is_known && self.titles.len() <= TITLES_KEPT {
            self.titles.push(line.to_owned());
            let more = if self.titles.len() > TITLES_KEPT { "; further text is skipped without a note" } else { "" };
            self.ready.push_back(Entry::Note(format!("{}: skipped {}{more}", cursor.place(text, None), quote(line))));
        }
    }
}
