//! The elements of arrays. Those far beyond the others lie in the dictionary, so that an array costs what it holds.

use playc::internals::ir::{Bounds, Kinds, Memory};
use playc_oracle::primitive::number;
use playc_syntax::attribute::{ACCESSOR, CONFIGURABLE, WRITABLE};

use super::claims::writes;
use super::heap::{Datum, Integrity, ORDINARY, Object};
use super::key::{Key, LENGTH};
use super::memory::index_within;
use super::property::Lookup;
use super::races::Cell;
use super::{Machine, Run, require};

/// The most holes that one step adds to the row of elements.
const LONGEST_GAP: usize = 1 << 12;

impl Machine<'_> {
    pub(super) fn array(&self, datum: &Datum) -> Run<Object> {
        require!(self.kind_of(datum) == Kinds::ARRAY, "{} is not an array", self.describe(datum));
        datum.object()
    }

    pub(super) fn mutable_array(&self, datum: &Datum) -> Run<Object> {
        let array = self.array(datum)?;
        let quirks = self.heap[array].quirks;
        require!(
            quirks.integrity == Integrity::Extensible && !quirks.has_fixed_length,
            "the array cannot be changed at will"
        );
        Ok(array)
    }

    /// Of an array of either kind; 0 for any other object.
    pub(super) fn length_of(&self, object: Object) -> u32 {
        let record = &self.heap[object];
        record.window.map_or(record.elements.len() + record.overhang, |window| window.length) as u32
    }

    /// The indices of its elements, rising.
    pub(super) fn indices(&self, array: Object) -> Vec<u32> {
        let record = &self.heap[array];
        if let Some(window) = record.window {
            return (0..window.length as u32).collect();
        }
        let mut all = if self.kind_of(&array.into()) == Kinds::ARRAY { self.scattered(array) } else { Vec::new() };
        all.extend((0..).zip(&record.elements).filter(|(_, element)| !element.is_hole()).map(|(index, _)| index));
        all.sort_unstable();
        all
    }

    fn scattered(&self, array: Object) -> Vec<u32> {
        let keys = self.heap[array].dictionary.keys();
        keys.filter_map(|&key| if let Key::Index(index) = key { Some(index) } else { None }).collect()
    }

    /// An own element, or the hole.
    pub(super) fn own_element(&self, array: Object, index: usize) -> Run {
        match self.heap[array].elements.get(index) {
            Some(element) if !element.is_hole() => Ok(element.clone()),
            _ => self.stored_under(array, Key::Index(index as u32)),
        }
    }

    fn stored_under(&self, array: Object, key: Key) -> Run {
        let entry = self.heap[array].dictionary.get(&key);
        require!(entry.is_none_or(|entry| entry.attributes & ACCESSOR == 0), "the element is an accessor after all");
        Ok(entry.map_or(Datum::Hole, |entry| entry.datum.clone()))
    }

    /// `array[index]`, or the hole.
    pub(super) fn element(&mut self, array: &Datum, index: &Datum, bounds: Bounds) -> Run {
        let array = self.array(array)?;
        let element = match index_within(index, self.length_of(array) as usize, bounds)? {
            Some(index) => self.own_element(array, index)?,
            None => {
                let key = self.keys.of_primitive(&index.value()?);
                self.stored_under(array, key)?
            }
        };
        if element.is_hole() && self.module.builtins().reflects {
            let key = self.keys.of_primitive(&index.value()?);
            require!(
                self.without_claims(|this| matches!(this.lookup(Some(array), key), Ok(Lookup::Absent))),
                "the element is inherited after all"
            );
        }
        Ok(element)
    }

    /// With `undefined` for each hole.
    pub(super) fn elements_of(&mut self, array: &Datum) -> Run<Vec<Datum>> {
        let array = self.array(array)?;
        self.spend(self.length_of(array) as usize)?;
        (0..self.length_of(array) as usize)
            .map(|index| self.own_element(array, index).map(Datum::or_undefined))
            .collect()
    }

    /// Makes or replaces an ordinary element.
    pub(super) fn write_element(&mut self, array: Object, index: usize, datum: &Datum) -> Run<()> {
        datum.value()?;
        // An array that grows may move its elements to the heap.
        self.check_outlives(datum, Some(array).filter(|&array| index < self.heap[array].elements.len()))?;
        self.check_writer(Cell::Element(array, index))?;
        if index >= self.length_of(array) as usize {
            self.resize(array, index + 1)?;
        }
        self.place_element(array, index, datum.clone())
    }

    /// Within the length. It takes the hole too.
    fn place_element(&mut self, array: Object, index: usize, datum: Datum) -> Run<()> {
        let (record, key) = (&mut self.heap[array], Key::Index(index as u32));
        if !record.dictionary.is_empty() {
            let old = record.dictionary.remove(&key);
            require!(old.is_none_or(|old| old.attributes == ORDINARY), "the element is redefined after all");
        }
        if index == record.elements.len() {
            record.overhang -= 1;
            record.elements.push_back(Datum::Hole);
        }
        match record.elements.get_mut(index) {
            Some(element) => *element = datum,
            None if datum.is_hole() => {}
            None => self.write_dictionary(array, key, &datum, ORDINARY)?,
        }
        Ok(())
    }

    pub(super) fn resize(&mut self, array: Object, length: usize) -> Run<()> {
        let (old, record) = (self.length_of(array) as usize, &mut self.heap[array]);
        if length < old && !record.dictionary.is_empty() {
            record.dictionary.retain(|key, _| !matches!(*key, Key::Index(index) if index as usize >= length));
        }
        let row = if record.overhang == 0 && length <= old + LONGEST_GAP {
            length
        } else {
            record.elements.len().min(length)
        };
        let added = row.saturating_sub(record.elements.len());
        record.elements.resize(row, Datum::Hole);
        record.overhang = length - row;
        self.spend(added)
    }

    /// `array.length = datum`, where that is writable.
    pub(super) fn length_from(&mut self, datum: &Datum) -> Run<u32> {
        let length = number::to_uint32(self.number_of(datum)?);
        if f64::from(length) != self.number_of(datum)? {
            return self.throw(self.module.builtins().range_error);
        }
        Ok(length)
    }

    pub(super) fn set_length(&mut self, array: Object, datum: &Datum) -> Run<()> {
        let length = self.length_from(datum)?;
        let lacks = |key, attribute| self.own(array, key).is_some_and(|found| !found.is(attribute));
        if length != self.length_of(array) && lacks(LENGTH, WRITABLE) {
            return self.type_error();
        }
        let may_refuse =
            self.heap[array].quirks.integrity >= Integrity::Sealed || !self.heap[array].dictionary.is_empty();
        let indices = if may_refuse { self.indices(array) } else { Vec::new() };
        let kept = indices.into_iter().rfind(|&index| index >= length && lacks(Key::Index(index), CONFIGURABLE));
        let length = kept.map_or(length, |index| index + 1);
        let shortening = if length < self.length_of(array) { Memory::SHORTENING } else { Memory::NONE };
        self.check_effects(Some(array), writes(Memory::LENGTHS | shortening))?;
        self.resize(array, length as usize)?;
        if kept.is_some() { self.type_error() } else { Ok(()) }
    }

    /// The first or the last element, or the hole.
    pub(super) fn take_element(&mut self, array: Object, is_first: bool) -> Run {
        let Some(rest) = (self.length_of(array) as usize).checked_sub(1) else { return Ok(Datum::Hole) };
        let taken = self.own_element(array, if is_first { 0 } else { rest })?;
        let record = &mut self.heap[array];
        if is_first && record.overhang == 0 && record.dictionary.is_empty() {
            record.elements.pop_front();
            return Ok(taken);
        }
        if is_first {
            self.move_elements(array, 0, 1, rest)?;
        }
        self.resize(array, rest).map(|()| taken)
    }

    pub(super) fn move_elements(&mut self, array: Object, to: usize, from: usize, count: usize) -> Run<()> {
        require!(to.max(from) + count <= self.length_of(array) as usize, "a range is out of bounds");
        let row = self.heap[array].elements.len();
        let scattered = self.scattered(array);
        // The offsets at which either range may have an element.
        let offsets = |start: usize| {
            let others = scattered.iter().filter_map(move |&index| (index as usize).checked_sub(start));
            (0..row.saturating_sub(start).min(count)).chain(others.filter(move |&offset| offset < count))
        };
        let mut offsets: Vec<usize> = offsets(from).chain(offsets(to)).collect();
        offsets.sort_unstable();
        offsets.dedup();
        self.spend(offsets.len())?;
        let moved = offsets.iter().map(|offset| self.own_element(array, from + offset)).collect::<Run<Vec<_>>>()?;
        offsets.into_iter().zip(moved).try_for_each(|(offset, datum)| self.place_element(array, to + offset, datum))
    }
}
