//! Reads the rows of a CSV table. The separator may also be a tab, a semicolon or a bar.

use std::io::{self, SeekFrom};

use anyhow::{Context, Result};

use super::{TextKind, position};
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::labels::{FIELD_LABELS, LabelledFields, normalize_label};
use crate::record::parsing::words;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// The names that the column of moves may have, the likeliest first.
const MOVES_COLUMNS: &[&str] =
    &["moves", "gamemoves", "transcript", "kifu", "movelist", "sequence", "record", "棋譜", "手順"];
const START_COLUMNS: &[&str] = &["position", "board", "start", "fen"];

/// In a table without a header, the closing quote of a row's first cell is looked for in this many lines.
const MAX_FIRST_CELL_LINES: usize = 32;

pub struct CsvTable {
    separator: char,
    reader: csv::Reader<io::Cursor<Vec<u8>>>,
    /// The cells of the last row.
    cells: csv::StringRecord,
    /// The names of the columns. This is empty if the table has no header.
    names: Vec<String>,
}

impl CsvTable {
    fn new(separator: char) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        Self { separator, reader: builder.from_reader(Default::default()), cells: Default::default(), names: vec![] }
    }

    /// The table that begins with this line, if the line is a header with a column of moves.
    pub fn of_header(line: &str) -> Option<Self> {
        let letters = normalize_label(line);
        let may_be =
            |&separator: &char| line.contains(separator) && MOVES_COLUMNS.iter().any(|name| letters.contains(name));
        SEPARATORS.into_iter().filter(may_be).map(Self::new).find_map(|mut table| {
            table.parse(line);
            table.names = table.cells.iter().map(normalize_label).collect();
            (table.names.len() > 1 && table.cell(MOVES_COLUMNS).is_some()).then_some(table)
        })
    }

    /// A table without a header, if the cursor's line ends inside a quoted cell.
    pub fn of_unclosed_quote(cursor: &mut Cursor) -> Option<Self> {
        let line = cursor.peek_at(0)?;
        let (before_quote, _) = line.rsplit_once('"')?;
        if line.matches('"').count().is_multiple_of(2) {
            return None;
        }
        let separator = before_quote.chars().next_back().or_else(|| {
            // The quote begins the line. Only a separator after the closing quote tells a cell from a quotation.
            let has_quote = |line: &str| line.contains('"');
            let last = (1..=MAX_FIRST_CELL_LINES).find(|&index| cursor.peek_at(index).is_some_and(has_quote))?;
            cursor.peek_at(last)?.replace("\"\"", "").split_once('"')?.1.chars().next()
        })?;
        SEPARATORS.contains(&separator).then(|| Self::new(separator))
    }

    /// Whether a line could begin one of this table's rows.
    pub fn may_have(&self, line: &str) -> bool {
        line.contains(self.separator) || line.starts_with('"')
    }

    /// Reads a row into `cells`. False if it ends inside quotes, which shows in the parser reading both added line
    /// ends.
    fn parse(&mut self, row: &str) -> bool {
        *self.reader.get_mut() = io::Cursor::new([row, "\n\n"].concat().into_bytes());
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        let is_read = rewound.and_then(|()| self.reader.read_record(&mut self.cells)).is_ok();
        is_read && self.reader.position().byte() <= row.len() as u64 + 1
    }

    /// Takes the lines of one row. A row with another number of cells than the header is read as an ordinary line.
    pub fn take_row(&mut self, cursor: &mut Cursor, fields: &mut LabelledFields) -> Result<TextKind> {
        cursor.take_line();
        let mut is_closed = self.parse(cursor.text.trim_end_matches('\n'));
        while !is_closed {
            cursor.check_size()?;
            // The whole row is parsed again only when a line closes the quote, so the time stays linear.
            let rest = format!("\"{}", cursor.peek_at(0).context("a quoted cell is not closed")?);
            cursor.take_line();
            is_closed = self.parse(&rest) && self.parse(cursor.text.trim_end_matches('\n'));
        }
        if memchr::memchr(b'\n', cursor.text.trim_ascii_end().as_bytes()).is_some() {
            // A comment of several lines may quote some moves, so it is dropped. Moves have no letters after `j`.
            let is_comment = |cell: &&str| cell.contains('\n') && cell.contains(|c| matches!(c, 'k'..='z'));
            cursor.text = self.cells.iter().filter(|cell| !is_comment(cell)).collect::<Vec<_>>().join("\t");
        }
        let is_header = self
            .cell(MOVES_COLUMNS)
            .is_some_and(|cell| cell.len() < 16 && MOVES_COLUMNS.contains(&normalize_label(cell).as_str()));
        if is_header || self.cells.len() != self.names.len() {
            return Ok(TextKind::Line);
        }
        *fields = LabelledFields(FIELD_LABELS.map(|names| self.cell(names).map(str::to_owned)));
        let moves = self.cell(MOVES_COLUMNS).unwrap_or_default();
        // The column may hold the number of moves instead, and a start position is in another cell. Both need the row.
        let has_start = self.cell(START_COLUMNS).is_some() && position::find(&words::split(&cursor.text)).is_some();
        if has_start || moves.parse::<u32>().is_ok() {
            return Ok(TextKind::Row);
        }
        cursor.text = moves.to_owned();
        Ok(TextKind::Cell)
    }

    /// The last row's cell in the first of these columns that the table has.
    fn cell(&self, wanted: &[&str]) -> Option<&str> {
        let column = wanted.iter().find_map(|wanted| self.names.iter().position(|name| name == wanted))?;
        self.cells.get(column).map(str::trim)
    }
}
