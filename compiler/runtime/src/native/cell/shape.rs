//! Reading the shapes that the compiler made.

use super::object::{Object, ObjectCell};
use super::string::{Str, StringCell};
use crate::abi::{PROTOTYPE_IN_SLOT, Role, Shape, Slot};
use crate::native::program::table;

impl Slot {
    pub(crate) fn name(&self) -> Option<Str> {
        // SAFETY: a key is null or a static string.
        unsafe { self.key.cast::<StringCell>().as_ref() }
    }

    pub(crate) fn is_accessor(&self) -> bool {
        matches!(self.role, Role::Getter | Role::Setter)
    }
}

impl Shape {
    pub(crate) fn slots(&self) -> &'static [Slot] {
        table(self.slots, self.slot_count.into())
    }

    pub(crate) fn static_prototype(&self) -> Option<Object> {
        // SAFETY: it is null or a static object.
        unsafe { self.prototype.cast::<ObjectCell>().as_ref() }
    }

    pub(crate) fn has_prototype_slot(&self) -> bool {
        self.has(PROTOTYPE_IN_SLOT)
    }

    pub(crate) fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }

    pub(crate) fn source(&self) -> Option<Str> {
        // SAFETY: it is null or a static string.
        unsafe { self.source.cast::<StringCell>().as_ref() }
    }

    pub(crate) fn name(&self) -> Option<Str> {
        // SAFETY: it is null or a static string.
        unsafe { self.name.cast::<StringCell>().as_ref() }
    }
}
