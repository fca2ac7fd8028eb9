//! Arranging the printed entries of a value: on one line, one to a line, or in columns.

use unicode_width::UnicodeWidthChar;

pub(super) const LINE_WIDTH: usize = 80;
/// How many elements of an array or collection are shown.
pub(super) const MAX_ITEMS: usize = 100;
const MAX_COLUMNS: usize = 12;
/// The width of `, `.
const SEPARATOR: usize = 2;

pub(super) fn new_line(indentation: usize) -> String {
    format!("\n{:indentation$}", "")
}

/// What stands around the entries: `base opening ... closing`.
pub(super) struct Brackets {
    pub base: String,
    pub opening: String,
    pub closing: char,
}

impl Brackets {
    fn start(&self) -> String {
        if self.base.is_empty() { self.opening.clone() } else { format!("{} {}", self.base, self.opening) }
    }

    /// `None` if the entries do not fit.
    pub fn on_one_line(&self, entries: &[String], indentation: usize) -> Option<String> {
        let parts = || entries.iter().chain([&self.base, &self.opening]);
        let length: usize = parts().map(|part| part.encode_utf16().count()).sum();
        let fits = length + SEPARATOR * entries.len() + indentation + 10 <= LINE_WIDTH;
        (fits && parts().all(|part| !part.contains('\n')))
            .then(|| format!("{} {} {}", self.start(), entries.join(", "), self.closing))
    }

    pub fn on_many_lines(&self, lines: &[String], indentation: usize) -> String {
        let inner = new_line(indentation + 2);
        format!("{}{inner}{}{}{}", self.start(), lines.join(&format!(",{inner}")), new_line(indentation), self.closing)
    }
}

/// The entries of an array as rows of aligned columns; `None` if they are too few or too uneven for that.
pub(super) fn in_columns(entries: &[String], indentation: usize, align_right: bool) -> Option<Vec<String>> {
    if entries.len() <= 6 {
        return None;
    }
    // Past the limit, the last entry is taken for the "more items" note and gets a line of its own.
    let (cells, note) = entries.split_at(entries.len() - usize::from(entries.len() > MAX_ITEMS));
    let widths: Vec<usize> = cells.iter().map(|cell| display_width(cell)).collect();
    let columns = column_count(&widths, entries.len(), indentation)?;
    let column_width = |column| widths.iter().skip(column).step_by(columns).copied().max().unwrap_or(0);
    let column_widths: Vec<usize> = (0..columns).map(column_width).collect();
    let rows = cells.chunks(columns).zip(widths.chunks(columns)).map(|(cells, widths)| {
        let aligned = cells.iter().enumerate().map(|(column, cell)| {
            let padding = " ".repeat(column_widths[column] - widths[column]);
            match (align_right, column + 1 == cells.len()) {
                (true, false) => format!("{padding}{cell}, "),
                (true, true) => format!("{padding}{cell}"),
                (false, false) => format!("{cell}, {padding}"),
                (false, true) => cell.clone(),
            }
        });
        aligned.collect()
    });
    Some(rows.chain(note.iter().cloned()).collect())
}

/// As many columns as make the block about square, a character being 2.5 times as high as it is wide.
fn column_count(widths: &[usize], entries: usize, indentation: usize) -> Option<usize> {
    let widest = widths.iter().max()? + SEPARATOR;
    let total = widths.iter().sum::<usize>() + SEPARATOR * widths.len();
    if widest * 3 + indentation >= LINE_WIDTH || (total <= 5 * widest && widest > 6 + SEPARATOR) {
        return None;
    }
    let slack = (widest as f64 - total as f64 / entries as f64).sqrt();
    let cell = (widest as f64 - 3.0 - slack).max(1.0);
    let square = ((2.5 * cell * widths.len() as f64).sqrt() / cell).round() as usize;
    Some(square.min((LINE_WIDTH - indentation) / widest).min(MAX_COLUMNS)).filter(|&columns| columns > 1)
}

/// Columns on a terminal, counted a code point at a time.
fn display_width(text: &str) -> usize {
    let width = |character: char| match character {
        // The soft hyphen, and the regional indicators that make flags.
        '\u{ad}' => 1,
        '\u{1f1e6}'..='\u{1f1ff}' => 2,
        _ => character.width().unwrap_or(0),
    };
    text.chars().map(width).sum()
}
