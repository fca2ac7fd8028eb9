//! Marking: conservative for the roots, precise for the heap.

use alloc::vec::Vec;
use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
use core::ops::Range;
use core::slice;

use super::space::{Marks, Space};
use crate::abi::{self, Kind, Representation};
use crate::native::cell::annex::Annex;
use crate::native::cell::header::{
    ACCESSORS, BYTES, CellHeader, ELEMENTS, FIRST_ROSTER, FRAME_ELEMENTS, LAST_ROSTER, TABLE, TEXT,
};
use crate::native::cell::object::ObjectCell;
use crate::native::cell::string::StringCell;
use crate::native::cell::table::{Accessors, Table};
use crate::native::cell::value::Value;

pub struct Marker<'a> {
    space: &'a Space,
    /// The marks from before this collection.
    existing: Marks,
    marks: Marks,
    /// Marked, but not yet traced.
    pub pending: Vec<usize>,
    /// The elements that roots point into. Their array may be in a frame, or dead while its elements are still read.
    storage: Vec<Range<usize>>,
    /// A measure of the work so far.
    pub words: usize,
}

fn view<T>(address: usize) -> &'static T {
    // SAFETY: callers pass a live cell, and choose the type by its header.
    unsafe { &*(address as *const T) }
}

impl<'a> Marker<'a> {
    pub fn new(space: &'a Space, existing: Marks, pending: Vec<usize>) -> Self {
        Self { space, existing, marks: Marks::current(), pending, storage: Vec::new(), words: 0 }
    }

    /// Takes every word for what it may be: a boxed, raw or interior pointer.
    pub fn scan(&mut self, words: &[u64]) {
        self.words += words.len();
        for &word in words {
            let address = Value(word).pointer().unwrap_or(word as usize);
            match self.space.cell_at(address, self.existing) {
                Some(cell) if matches!(view::<CellHeader>(cell.start).shape, ELEMENTS | FRAME_ELEMENTS) => {
                    self.storage.push(cell);
                }
                Some(cell) => self.visit(cell.start),
                None => {}
            }
        }
    }

    /// Marks all that is reachable. Returns how many words it read of elements that no array accounts for.
    pub fn finish(&mut self) -> usize {
        self.drain();
        let mut storage = core::mem::take(&mut self.storage);
        storage.sort_unstable_by_key(|cell| cell.start);
        storage.dedup();
        let mut total = 0;
        for cell in storage {
            if self.marks.set(cell.start) || view::<CellHeader>(cell.start).shape == FRAME_ELEMENTS {
                total += cell.len() / 8;
                // SAFETY: the cell is mapped. What lies past the array's length is stale, so each value is verified.
                for value in unsafe { slice::from_raw_parts(cell.start as *const Value, cell.len() / 8) } {
                    if let Some(cell) = value.pointer().and_then(|address| self.space.cell_at(address, self.existing)) {
                        self.visit(cell.start);
                    }
                }
            }
        }
        self.drain();
        total
    }

    fn drain(&mut self) {
        while let Some(address) = self.pending.pop() {
            self.trace(view(address));
        }
    }

    /// Takes the start of a cell, or any address outside the heap.
    #[inline]
    fn visit(&mut self, address: usize) {
        if self.marks.covers(address) && self.marks.set(address) {
            // SAFETY: a prefetch cannot fault, and every x86-64 has it.
            unsafe { _mm_prefetch::<_MM_HINT_T0>(address as *const i8) };
            self.pending.push(address);
        }
    }

    #[inline]
    fn visit_value(&mut self, value: Value) {
        if let Some(address) = value.pointer() {
            self.visit(address);
        }
    }

    /// Visits what a cell points to, and has the barrier watch it again.
    #[inline(always)]
    pub fn trace(&mut self, cell: &'static CellHeader) {
        cell.set_watched(true);
        self.words += 2;
        match cell.shape {
            abi::STRING_SHAPE => {
                view::<StringCell>(cell.address()).links().into_iter().for_each(|link| self.visit(link));
            }
            TABLE => {
                self.visit_value(view::<Table>(cell.address()).prototype.get());
                let entries = view::<Table>(cell.address()).entries();
                self.words += entries.len() * 3;
                for entry in entries {
                    self.visit_value(entry.key.get());
                    self.visit_value(entry.value.get());
                }
            }
            FIRST_ROSTER..=LAST_ROSTER => {
                let values = view::<Annex>(cell.address()).values();
                self.words += values.len();
                values.iter().for_each(|value| self.visit_value(value.get()));
            }
            ACCESSORS => {
                let &Accessors { getter, setter, .. } = view(cell.address());
                [getter, setter].into_iter().for_each(|half| self.visit_value(half));
            }
            ELEMENTS | FRAME_ELEMENTS | BYTES | TEXT => {}
            _ => self.trace_object(view(cell.address())),
        }
    }

    #[inline(always)]
    fn trace_object(&mut self, object: &'static ObjectCell) {
        let shape = object.shape();
        if let Some(extra) = object.extra.get() {
            self.visit(extra.address());
        }
        self.words += shape.slots().len();
        for (slot, word) in shape.slots().iter().zip(object.words()) {
            match slot.representation {
                Representation::Boxed => self.visit_value(Value(word.get())),
                // A hole lies outside the heap.
                Representation::Object | Representation::String => self.visit(word.get() as usize),
                Representation::Int => {}
            }
        }
        let Some(array) = object.indexed() else { return };
        // The pointer may be at the very end of its cell, and never is at the start.
        if array.data.get() != object.words().as_ptr_range().end as usize
            && let Some(cell) = self.space.cell_at(array.data.get().wrapping_sub(1), self.existing)
        {
            self.marks.set(cell.start);
        }
        if shape.kind == Kind::Array {
            self.words += array.elements().len();
            array.elements().iter().for_each(|element| self.visit_value(element.get()));
        }
    }
}
