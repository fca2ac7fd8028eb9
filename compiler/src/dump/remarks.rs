//! The optimizer's remarks, by source line.

use std::collections::{BTreeMap, BTreeSet};

use playc_syntax::{Position, Sources};

use super::{line_of, location};
use crate::opt::Remark;

/// How many characters of a source line a listing quotes.
const LONGEST_QUOTATION: usize = 120;

pub(super) struct Remarks<'a> {
    sources: &'a Sources,
    by_line: BTreeMap<Position, BTreeSet<Remark>>,
}

impl<'a> Remarks<'a> {
    pub fn new(sources: &'a Sources, remarks: Vec<Remark>) -> Self {
        let mut by_line = BTreeMap::<Position, BTreeSet<Remark>>::new();
        for remark in remarks {
            by_line.entry(line_of(remark.position)).or_default().insert(remark);
        }
        Self { sources, by_line }
    }

    pub fn at(&self, line: Position) -> impl Iterator<Item = &Remark> {
        self.by_line.get(&line).into_iter().flatten()
    }

    /// Each source line that has remarks, and below it those remarks as `playc build --remarks` prints them.
    pub fn listing(&self) -> Vec<String> {
        let mut listing = Vec::new();
        for (file, source) in self.sources.iter() {
            for (line, text) in (1..).zip(source.text.lines()) {
                let Some(remarks) = self.by_line.get(&Position { file, line, column: 0 }) else { continue };
                listing.push(format!("{line} | {}", text.trim().chars().take(LONGEST_QUOTATION).collect::<String>()));
                listing.extend(remarks.iter().map(|remark| {
                    format!("    {}: {}: {}", location(self.sources, remark.position), remark.pass, remark.message)
                }));
            }
        }
        listing
    }
}
