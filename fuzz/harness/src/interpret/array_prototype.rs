//! `Array.prototype` is a plain object whose `length` and elements follow each other as an array's do.

use playc_syntax::attribute::{PRESENT, WRITABLE};

use super::heap::{Datum, Object};
use super::key::{Key, LENGTH};
use super::own::PropertyPlace;
use super::{Machine, Run, Stop};

impl Machine<'_> {
    /// To be called when an object has got a value under that key.
    pub(super) fn follow_array_prototype(&mut self, object: Object, key: Key) -> Run<()> {
        if !matches!(key, Key::Index(_) | LENGTH) || !self.shape(object).is_array_prototype() {
            return Ok(());
        }
        let refuse = || Err(Stop::Unsupported("giving `Array.prototype` this length".into()));
        let (found, record) = (self.own(object, LENGTH), &self.heap[object]);
        let length = match found.as_ref().map(|found| &found.place) {
            Some(PropertyPlace::Dictionary(key)) => record.dictionary[key].datum.number().ok(),
            Some(&PropertyPlace::Slot(slot)) if !matches!(record.slots[slot].datum, Datum::Unset) => {
                record.slots[slot].datum.number().ok()
            }
            _ => Some(0.0),
        };
        let Some(length) = length.filter(|&it| f64::from(it as u32) == it).map(|it| it as u32) else { return refuse() };
        let attributes = found.map_or(PRESENT | WRITABLE, |found| found.attributes);
        match key {
            Key::Index(index) if index >= length && attributes & WRITABLE == 0 => refuse(),
            Key::Index(index) => self.displace(object, LENGTH, &f64::from(length.max(index + 1)).into(), attributes),
            _ => {
                let keys = record.dictionary.keys().copied();
                let beyond: Vec<Key> = keys.filter(|key| matches!(key, Key::Index(it) if *it >= length)).collect();
                beyond.into_iter().try_for_each(|key| if self.remove(object, key)? { Ok(()) } else { refuse() })
            }
        }
    }
}
