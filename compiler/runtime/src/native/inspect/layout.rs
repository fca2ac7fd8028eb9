//! Placing the items of an object: on one line, in columns, or one below the other.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::native::sys;

pub const LINE_WIDTH: usize = 80;
/// How many elements or entries are shown.
pub const MAX_ITEMS: usize = 100;
const MAX_COLUMNS: usize = 12;
/// A list of at most this many items is never put in columns.
const SHORT_LIST: usize = 6;
/// An object with this many levels opened below it takes several lines.
const TALL: usize = 3;
const SEPARATOR: &str = ", ";

pub struct Bracketed {
    /// What comes before the prefix and the bracket, if anything.
    pub base: String,
    pub opening: String,
    pub closing: char,
    pub items: Vec<String>,
    /// For an array or a typed array: whether its items align to the right.
    pub numeric_list: Option<bool>,
    pub indentation: usize,
    /// How far below it the last object that was opened lies.
    pub height: usize,
}

pub fn new_line(indentation: usize) -> String {
    format!("\n{:indentation$}", "")
}

pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn length(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

impl Bracketed {
    pub fn lay_out(self) -> String {
        let Self { base, opening, closing, items, indentation, .. } = &self;
        let head = if base.is_empty() { opening.clone() } else { format!("{base} {opening}") };
        let rows = self.rows();
        if rows.is_none() && self.fits_one_line() {
            return format!("{head} {} {closing}", items.join(SEPARATOR));
        }
        let (inner, outer) = (new_line(indentation + 2), new_line(*indentation));
        format!("{head}{inner}{}{outer}{closing}", rows.as_ref().unwrap_or(items).join(&format!(",{inner}")))
    }

    fn fits_one_line(&self) -> bool {
        const MARGIN: usize = 10;
        let items: usize = self.items.iter().map(|item| length(item) + SEPARATOR.len()).sum();
        self.height < TALL
            && self.indentation + length(&self.base) + length(&self.opening) + items + MARGIN <= LINE_WIDTH
            && !self.items.iter().chain([&self.base]).any(|text| text.contains('\n'))
    }

    /// The items in columns, if they are many and alike in width.
    fn rows(&self) -> Option<Vec<String>> {
        let to_the_right = self.numeric_list.filter(|_| self.items.len() > SHORT_LIST)?;
        let (cells, last) = self.items.split_at(self.items.len() - usize::from(self.items.len() > MAX_ITEMS));
        let widths: Vec<usize> = cells.iter().map(|cell| cell.chars().map(width).sum()).collect();
        let columns = Some(self.column_count(&widths)).filter(|&columns| columns > 1)?;
        let column_width = |column: usize| widths.iter().skip(column).step_by(columns).copied().max().unwrap_or(0);
        let mut rows = Vec::new();
        for (cells, widths) in cells.chunks(columns).zip(widths.chunks(columns)) {
            let mut row = String::new();
            for (column, cell) in cells.iter().enumerate() {
                let padding = " ".repeat(column_width(column) - widths[column]);
                row.extend(match (to_the_right, column + 1 == cells.len()) {
                    (true, true) => [&padding, cell.as_str(), ""],
                    (true, false) => [&padding, cell.as_str(), SEPARATOR],
                    (false, true) => [cell.as_str(), "", ""],
                    (false, false) => [cell.as_str(), SEPARATOR, &padding],
                });
            }
            rows.push(row);
        }
        rows.extend_from_slice(last);
        Some(rows)
    }

    /// Aims for a block that looks square, where a character is 2.5 times as high as it is wide.
    fn column_count(&self, widths: &[usize]) -> usize {
        let widest = widths.iter().copied().max().unwrap_or(0);
        let (cell, total) = (widest + SEPARATOR.len(), widths.iter().sum::<usize>() + widths.len() * SEPARATOR.len());
        if cell * 3 + self.indentation >= LINE_WIDTH || total <= cell * 5 && widest > 6 {
            return 1;
        }
        let slack = sys::sqrt(cell as f64 - total as f64 / self.items.len() as f64);
        let weighted = (cell as f64 - 3.0 - slack).max(1.0);
        let square = (sys::sqrt(2.5 * weighted * widths.len() as f64) / weighted + 0.5) as usize;
        square.min((LINE_WIDTH - self.indentation) / cell).min(MAX_COLUMNS)
    }
}

/// The cells that a character takes on a terminal.
fn width(character: char) -> usize {
    static RUNS: &[(u32, u8)] = include!("widths.in");
    RUNS[RUNS.partition_point(|&(first, _)| first <= character.into()) - 1].1.into()
}
