//! Tables of comma-separated values, or of those with another separator.

use std::io::{self, SeekFrom};

use anyhow::{Context, Result};

use super::{Shape, position};
use crate::record::parsing::cursor::Cursor;
use crate::record::parsing::labels::{self, Facts, plain};
use crate::record::parsing::words;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// The names of the column of the moves, the likeliest first.
const MOVES: &[&str] = &["moves", "gamemoves", "transcript", "kifu", "movelist", "sequence", "record", "棋譜", "手順"];
const STARTS: &[&str] = &["position", "board", "start", "fen"];

/// In lines. Without a header, the end of a row's first cell is looked for this far.
const LONGEST_FIRST_CELL: usize = 32;

pub struct Table {
    separator: char,
    reader: csv::Reader<io::Cursor<Vec<u8>>>,
    /// The cells of the last row.
    cells: csv::StringRecord,
    /// The header's names; none if it has no header.
    names: Vec<String>,
}

impl Table {
    fn new(separator: char) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        Self { separator, reader: builder.from_reader(Default::default()), cells: Default::default(), names: vec![] }
    }

    /// The table that a header begins, if that names the column of the moves.
    pub fn of_header(line: &str) -> Option<Self> {
        let letters = plain(line);
        let may_be = |&separator: &char| line.contains(separator) && MOVES.iter().any(|name| letters.contains(name));
        SEPARATORS.into_iter().filter(may_be).map(Self::new).find_map(|mut table| {
            table.parse(line);
            table.names = table.cells.iter().map(plain).collect();
            (table.names.len() > 1 && table.cell(MOVES).is_some()).then_some(table)
        })
    }

    /// A table without a known header, if the cursor's line ends within a quoted cell.
    pub fn of_open_row(cursor: &mut Cursor) -> Option<Self> {
        let line = cursor.ahead(0)?;
        let before = line.rsplit_once('"').filter(|_| line.matches('"').count() % 2 == 1)?.0;
        let separator = before.chars().next_back().or_else(|| {
            // In a row's first cell, only what follows the closing quote tells it from a quotation.
            let last =
                (1..=LONGEST_FIRST_CELL).find(|&index| cursor.ahead(index).is_some_and(|it| it.contains('"')))?;
            cursor.ahead(last)?.replace("\"\"", "").split_once('"')?.1.chars().next()
        });
        separator.filter(|separator| SEPARATORS.contains(separator)).map(Self::new)
    }

    /// Whether a line could begin one of this table's rows.
    pub fn may_have(&self, line: &str) -> bool {
        line.contains(self.separator) || line.starts_with('"')
    }

    /// Reads a row into `cells`; false if it ends within quotes, which then swallow the line ends added here.
    fn parse(&mut self, row: &str) -> bool {
        *self.reader.get_mut() = io::Cursor::new([row, "\n\n"].concat().into_bytes());
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        let is_read = rewound.and_then(|()| self.reader.read_record(&mut self.cells)).is_ok();
        is_read && self.reader.position().byte() <= row.len() as u64 + 1
    }

    /// Takes the lines of one row. One of another width than the header is left to be read as any line.
    pub fn take(&mut self, cursor: &mut Cursor, facts: &mut Facts) -> Result<Shape> {
        cursor.take_line();
        let mut is_closed = self.parse(cursor.text.trim_end_matches('\n'));
        while !is_closed {
            cursor.check_size()?;
            // Each further line is tried alone, which keeps this linear.
            let rest = format!("\"{}", cursor.ahead(0).context("a quoted cell is not closed")?);
            cursor.take_line();
            is_closed = self.parse(&rest) && self.parse(cursor.text.trim_end_matches('\n'));
        }
        if memchr::memchr(b'\n', cursor.text.trim_ascii_end().as_bytes()).is_some() {
            // A note of several lines may quote some moves, so it is left out.
            let is_note = |cell: &&str| cell.contains('\n') && cell.contains(|c| matches!(c, 'k'..='z'));
            cursor.text = self.cells.iter().filter(|cell| !is_note(cell)).collect::<Vec<_>>().join("\t");
        }
        let is_header = self.cell(MOVES).is_some_and(|cell| cell.len() < 16 && MOVES.contains(&plain(cell).as_str()));
        if is_header || self.cells.len() != self.names.len() {
            return Ok(Shape::Line);
        }
        *facts = Facts(labels::NAMES.map(|names| self.cell(names).map(str::to_owned)));
        let moves = self.cell(MOVES).unwrap_or_default();
        // The column may only count the moves, and a start needs its whole row.
        let has_start = self.cell(STARTS).is_some() && position::find(&words::of(&cursor.text)).is_some();
        if has_start || moves.parse::<u32>().is_ok() {
            return Ok(Shape::Row);
        }
        cursor.text = moves.to_owned();
        Ok(Shape::Cell)
    }

    /// The last row's cell in the first of these columns that the table has.
    fn cell(&self, wanted: &[&str]) -> Option<&str> {
        let column = wanted.iter().find_map(|wanted| self.names.iter().position(|name| name == wanted))?;
        self.cells.get(column).map(str::trim)
    }
}
