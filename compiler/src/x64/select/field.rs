//! Fields and globals, and what all stores share.

use cranelift_entity::EntityRef;
use playc_runtime::abi::{self, Entry};
use regalloc2::RegClass;

use super::Selector;
use super::call::Argument;
use crate::ir::{FieldId, GlobalId, Kinds, NodeId, Presence, Repr, Shape};
use crate::tuning::{conditions, requires, thresholds};
use crate::x64::convert::Literal;
use crate::x64::registers::class_of;
use crate::x64::symbol::Symbol;
use crate::x64::template::*;

conditions! {
    "x64":
    BITS_FIT_IMMEDIATE else "the constant does not fit 32 bits";
    STORED_INTEGER_IS_NUMBER else "the value may be `undefined`";
    STORED_VALUE_IS_NO_HOLE else "the value may be the hole";
    LOADED_FIELD_IS_PRESENT else "the field may be absent";
    STORE_KEEPS_KEY_ORDER else "the store may add a key out of turn";
    pub NEEDS_NO_BARRIER else "an old object may come to point to a young one";
}

thresholds! {
    "x64":
    /// The most slots that inline code looks at before it fills an earlier one.
    MOST_LATER_SLOTS = 8;
}

/// A word that one instruction can write to memory.
#[derive(Clone, Copy)]
pub enum Storable {
    Register(Reg),
    Immediate(i32),
}

impl Storable {
    pub fn store(self, place: Operand) -> Template {
        match self {
            Self::Register(value) if value.class() == RegClass::Float => asm!("movsd {value},{place}"),
            Self::Register(value) => asm!("mov {value},{place}"),
            Self::Immediate(value) => asm!("movq ${value},{place}"),
        }
    }

    /// Of a boxed value.
    pub fn argument(self) -> Argument {
        match self {
            Self::Register(value) => Argument::Register(value),
            Self::Immediate(value) => Argument::Bits(value as u64),
        }
    }
}

pub fn slot_offset(slot: u32) -> i32 {
    abi::SLOTS + 8 * slot as i32
}

impl<'a> Selector<'a> {
    /// A boxed double is the double itself, so either kind of register will do for either representation.
    pub(super) fn storable(&mut self, node: NodeId, repr: Repr) -> Storable {
        let is_bits = matches!(repr, Repr::Boxed | Repr::Double);
        Storable::Register(match self.literal(node, repr) {
            Some(Literal::Bits(bits)) if requires!(BITS_FIT_IMMEDIATE = bits as i32 as u64 == bits) => {
                return Storable::Immediate(bits as i32);
            }
            Some(literal) => self.load(literal, RegClass::Int),
            None if is_bits && self.is_held_as(node, Repr::Boxed) => self.get(node, Repr::Boxed),
            None if is_bits && self.is_held_as(node, Repr::Double) => self.get(node, Repr::Double),
            None if is_bits
                && self.is_int(node)
                && requires!(STORED_INTEGER_IS_NUMBER = self.stamp(node).is(Kinds::NUMBER)) =>
            {
                self.number(node)
            }
            None if is_bits => self.get(node, Repr::Boxed),
            None if !requires!(STORED_VALUE_IS_NO_HOLE = !self.stamp(node).may_be(Kinds::HOLE)) => {
                let (boxed, value) = (self.get(node, Repr::Boxed), self.get(node, repr));
                let out = self.code.copy_of(value);
                emit!(self, "cmp {HOLE},{boxed}; cmove {boxed},{out}");
                out
            }
            None => self.get(node, repr),
        })
    }

    pub(super) fn load_word(&mut self, place: Operand, repr: Repr) -> Reg {
        let out = self.code.register(class_of(repr));
        emit!(self, "{} {place},{out}", if repr == Repr::Double { Mnemonic::Movsd } else { Mnemonic::Mov });
        out
    }

    /// Loads the value of the current node.
    fn load_held(&mut self, place: Operand, held: Repr) {
        let is_numeric = matches!(self.graph[self.node].repr, Repr::Double | Repr::Int);
        let repr = if held == Repr::Boxed && is_numeric { Repr::Double } else { held };
        if repr != Repr::Unused {
            let out = self.load_word(place, repr);
            self.define(repr, out);
        }
    }

    pub(super) fn length(&mut self, input: NodeId, repr: Repr, offset: i32) {
        let (pointer, out) = (self.get(input, repr), self.code.general());
        emit!(self, "mov {offset}({pointer}),{out:32}");
        self.define(Repr::Int, out);
    }

    fn global(&mut self, global: GlobalId) -> Operand {
        Operand::At(self.symbols.address(Symbol::Globals), 8 * global.index() as i32)
    }

