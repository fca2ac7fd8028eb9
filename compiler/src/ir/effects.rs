//! What running a node may do besides giving its value.

use std::ops::BitOr;

use cranelift_entity::EntityRef;

use super::{Bounds, FieldId, GlobalId, Graph, Module, NodeId, OpClass, Throws};
use crate::tuning::{conditions, requires};

conditions! {
    "effects":
    CHECK_CANNOT_FAIL else "the check may throw";
    STORE_KEEPS_LENGTH else "the store may lengthen the array";
    OPERATION_CALLS_NOTHING else "the operation may run the program's code";
    OPERATION_THROWS_NOTHING else "the operation may throw";
}

/// A set of places in memory. Fields, and globals, share a bit with some others of their kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory(u128);

impl Memory {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);
    pub const ELEMENTS: Self = Self(1);
    pub const LENGTHS: Self = Self(2);
    pub const ARRAYS: Self = Self::ELEMENTS.with(Self::LENGTHS);
    pub const TYPED_ELEMENTS: Self = Self(4);
    /// Dictionaries, later prototypes, and whether an object is extensible. Whatever reads the order of keys reads every field.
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

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Memory {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.with(other)
    }
}

/// Allocating is no effect, though each allocation gives a different object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

    pub const fn reading(reads: Memory) -> Self {
        Self { reads, ..Self::NONE }
    }

    pub const fn changing(memory: Memory) -> Self {
        Self { writes: memory, ..Self::reading(memory) }
    }

    pub const fn writing(writes: Memory) -> Self {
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
    #[inline]
    pub fn effects(&self, graph: &Graph, node: NodeId) -> Effects {
        let op = graph[node].op;
        let is_idle =
            matches!(op.throws(), Throws::Never) && !matches!(op.class(), OpClass::Active | OpClass::Allocating(_));
        if is_idle { Effects::NONE } else { self.effects_by_row(graph, node) }
    }

    fn effects_by_row(&self, graph: &Graph, node: NodeId) -> Effects {
        let op = graph[node].op;
        let may_call = op.is_generic() && !requires!(OPERATION_CALLS_NOTHING = graph[node].calls_nothing);
        let throws = match op.throws() {
            Throws::Never => false,
            Throws::Always => true,
            Throws::UnlessGiven(kinds) => !requires!(CHECK_CANNOT_FAIL = graph[graph.input(node, 0)].stamp.is(kinds)),
            Throws::UnlessProved => !requires!(OPERATION_THROWS_NOTHING = graph[node].throws_nothing),
            Throws::IfCalleeDoes(callee) => self.functions[callee].effects.throws,
        };
        Effects { throws, ..if may_call { Effects::ANYTHING } else { op.own_effects(self) } }
    }
}

pub(super) fn of_element_store(bounds: Bounds) -> Effects {
    Effects::writing(if requires!(STORE_KEEPS_LENGTH = bounds == Bounds::Proven) {
        Memory::ELEMENTS
    } else {
        Memory::ARRAYS
    })
}
