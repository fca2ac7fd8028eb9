//! An equivalent variant of a given program, however large or long-running.

use std::path::Path;

use fastrand::Rng;
use playc_oracle::{Ending, Options};

use super::editor::Mutator;
use super::edits::{self, EQUIVALENCES, LIVE_EQUIVALENCES};
use crate::Error;
use crate::subject::{ample_options, parse};

const LINES_PER_EDIT: usize = 20;
const MOST_EDITS: usize = 400;

/// One file that prints and ends as the program does. Call it on a large stack.
pub fn equivalent_of(file: &Path, seed: u64) -> Result<String, Error> {
    // As one file, since the survey knows an expression by its line and column.
    let text = playc_syntax::print(&playc::internals::load(file)?);
    let program = parse(&file.with_extension("js"), &text).map_err(|reason| Error::Usage(reason.to_string()))?;
    let outcome = playc_oracle::run(&program, &Options { observe: true, ..ample_options() });
    // What a run that was cut short or lacked its input did not reach may still run.
    let saw_all = !matches!(outcome.ending, Ending::OutOfFuel | Ending::Unsupported(_)) && outcome.ambiguity.is_none();
    let (table, mut dice) = (if saw_all { EQUIVALENCES } else { LIVE_EQUIVALENCES }, Rng::with_seed(seed));
    let count = (text.lines().count() / LINES_PER_EDIT).clamp(4, MOST_EDITS);
    let edits: Vec<_> = (0..count).map(|_| edits::draw(&mut dice, table)).collect();
    Ok(Mutator::rewrite(&program, &outcome.observations, &program, &mut dice, &edits))
}
