//! Where inlined functions went.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use playc_syntax::{Position, Sources};

use super::{location, sample_test};
use crate::ir::{FunctionId, Module};
use crate::opt::Transformation;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct InlinedInto {
    /// Unknown if the caller is of the library.
    pub call: Position,
    pub caller: FunctionId,
    pub label: Arc<str>,
}

impl InlinedInto {
    pub fn sentence(&self, sources: &Sources) -> String {
        let place =
            if self.call.is_known() { format!("at {}", location(sources, self.call)) } else { "of the library".into() };
        format!("It was inlined into `{}` {place}.", self.label)
    }
}

pub(super) struct Destinations(BTreeMap<FunctionId, BTreeSet<InlinedInto>>);

impl Destinations {
    /// A callback that was inlined into `map` goes wherever `map` went later.
    pub fn new(module: &Module, transformations: &[Transformation]) -> Self {
        let is_sample = sample_test(module);
        let mut all = BTreeMap::<FunctionId, BTreeSet<InlinedInto>>::new();
        for made in transformations.iter().rev().filter(|made| !is_sample(made.position)) {
            let Some(callee) = made.callee else { continue };
            let direct = InlinedInto { call: made.position, caller: made.function, label: made.label.clone() };
            let onward = all.get(&made.function).filter(|_| module.functions[made.function].is_library());
            let found = onward.cloned().unwrap_or_else(|| [direct].into());
            all.entry(callee).or_default().extend(found);
        }
        Self(all)
    }

    pub fn of(&self, function: FunctionId) -> impl Iterator<Item = &InlinedInto> {
        self.0.get(&function).into_iter().flatten()
    }
}
