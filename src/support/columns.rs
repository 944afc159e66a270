//! Tables as aligned text.

use unicode_width::UnicodeWidthStr;

use crate::support::text::printable;

/// Lays out rows in columns. `alignment` has `<` (left) or `>` (right) for each column, and its last character
/// applies to any further columns.
pub fn table(alignment: &str, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> = rows.into_iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in &rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = cell.width().max(*width);
        }
    }
    rows.iter().map(|row| format_row(row, &widths, alignment)).collect::<Vec<_>>().join("\n")
}

fn format_row(row: &[String], widths: &[usize], alignment: &str) -> String {
    let mut cells = Vec::new();
    for (column, cell) in row.iter().enumerate() {
        let padding = " ".repeat(widths[column] - cell.width());
        let is_left_aligned = alignment.chars().nth(column).or(alignment.chars().last()) == Some('<');
        cells.push(if is_left_aligned { format!("{cell}{padding}") } else { format!("{padding}{cell}") });
    }
    cells.join("  ").trim_end().to_owned()
}

/// Makes a row for [`table`] from values of any types that implement `Display`.
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;
