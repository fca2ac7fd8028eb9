//! `playc run --profile`: where a program's time goes, and what the optimizer left undone there.
//!
//! The program samples itself, and writes each [sample](playc_runtime::abi::PROFILE) at once, so that any end leaves
//! them all.

mod census;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use playc_syntax::{FileId, Position, Sources, on_large_stack};

use self::census::Census;
use crate::driver::{Announce, Optimized};
use crate::toolchain::MemoryFile;
use crate::{Compilation, Error, Options, x64};

const MOST_LINES: usize = 15;
const MOST_REASONS: usize = 6;
const LONGEST_QUOTATION: usize = 100;

pub struct Profile {
    pub compilation: Compilation,
    samples: MemoryFile,
    sources: Arc<Sources>,
    census: Census,
    /// By line.
    reasons: BTreeMap<Position, BTreeSet<(u32, String)>>,
}

#[derive(Default)]
struct Samples {
    all: usize,
    /// Those in the library, the runtime and the collector.
    in_callees: usize,
}

impl Profile {
    pub fn compile(path: &Path, options: &Options, announce: Announce) -> Result<Self, Error> {
        let samples = MemoryFile::new(b"")?;
        on_large_stack(|| {
            let settings = crate::opt::Settings { remarks: true, takes_census: true, ..options.settings() };
            let mut optimized = Optimized::new(path, options, settings, announce)?;
            let (module, context) = (&optimized.module, &mut optimized.context);
            let (census, sources) = (Census::new(module, &context.reached), module.sources.clone());
            let costs = context.remarks.iter().filter(|remark| remark.is_cost);
            let mut reasons = BTreeMap::<_, BTreeSet<_>>::new();
            for (position, reason) in
                costs.map(|it| (it.position, it.message.clone())).chain(census::generic(module, &context.reached))
            {
                reasons.entry(Position { column: 0, ..position }).or_default().insert((position.column, reason));
            }
            context.remarks.retain(|_| options.remarks);
            let back_end = x64::Options { profile: Some(samples.path.clone()), ..options.back_end() };
            Ok(Self { compilation: optimized.emit(back_end, options)?, samples, sources, census, reasons })
        })
    }

    /// For after the program has run.
    pub fn report(&self) -> Result<String, Error> {
        let bytes = fs::read(&self.samples.path).map_err(Error::file("read", &self.samples.path))?;
        let words: Vec<u32> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let mut by_line = BTreeMap::<Position, Samples>::new();
        for &[file, line, is_in_callee] in words.as_chunks().0 {
            let samples = by_line.entry(Position { file: FileId::from_u32(file), line, column: 0 }).or_default();
            samples.all += 1;
            samples.in_callees += is_in_callee as usize;
        }
        let total: usize = by_line.values().map(|samples| samples.all).sum();
        let mut lines: Vec<_> = by_line.into_iter().collect();
        lines.sort_by_key(|(_, samples)| std::cmp::Reverse(samples.all));

        let mut report = format!("\nprofile: {total} samples of CPU time\n");
        for (line, samples) in lines.iter().take(MOST_LINES) {
            _ = write!(report, "\n{:5.1}%  ", 100.0 * samples.all as f64 / total as f64);
            match line.is_known() {
                true => self.describe(&mut report, *line, samples),
                false => report += "in built-ins, far from any line of the program\n",
            }
        }
        Ok(format!("{report}\n{}", self.census))
    }

    fn describe(&self, report: &mut String, line: Position, samples: &Samples) {
        let source = &self.sources[line.file];
        let text = source.text.lines().nth(line.line as usize - 1).unwrap_or_default().trim();
        let quoted: String = text.chars().filter(|it| !it.is_control()).take(LONGEST_QUOTATION).collect();
        let share = 100 * samples.in_callees / samples.all;
        _ = writeln!(report, "{}:{} ({share}% of it in built-ins and the runtime)", source.path.display(), line.line);
        _ = writeln!(report, "        | {quoted}");
        let reasons = self.reasons.get(&line).into_iter().flatten();
        for (column, reason) in reasons.clone().take(MOST_REASONS) {
            _ = writeln!(report, "        column {column}: {}", reason.replace(char::is_control, " "));
        }
        if let Some(more @ 1..) = reasons.count().checked_sub(MOST_REASONS) {
            _ = writeln!(report, "        and {more} more");
        }
    }
}
