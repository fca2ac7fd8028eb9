//! What running a node may do besides giving its value.

use std::ops::BitOr;

use cranelift_entity::EntityRef;
use playc_syntax::Service;

use super::{Bounds, FieldId, GlobalId, Graph, Module, NodeId, Op, Presence};
use crate::tuning::{conditions, requires};

conditions! {
    "effects":
    CHECK_CANNOT_FAIL else "the check may throw";
    STORE_ADDS_NO_KEY else "the store may add the property";
    STORE_KEEPS_LENGTH else "the store may lengthen the array";
    OPERATION_CALLS_NOTHING else "the operation may run the program's code";
    OPERATION_THROWS_NOTHING else "the operation may throw";
    QUERY_CANNOT_STOP else "it may ask for a member that only Node has, which ends the program";
}

/// A set of places in memory. Fields, and globals, share a bit with some others of their kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Memory(u128);

impl Memory {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);
    pub const ELEMENTS: Self = Self(1);
    pub const LENGTHS: Self = Self(2);
    pub const TYPED_ELEMENTS: Self = Self(4);
    /// Dictionaries, the order of keys, and whether an object is frozen.
    pub const PROPERTIES: Self = Self(8);
    /// Written, along with `LENGTHS`, by what may make an array shorter.
    pub const SHORTENING: Self = Self(16);
    const FIELD_BITS: usize = 91;
    /// All but the globals.
    pub const OBJECTS: Self = Self((1 << (5 + Self::FIELD_BITS)) - 1);

    pub fn field(field: FieldId) -> Self {
        Self(1 << (5 + field.index() % Self::FIELD_BITS))
    }

    pub fn global(global: GlobalId) -> Self {
        Self(1 << (5 + Self::FIELD_BITS + global.index() % 32))
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Memory {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Allocating is no effect, though each allocation gives a different object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub reads: Memory,
    /// Taking or releasing a lock writes everything: other threads' stores show from there on.
    pub writes: Memory,
    pub throws: bool,
    /// It does input or output, may end the program, or may never return.
    pub observable: bool,
}

impl Effects {
    pub const NONE: Self = Self { reads: Memory::NONE, writes: Memory::NONE, throws: false, observable: false };
    pub const ANYTHING: Self = Self { reads: Memory::ALL, writes: Memory::ALL, throws: true, observable: true };

    fn reading(reads: Memory) -> Self {
        Self { reads, ..Self::NONE }
    }

    fn writing(writes: Memory) -> Self {
        Self { writes, ..Self::NONE }
    }

    /// Whether it must run even if nothing uses its value.
    pub fn matter(self) -> bool {
        self.throws || self.observable || self.writes != Memory::NONE
    }
}

impl BitOr for Effects {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            reads: self.reads | other.reads,
            writes: self.writes | other.writes,
            throws: self.throws || other.throws,
            observable: self.observable || other.observable,
        }
    }
}

impl Module {
    pub fn effects(&self, graph: &Graph, node: NodeId) -> Effects {
        let arrays = Memory::ELEMENTS | Memory::LENGTHS;
        match graph[node].op {
            Op::Invoke(callee) => {
                let callee = &self.functions[callee];
                Effects { observable: callee.effects.observable || callee.pinned, ..callee.effects }
            }
            Op::Check(fault) => {
                let passes = requires!(CHECK_CANNOT_FAIL = graph[graph.input(node, 0)].stamp.is(fault.accepts()));
                Effects { throws: !passes, ..Effects::NONE }
            }
            Op::Throw => Effects { throws: true, ..Effects::NONE },
            Op::LoadField(field, _) => Effects::reading(Memory::field(field)),
            Op::StoreField(field, presence) if requires!(STORE_ADDS_NO_KEY = presence == Presence::Sure) => {
                Effects::writing(Memory::field(field))
            }
            Op::StoreField(field, _) => Effects::writing(Memory::field(field) | Memory::PROPERTIES),
            Op::LoadGlobal(global) => Effects::reading(Memory::global(global)),
            Op::StoreGlobal(global) => Effects::writing(Memory::global(global)),
            Op::ArrayLength => Effects::reading(Memory::LENGTHS),
            Op::LoadElement(_) | Op::HasElement(_) => Effects::reading(Memory::ELEMENTS),
            Op::StoreElement(bounds) if requires!(STORE_KEEPS_LENGTH = bounds == Bounds::Proven) => {
                Effects::writing(Memory::ELEMENTS)
            }
            Op::StoreElement(_) | Op::Push => Effects::writing(arrays),
            Op::Pop | Op::Shift => Effects::reading(arrays) | Effects::writing(arrays | Memory::SHORTENING),
            Op::LoadTyped(..) => Effects::reading(Memory::TYPED_ELEMENTS),
            Op::StoreTyped(..) => Effects::writing(Memory::TYPED_ELEMENTS),
            Op::IsFrozen => Effects::reading(Memory::PROPERTIES),
            Op::Lock | Op::Unlock => Effects { throws: false, ..Effects::ANYTHING },
            Op::AssertUnshared => Effects { observable: true, ..Effects::NONE },
            op if op.is_pure() => Effects::NONE,
            Op::Service(service, _) => service_effects(service),
            op if op.is_generic() => {
                let is_quiet = requires!(OPERATION_CALLS_NOTHING = graph[node].calls_nothing);
                let known = if is_quiet { quiet_effects(op) } else { Effects::ANYTHING };
                Effects { throws: !requires!(OPERATION_THROWS_NOTHING = graph[node].throws_nothing), ..known }
            }
            _ => Effects::NONE,
        }
    }
}

fn service_effects(service: Service) -> Effects {
    match service {
        Service::Keys | Service::HasOwn if requires!(QUERY_CANNOT_STOP = service == Service::Keys) => {
            Effects::reading(Memory::OBJECTS)
        }
        Service::Freeze => Effects::writing(Memory::PROPERTIES),
        Service::MoveElements => {
            Effects::reading(Memory::ELEMENTS | Memory::LENGTHS) | Effects::writing(Memory::ELEMENTS)
        }
        Service::Subarray | Service::Arguments => Effects::NONE,
        _ => Effects { observable: true, ..Effects::reading(Memory::OBJECTS) },
    }
}

/// The effects of a generic operation that runs none of the program's code.
fn quiet_effects(op: Op) -> Effects {
    match op {
        Op::SetNamed(_) | Op::DefineNamed { .. } | Op::SetKeyed | Op::DefineKeyed | Op::Delete => {
            Effects::reading(Memory::OBJECTS) | Effects::writing(Memory::OBJECTS)
        }
        Op::GetNamed(_) | Op::GetKeyed | Op::HasKeyed | Op::HasPrivate(_) | Op::InstanceOf | Op::Instantiate => {
            Effects::reading(Memory::OBJECTS)
        }
        _ => Effects::NONE,
    }
}
