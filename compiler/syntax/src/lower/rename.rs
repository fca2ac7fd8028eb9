//! Gives a new name to each variable whose own would mean something else once all modules share one scope, so that
//! the printer can go by names alone. `helper` becomes `helper$1`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowerer;
use super::names::named_literal;
use crate::ast::{Name, VarId};
use crate::modules::DEFAULT;

/// Names that a module cannot declare.
const ONLY_SLOPPY: &[&str] = &[
    "arguments",
    "await",
    "eval",
    "implements",
    "interface",
    "let",
    "package",
    "private",
    "protected",
    "public",
    "static",
    "yield",
];

/// Whether `name` is a new name for `original`.
pub(crate) fn is_renamed(name: &str, original: &crate::JsString) -> bool {
    name.rsplit_once('$').is_some_and(|(stem, number)| original.is(stem) && number.parse::<u32>().is_ok())
}

impl Lowerer<'_, '_> {
    pub(super) fn rename_clashes(&mut self, top_level: &[VarId]) {
        let clashes = self.clashes(top_level);
        if clashes.is_empty() {
            return;
        }
        let mut taken: FxHashSet<Name> = self.vars.values().map(|var| var.name.clone()).collect();
        taken.extend(self.free_names.iter().map(|&name| name.into()));
        let mut counters = FxHashMap::<Name, u32>::default();
        for var in clashes {
            let name = &mut self.vars[var].name;
            let counter = counters.entry(name.clone()).or_default();
            *name = loop {
                *counter += 1;
                let candidate = Name::from(format!("{name}${counter}"));
                if taken.insert(candidate.clone()) {
                    break candidate;
                }
            };
        }
    }

    fn clashes(&self, top_level: &[VarId]) -> Vec<VarId> {
        let mut taken = self.free_names.clone();
        let is_reserved = |name: &str| name == DEFAULT || ONLY_SLOPPY.contains(&name) || named_literal(name).is_some();
        let implicit: FxHashSet<_> = self.functions.values().filter_map(|function| function.arguments).collect();
        let repeated = top_level.iter().copied().filter(|&var| !taken.insert(&self.vars[var].name));
        let reserved =
            self.vars.iter().filter(|(id, var)| is_reserved(&var.name) && !implicit.contains(id)).map(|(id, _)| id);
        let mut clashes: Vec<_> = repeated.chain(reserved).chain(self.shadowed.iter().copied()).collect();
        clashes.sort();
        clashes.dedup();
        clashes
    }
}
