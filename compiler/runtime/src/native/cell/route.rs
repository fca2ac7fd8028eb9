//! Routes: where a key is found in all objects that look alike. Each thread has its own table of them, so none needs a
//! lock.
//!
//! What a route says of the receiver follows from its [`Subject`]. What it says of the prototypes holds until the
//! version of its key changes: they are flagged [`abi::TRUSTED`], and the runtime calls [`forget`] when it rearranges such
//! an object.

use core::cell::Cell;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU64};

use super::header::TABLE;
use super::object::Object;
use super::string::Str;
use super::table::Quirk;
use crate::abi::{self, Representation};

#[derive(Clone, Copy)]
pub enum Access {
    Load,
    Store,
    Define,
}

/// All that decides a route.
#[derive(Clone, Copy, PartialEq)]
pub struct Subject {
    /// The first `u32` of the receiver, and above it that of its annex or table.
    layout: u64,
    /// What tells its prototype, where the shape does not.
    prototype: u64,
    /// The address of the key, plus the access.
    key: usize,
}

impl Subject {
    #[inline(always)]
    pub fn new(object: Object, name: Str, access: Access) -> Self {
        let subject = Self::as_made(object, name, access);
        // No first prototype has these low bits.
        match object.table().filter(|_| object.header.has(abi::EXOTIC)) {
            Some(table) if table.quirks.get() & Quirk::Proxy as u32 != 0 => Self { prototype: 3, ..subject },
            Some(table) if let Some(later) = table.prototype.get().present() => {
                Self { prototype: later.0 + 2, ..subject }
            }
            _ => subject,
        }
    }

    /// The same for an object without a table, which so is not exotic. Any other object is no subject.
    #[inline(always)]
    pub fn if_plain(object: Object, name: Str, access: Access) -> Option<Self> {
        Some(Self::as_made(object, name, access)).filter(|subject| subject.layout >> 32 != u64::from(TABLE))
    }

    #[inline(always)]
    fn as_made(object: Object, name: Str, access: Access) -> Self {
        let extra = object.extra.get().map_or(0, |cell| cell.shape);
        let prototype = if object.shape().has(abi::PROTOTYPE_IN_SLOT) { object.first_word().get() } else { 0 };
        let layout = u64::from(object.header.shape) | u64::from(extra) << 32;
        Self { layout, prototype, key: name.header.address() + access as usize }
    }
}

/// Where the receiver may have the key.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Own {
    Nowhere,
    Slot,
    /// A slot that a store may fill.
    OpenSlot,
    /// A slot with the getter, or for a store the setter.
    Accessor,
    Annex,
    /// The length of an array or of a typed array.
    Length,
}

/// What happens if the receiver lacks it.
#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub enum Inherited {
    Unknown,
    /// A load gives `undefined`, and a store adds the key. The place is then the roster with that key, or null.
    Nothing,
    Data,
    /// The place holds the getter, or for a store the setter.
    Accessor,
    /// The place holds both, as in a table.
    Accessors,
}

#[derive(Clone, Copy)]
pub struct Route {
    pub subject: Subject,
    /// Its low byte says which of the versions it is.
    version: u64,
    /// An address.
    pub place: usize,
    /// Of the own word, in bytes.
    pub offset: u16,
    /// For a load: the own word, if there is one, and the place are boxed data or holes.
    pub is_boxed_data: bool,
    pub own: Own,
    pub inherited: Inherited,
    pub own_representation: Representation,
    pub inherited_representation: Representation,
}

impl Route {
    /// One that leads nowhere yet.
    pub fn new(subject: Subject, name: Str) -> Self {
        Self {
            subject,
            version: version_of(name).load(Relaxed),
            place: 0,
            offset: 0,
            is_boxed_data: false,
            own: Own::Nowhere,
            inherited: Inherited::Unknown,
            own_representation: Representation::Boxed,
            inherited_representation: Representation::Boxed,
        }
    }
}

const SET_BITS: u32 = 11;

/// A subject has two places, with the newer route first. Zeros are an empty table.
pub struct Routes([[Cell<Route>; 2]; 1 << SET_BITS]);

impl Routes {
    #[inline(always)]
    fn set_of(&self, subject: Subject) -> &[Cell<Route>; 2] {
        let mixed = subject.layout.rotate_left(22).wrapping_add(subject.key as u64).wrapping_add(subject.prototype);
        &self.0[(mixed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SET_BITS)) as usize]
    }

    /// The route may be overwritten by the next that is added.
    #[inline(always)]
    pub fn find(&self, subject: Subject) -> Option<&Route> {
        // SAFETY: only this thread writes its table, and no caller keeps a route while it adds one.
        let routes = self.set_of(subject).each_ref().map(|place| unsafe { &*place.as_ptr() });
        let route = routes.into_iter().find(|route| route.subject == subject)?;
        (VERSIONS[route.version as u8 as usize].load(Relaxed) == route.version).then_some(route)
    }

    pub fn add(&self, route: Route) {
        let [newer, older] = self.set_of(route.subject);
        let displaced = newer.replace(route);
        if displaced.subject != route.subject && displaced.subject.key != 0 {
            older.set(displaced);
        }
    }
}

static VERSIONS: [AtomicU64; 256] = {
    let mut all = [const { AtomicU64::new(0) }; 256];
    let mut index = 0;
    while index < all.len() {
        all[index] = AtomicU64::new(index as u64);
        index += 1;
    }
    all
};

/// Whether some route holds the address of a cell that a minor collection may free.
pub static HOLD_YOUNG_CELLS: AtomicBool = AtomicBool::new(false);

fn version_of(name: Str) -> &'static AtomicU64 {
    &VERSIONS[name.flat_hash() as u8 as usize]
}

/// Ends the routes for a key, and for some others.
pub fn forget(name: Str) {
    version_of(name).fetch_add(256, Relaxed);
}

pub fn forget_all() {
    VERSIONS.iter().for_each(|version| _ = version.fetch_add(256, Relaxed));
}

/// A route keeps no cell alive, and a new one may get the address of one that is freed.
pub fn before_collection(is_major: bool) {
    if HOLD_YOUNG_CELLS.swap(false, Relaxed) || is_major {
        forget_all();
    }
}
