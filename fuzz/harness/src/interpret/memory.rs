//! Allocations, loads, stores and locks whose operands are known.

use playc::internals::ir::{Bounds, FieldId, Kinds, Op, Presence, ShapeKind, SiteId};
use playc_oracle::primitive::number;
use playc_syntax::TypedKind;

use super::claims::Lease;
use super::heap::{Datum, Integrity, ORDINARY, Object, Quirks, TypedWindow};
use super::key::Key;
use super::races::Cell;
use super::{Machine, Run, Stop, require};

/// The fuel that an object costs, besides its slots and elements.
const OBJECT_STEPS: usize = 16;

impl Machine<'_> {
    pub(super) fn memory(&mut self, op: Op, inputs: &[Datum], lease: Option<Lease>) -> Run {
        match (op, inputs) {
            (Op::New(site), slots) => Ok(self.allocate(site, slots, lease)?.into()),
            (Op::NewArray(site), elements) => self.new_array(site, elements, lease),
            (Op::NewSized(site), [length]) => self.new_sized(site, length.number()?, lease),
            (Op::LoadField(field, presence), [object]) => {
                let (object, slot) = self.slot_of(object, field)?;
                let datum = self.heap[object].slots[slot].datum.clone();
                Ok(if presence == Presence::Maybe { datum.or_undefined() } else { datum })
            }
            (Op::LoadGlobal(global), []) => Ok(self.globals[global].clone()),
            (Op::ArrayLength, [array]) => Ok(f64::from(self.length_of(self.array(array)?)).into()),
            (Op::LoadElement(bounds), [array, index]) => Ok(self.element(array, index, bounds)?.or_undefined()),
            (Op::HasElement(bounds), [array, index]) => Ok((!self.element(array, index, bounds)?.is_hole()).into()),
            (Op::LoadTyped(kind, bounds), [array, index]) => {
                let window = self.window(array, Some(kind))?;
                let index = index_within(index, window.length, bounds)?;
                Ok(index.map_or(Datum::UNDEFINED, |index| window.load(&self.heap, index)))
            }
            (Op::Pop | Op::Shift, [array]) => {
                let array = self.mutable_array(array)?;
                self.take_element(array, op == Op::Shift).map(Datum::or_undefined)
            }
            (Op::IsExtensible | Op::IsProxy, [value]) => {
                let quirks = value.value()?.as_object().map(|&object| self.heap[object].quirks);
                let holds =
                    |it: Quirks| if op == Op::IsProxy { it.is_proxy } else { it.integrity == Integrity::Extensible };
                Ok(quirks.is_some_and(holds).into())
            }
            (Op::Proved(..), _) => Ok(false.into()),
            _ => self.store(op, inputs).map(|()| Datum::Unset),
        }
    }

    fn store(&mut self, op: Op, inputs: &[Datum]) -> Run<()> {
        match (op, inputs) {
            (Op::StoreField(field, presence), [object, datum]) => {
                let (object, slot) = self.slot_of(object, field)?;
                let (key, record) = (self.keys.of_id(self.module.fields[field].key), &self.heap[object]);
                if self.keys.is_public(key) {
                    let is_absent = record.slots[slot].datum.is_hole();
                    require!(!is_absent || presence == Presence::Maybe, "the property is absent after all");
                    require!(record.quirks.integrity == Integrity::Extensible, "the object is not extensible");
                    require!(!record.dictionary.contains_key(&key), "the property is redefined after all");
                }
                self.write_slot(object, slot, datum.clone())
            }
            (Op::StoreGlobal(global), [datum]) => {
                self.check_outlives(datum, None)?;
                self.check_writer(Cell::Global(global))?;
                self.globals[global] = self.hold(datum.clone(), &self.module.globals[global].holder, "the global")?;
                Ok(())
            }
            (Op::StoreElement(bounds), [array, index, datum]) => {
                let array = self.mutable_array(array)?;
                index_within(index, self.length_of(array) as usize, bounds)?;
                match self.keys.of_primitive(&index.value()?) {
                    Key::Index(index) => self.write_element(array, index as usize, datum),
                    name => self.write_dictionary(array, name, datum, ORDINARY),
                }
            }
            (Op::StoreTyped(kind, bounds), [array, index, value]) => {
                let (window, value) = (self.window(array, Some(kind))?, value.number()?);
                if let Some(index) = index_within(index, window.length, bounds)? {
                    self.check_writer(Cell::Element(window.owner, window.byte_of(index)))?;
                    window.store(&mut self.heap, index, value);
                }
                Ok(())
            }
            (Op::Push, [array, datum]) => {
                let array = self.mutable_array(array)?;
                let length = self.length_of(array) as usize;
                if length == u32::MAX as usize {
                    return Err(Stop::Unsupported("a push onto an array of the greatest length".into()));
                }
                if datum.is_hole() { self.resize(array, length + 1) } else { self.write_element(array, length, datum) }
            }
            (Op::Lock, [object]) => {
                self.locks.push(object.object()?);
                self.check_locker(object.object()?, false)
            }
            (Op::Unlock, [object]) => {
                require!(self.locks.pop() == Some(object.object()?), "this is not the lock that was taken last");
                Ok(())
            }
            (Op::AssertUnshared, [object]) => self.check_locker(object.object()?, true),
            _ => unreachable!("{op:?} is no operation on memory"),
        }
    }

    pub(super) fn allocate(&mut self, site: SiteId, slots: &[Datum], lease: Option<Lease>) -> Run<Object> {
        self.spend(OBJECT_STEPS + slots.len())?;
        let shape = self.module.shape_of(site);
        let object = self.heap.push(site, shape, shape.slots.iter().map(|_| Datum::Unset));
        self.heap[object].lease = lease;
        slots.iter().enumerate().try_for_each(|(slot, datum)| self.write_slot(object, slot, datum.clone()))?;
        Ok(object)
    }

    /// An object with no property but its settled slots.
    pub(super) fn allocate_blank(&mut self, site: SiteId) -> Run<Object> {
        let shape = self.module.shape_of(site);
        let mut slots = vec![Datum::Unset; shape.settled as usize];
        slots.resize(shape.slots.len(), Datum::Hole);
        self.allocate(site, &slots, None)
    }

    pub(super) fn new_array(&mut self, site: SiteId, elements: &[Datum], lease: Option<Lease>) -> Run {
        require!(site.kinds() == Kinds::ARRAY, "{site:?} does not make arrays");
        self.spend(elements.len())?;
        let array = self.allocate(site, &[], lease)?;
        elements.iter().try_for_each(|element| self.check_outlives(element, Some(array)))?;
        self.heap[array].elements.extend(elements.iter().cloned());
        Ok(array.into())
    }

    fn new_sized(&mut self, site: SiteId, length: f64, lease: Option<Lease>) -> Run {
        require!(f64::from(length as u32).to_bits() == length.to_bits(), "{length} is no valid length");
        let length = length as usize;
        let array = self.allocate(site, &[], lease)?;
        if site.kinds() == Kinds::ARRAY {
            return self.resize(array, length).map(|()| array.into());
        }
        self.spend(length)?;
        let ShapeKind::Typed(kind) = self.shape(array).kind else { unreachable!("it is no array") };
        let window = TypedWindow { owner: array, kind, start: 0, length };
        (self.heap[array].window, self.heap[array].bytes) = (Some(window), vec![0; window.byte_of(length)]);
        Ok(array.into())
    }

    fn slot_of(&self, object: &Datum, field: FieldId) -> Run<(Object, usize)> {
        let slot = self.module.fields[field].slot as usize;
        let has_field = self.shape(object.object()?).slots.get(slot).is_some_and(|slot| slot.field == field);
        require!(has_field, "{} has no such field", self.describe(object));
        Ok((object.object()?, slot))
    }

    pub(super) fn write_slot(&mut self, object: Object, slot: usize, datum: Datum) -> Run<()> {
        let field = &self.module.fields[self.shape(object).slots[slot].field];
        self.check_outlives(&datum, Some(object))?;
        self.check_writer(Cell::Slot(object, slot))?;
        let datum = if datum.is_hole() { datum } else { self.hold(datum, &field.holder, "the field")? };
        let record = &mut self.heap[object];
        if std::mem::replace(&mut record.slots[slot].datum, datum).is_hole() {
            record.slots[slot].rank = record.next_rank;
            record.next_rank += 1;
        }
        Ok(())
    }

    /// The elements of a typed array, of one kind or of any.
    pub(super) fn window(&self, datum: &Datum, kind: Option<TypedKind>) -> Run<TypedWindow> {
        let array = datum.object()?;
        let is_of_kind = kind.is_none_or(|kind| self.shape(array).kind == ShapeKind::Typed(kind));
        let window = self.heap[array].window.filter(|_| is_of_kind);
        window.ok_or_else(|| Stop::Breach(format!("{} is not such a typed array", self.describe(datum))))
    }

    /// The object whose memory an access to this one touches.
    pub(super) fn owner_of(&self, object: Object) -> Object {
        self.heap[object].window.map_or(object, |window| window.owner)
    }
}

pub(super) fn index_within(index: &Datum, length: usize, bounds: Bounds) -> Run<Option<usize>> {
    let index = index.number()?;
    let within = number::to_index(index).map(|index| index as usize).filter(|&index| index < length);
    require!(within.is_some() || bounds == Bounds::Checked, "{index} is out of the bounds 0..{length} after all");
    Ok(within)
}