    pub(super) fn load_global(&mut self, global: GlobalId) {
        let place = self.global(global);
        self.load_held(place, self.module.globals[global].holder.repr);
    }

    pub(super) fn store_global(&mut self, global: GlobalId, value: NodeId) {
        self.assert_storable(None, value);
        let value = self.storable(value, self.module.globals[global].holder.repr);
        emit!(self, "{}", value.store(self.global(global)));
    }

    pub(super) fn load_field(&mut self, field: FieldId, presence: Presence, object: NodeId) {
        let field = &self.module.fields[field];
        let place = Operand::memory(slot_offset(field.slot), self.get(object, Repr::Object));
        let held = field.holder.repr;
        if requires!(LOADED_FIELD_IS_PRESENT = presence == Presence::Sure) {
            return self.load_held(place, held);
        }
        let (repr, absent) = if held == Repr::Int { (held, INT_UNDEFINED) } else { (Repr::Boxed, UNDEFINED) };
        let word = self.load_word(place, Repr::Boxed);
        let present = if held == Repr::Double { word } else { self.convert(held, word, repr, false) };
        let out = self.code.copy_of(present);
        emit!(self, "cmp {HOLE},{word}; cmove {absent},{out}");
        self.define(repr, out);
    }

    pub(super) fn store_field(&mut self, id: FieldId, presence: Presence, object: NodeId, value: NodeId) {
        let field = &self.module.fields[id];
        self.assert_storable(Some(object), value);
        let pointer = self.get(object, Repr::Object);
        let place = Operand::memory(slot_offset(field.slot), pointer);
        let store = self.storable(value, field.holder.repr).store(place);
        let is_listed = self.module.key(field.key).is_visible();
        if requires!(STORE_KEEPS_KEY_ORDER = presence == Presence::Sure || !is_listed) {
            self.code.push(store);
            return self.barrier(object, value);
        }
        let shapes = self.shapes_with(id, object);
        let enumerable = shapes.first().is_none_or(|shape| shape.slots[field.slot as usize].enumerable);
        let arguments = [object.into(), self.key(field.key), value.into()];
        let call = self.stub_call(if enumerable { Entry::Define } else { Entry::DefineHidden }, &arguments);
        let (present, slow) = (self.code.label(), self.code.label());
        let is_common = |&count: &u32| shapes.iter().all(|shape| shape.slots.len() as u32 == count);
        // An absent slot may be filled here only if that makes its key the last in order.
        let fast = match shapes.first().map(|shape| shape.slots.len() as u32).filter(is_common) {
            Some(count) if count - field.slot <= MOST_LATER_SLOTS.get() as u32 => {
                let is_absent = |slot| asm!("cmp %r11,{}({pointer}); jne {slow}", slot_offset(slot));
                let later: Template = (field.slot + 1..count).map(is_absent).collect();
                asm!("jne {present}; {later}; cmpq $0,{}({pointer}); jne {slow}; {present}:", abi::EXTRA)
            }
            _ => asm!("je {slow}"),
        };
        self.push_paths(asm!("mov {HOLE},%r11; cmp %r11,{place}; {fast}; {store}"), slow, call);
        self.barrier(object, value);
    }

    /// The shapes that an object which has this field may have.
    fn shapes_with(&self, field: FieldId, object: NodeId) -> Vec<&'a Shape> {
        let (module, slot) = (self.module, self.module.fields[field].slot as usize);
        let has_field = |shape: &&Shape| shape.slots.get(slot).is_some_and(|slot| slot.field == field);
        match self.stamp(object).sites() {
            Some(sites) => sites.iter().map(|&site| module.shape_of(site)).filter(has_field).collect(),
            None => module.shapes.values().filter(has_field).collect(),
        }
    }

    /// Whether it may point to anything but static data.
    pub(super) fn may_be_young(&self, value: NodeId) -> bool {
        self.constant(value).is_none() && self.stamp(value).may_be(Kinds::STRING | Kinds::SYMBOL | Kinds::OBJECT)
    }

    /// Tells the collector that an old object may now point to a young one.
    pub(super) fn barrier(&mut self, object: NodeId, value: NodeId) {
        let origin = self.graph.origin(object);
        let is_never_old = self.fresh == Some(origin) || self.graph[origin].in_frame;
        if !requires!(NEEDS_NO_BARRIER = is_never_old || !self.may_be_young(value)) {
            let (pointer, slow) = (self.get(object, Repr::Object), self.code.label());
            let remember = asm!("push {pointer}; call *{}; pop %r11", Import::Remember);
            self.push_paths(asm!("cmpb $0,{}({pointer}); jne {slow}", abi::WATCHED), slow, remember);
        }
    }
}
