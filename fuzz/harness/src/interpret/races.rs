//! Finds a race that a pass has made: two tasks write one place, and hold no common lock.
//!
//! The oracle has discarded the programs that race by themselves. Reads are left out, since a pass may load ahead of need.

use playc::internals::ir::GlobalId;
use rustc_hash::FxHashMap;

use super::heap::Object;
use super::{Machine, Run, require};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cell {
    Global(GlobalId),
    Slot(Object, usize),
    Element(Object, usize),
}

/// What the tasks of the `parallel` in progress have written.
pub(super) struct Writers {
    /// A task fills what it has made before it hands that on, and needs no lock to do so.
    first_new_object: Object,
    /// Each thread, with each set of locks that it held.
    seen: FxHashMap<Cell, Vec<(u32, Vec<Object>)>>,
}

impl Writers {
    pub fn new(first_new_object: Object) -> Self {
        Self { first_new_object, seen: FxHashMap::default() }
    }
}

impl Machine<'_> {
    pub(super) fn check_writer(&mut self, cell: Cell) -> Run<()> {
        let Self { writers: Some(writers), thread, locks, .. } = self else { return Ok(()) };
        if matches!(cell, Cell::Slot(object, _) | Cell::Element(object, _) if object >= writers.first_new_object) {
            return Ok(());
        }
        let earlier = writers.seen.entry(cell).or_default();
        let is_ordered =
            |(other, held): &(u32, Vec<Object>)| other == thread || held.iter().any(|lock| locks.contains(lock));
        require!(earlier.iter().all(is_ordered), "two tasks write here, and hold no common lock");
        if !earlier.iter().any(|(_, held)| held == locks) {
            earlier.push((*thread, locks.clone()));
        }
        Ok(())
    }
}
