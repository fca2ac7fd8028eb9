//! The search over playc's own syntax tree, where the oracle tells what ran and what it gave.

use std::ops::Range;
use std::path::Path;

use playc_oracle::Options;
use playc_syntax::ast::Program;

use super::edits::{DETOUR_EDITS, EDITS, EditDraft, FINISHING_EDITS, TreeEdit, weight};
use super::search::{Candidate, Proposer, Search};
use crate::Error;
use crate::guard::guarded;
use crate::subject::parse;

/// A line weighs as much as two operators.
const LINE_WEIGHT: usize = 4;
/// After the first round, long runs seldom go at once.
const LATER_RUNS: usize = 16;

/// Edits a printed program until no edit helps.
pub(super) fn edit(search: &mut Search) -> Result<(), Error> {
    let mut editor = TreeEditor { edit: EDITS[0], path: search.path, best: None };
    let mut fruitless = 0;
    for (turn, &edit) in EDITS.iter().cycle().enumerate() {
        let runs = if turn < EDITS.len() { edit.runs } else { edit.runs.max(LATER_RUNS) };
        editor.edit = edit;
        fruitless = if search.sweep(runs, &mut editor)? { 0 } else { fruitless + 1 };
        if fruitless == EDITS.len() {
            break;
        }
    }
    for &edit in FINISHING_EDITS {
        editor.edit = edit;
        search.sweep(edit.runs, &mut editor)?;
    }
    Ok(())
}

pub(super) fn remove_detours(search: &mut Search) -> Result<(), Error> {
    let path = search.path;
    DETOUR_EDITS
        .iter()
        .try_for_each(|&edit| search.sweep(edit.runs, &mut TreeEditor { edit, path, best: None }).map(drop))
}

struct TreeEditor<'a> {
    edit: TreeEdit,
    path: &'a Path,
    best: Option<Best>,
}

struct Best {
    text: String,
    size: usize,
    draft: EditDraft,
}

impl Proposer for TreeEditor<'_> {
    fn survey(&mut self, search: &Search) -> usize {
        if self.best.as_ref().is_none_or(|best| best.text != search.best) {
            self.best = parse(self.path, &search.best).ok().map(|program| {
                let outcome =
                    guarded("oracle", || playc_oracle::run(&program, &Options { observe: true, ..search.options() }));
                let draft = EditDraft::new(&program, &outcome.unwrap_or_default().observations);
                Best { text: search.best.clone(), size: size(&search.best, &program), draft }
            });
        }
        self.best.as_ref().map_or(0, |best| best.draft.edited(self.edit, 0..0).1)
    }

    fn propose(&self, taken: Range<usize>) -> Option<Candidate> {
        let best = self.best.as_ref()?;
        let (text, _) = best.draft.edited(self.edit, taken);
        let program = parse(self.path, &text).ok()?;
        let is_smaller = (size(&text, &program), text.len(), &text) < (best.size, best.text.len(), &best.text);
        is_smaller.then_some(Candidate { text, program: Some(program) })
    }
}

fn size(text: &str, program: &Program) -> usize {
    LINE_WEIGHT * text.lines().count() + weight(program)
}
