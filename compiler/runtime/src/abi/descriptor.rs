//! The static data that describes a program. Each `#[repr(C)]` struct is emitted field by field: none has padding.

/// The one symbol that a program exports.
#[repr(C)]
pub struct Descriptor {
    /// The generic entry of the top level.
    pub main: *const u8,
    pub shapes: *const Shape,
    pub shape_count: u64,
    /// Words of any representation, scanned conservatively. Stores to them need no barrier.
    pub globals: *const u64,
    pub global_count: u64,
    /// In any order.
    pub sites: *const Site,
    pub site_count: u64,
    /// The C strings that [`Site::file`] indexes.
    pub files: *const *const u8,
    /// Any of [`STRESS`] and the switches that follow it.
    pub switches: u64,
    /// The static prototypes of primitives, each null if no such lookup can happen.
    pub string_prototype: *const u8,
    pub number_prototype: *const u8,
    pub boolean_prototype: *const u8,
    pub symbol_prototype: *const u8,
    /// `Symbol.toPrimitive` and `Symbol.toStringTag`, or null if no object can have them.
    pub to_primitive: *const u8,
    pub to_string_tag: *const u8,
    /// The static functions that operators call on meeting a proxy, by [`Trap`]. Null if there are no proxies.
    pub traps: [*const u8; 5],
    /// The shape of the arrays that the runtime makes.
    pub array_shape: u32,
    /// The instance shapes of the errors that the runtime raises. It defines a hidden `message` on them.
    pub type_error_shape: u32,
    pub range_error_shape: u32,
    pub reference_error_shape: u32,
    /// Null, or in a program with probes a C string: the path of its [`trace`](super::trace). Likewise that of a
    /// [`PROFILE`].
    pub trace: *const u8,
    pub sizes: super::Sizes,
}

/// Collect at every allocation and poison what is freed. `PLAYC_GC_STRESS=1` in the environment does the same.
pub const STRESS: u64 = 1;
/// End with a line of counts on standard error.
pub const STATS: u64 = 2;
/// Stop if the runtime is asked to store a frame's object outside the frames.
pub const CHECKED: u64 = 4;
/// The program has tasks. They may fill the holes of one array at once, so arrays stay dense as long as they can.
pub const TASKS: u64 = 8;
/// Sample the CPU time. The sites then are in order, and also mark where each line begins and, with line 0, where each
/// function ends. A sample is three `u32`: the file, the line, and 1 if that line had called the library or the
/// runtime.
pub const PROFILE: u64 = 16;

#[derive(Clone, Copy)]
pub enum Trap {
    Get,
    Set,
    Has,
    Delete,
    Define,
}

/// A call that can throw, at a line of the program. An uncaught error is shown at the innermost one that was active.
#[repr(C)]
pub struct Site {
    /// The address that the call returns to, less the address of this field.
    pub return_offset: i32,
    pub file: u32,
    pub line: u32,
    /// The same for the name of the function around it, as a C string. 0 if it has none.
    pub name_offset: i32,
}

impl Site {
    pub fn address(&self) -> usize {
        core::ptr::from_ref(self).addr().wrapping_add_signed(self.return_offset as isize)
    }
}

/// What the objects of one layout share. It never changes. [`SHAPE_SIZE`] bytes.
#[repr(C)]
pub struct Shape {
    /// The generic entry of a function, also of a class. That of any other kind throws, or is null if nothing calls
    /// one.
    pub entry: *const u8,
    /// A static object. Null if there is none, or if a slot has [`Role::Prototype`].
    pub prototype: *const u8,
    /// In key order.
    pub slots: *const Slot,
    /// A static string: the `name` of a function, or that of the class whose prototype in the library this is. Otherwise null.
    pub name: *const u8,
    /// Null, or a C string of the names that this object has under Node and not here, separated by spaces. A lookup of
    /// one that passes the object is unsupported.
    pub lacking: *const u8,
    /// Null, or a static string: the text of a function.
    pub source: *const u8,
    pub slot_count: u32,
    /// How many leading slots are present, and zero, in a new object. The rest start as holes.
    pub settled: u32,
    /// The shape of what `new` makes of this function, or [`NO_SHAPE`].
    pub instance: u32,
    /// The `length` of a function.
    pub length: u32,
    pub kind: Kind,
    /// Any of [`CLASS`] and the flags that follow it.
    pub flags: u32,
}

pub const SHAPE_SIZE: i32 = 72;
pub const SHAPE_ENTRY: i32 = 0;
pub const SHAPE_KIND: i32 = 64;
pub const SHAPE_FLAGS: i32 = 68;
pub const NO_SHAPE: u32 = u32::MAX;

/// A function that was written as a class.
pub const CLASS: u32 = 1;
/// A class, function, prototype or namespace of the library.
pub const LIBRARY: u32 = 2;
/// A class, or a function that was written with `function`.
pub const CONSTRUCTOR: u32 = 4;
/// A function that is no class, and uses `new.target`.
pub const READS_TARGET: u32 = 8;
/// A function that the library makes for `bind` or for a proxy.
pub const FORWARDS: u32 = 16;
/// An object whose members compiled code takes for constants, so that a change to it is unsupported.
pub const FIXED: u32 = 32;
/// The prototype of a class, which is no instance of that class's parents.
pub const PROTOTYPE: u32 = 64;
/// Its prototype was chosen by the program, and passes on no private key and no `$name`.
pub const CHOSEN: u32 = 128;
/// A class of the library that Node does not have, or its prototype. No program sees it as a prototype.
pub const HELPER: u32 = 256;
/// One of [`Shape::lacking`] is enumerable.
pub const LACKS_LISTED: u32 = 512;
pub const ARRAY_PROTOTYPE: u32 = 1024;
/// The prototype that all kinds of typed array share.
pub const TYPED_PROTOTYPE: u32 = 2048;
/// Its first slot has [`Role::Prototype`].
pub const PROTOTYPE_IN_SLOT: u32 = 4096;
/// A built-in object, or a direct instance of one that has no slot for a key of the program's. Such an object is
/// *pristine* while it has no annex or table and [nothing is tampered with](super::THREAD_TAMPERED).
pub const UNADORNED: u32 = 8192;

#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Function,
    /// Holds captured variables. No program sees one as a value.
    Cell,
    Array,
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Int16Array,
    Uint16Array,
    Int32Array,
    Uint32Array,
    Float32Array,
    Float64Array,
}

impl Kind {
    pub const fn is_typed(self) -> bool {
        self as u32 > Self::Array as u32
    }

    /// Whether it has a length and elements.
    pub const fn is_indexed(self) -> bool {
        self as u32 >= Self::Array as u32
    }

    pub const fn slots_offset(self) -> i32 {
        if self.is_indexed() { super::ARRAY_SLOTS } else { super::SLOTS }
    }
}

/// One word of an object. 16 bytes.
#[repr(C)]
pub struct Slot {
    /// A static string, flagged [`PRIVATE`](super::PRIVATE) for a private key; null for a slot that has no key.
    pub key: *const u8,
    pub role: Role,
    pub representation: Representation,
    _zero: u8,
    pub attributes: u32,
}

// The attributes of a property, as the library numbers them.

pub const PRESENT: u32 = 1;
pub const ENUMERABLE: u32 = 2;
pub const CONFIGURABLE: u32 = 4;
pub const WRITABLE: u32 = 8;
pub const ACCESSOR: u32 = 16;
/// Those that an assignment gives.
pub const ORDINARY: u32 = PRESENT | ENUMERABLE | CONFIGURABLE | WRITABLE;

#[repr(u16)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Data,
    /// Holds the function. A key with both accessors has two slots.
    Getter,
    Setter,
    /// Slot 0 only: the object's prototype, where that is not static. Its key is private, or null.
    Prototype,
    /// In a function: the prototype of its instances, where that is not static. Its key is private, or null.
    InstancePrototype,
}

#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Representation {
    /// Also a double, which is its own box.
    Boxed,
    /// An integer up to 2^62 in size, or [`INT_UNDEFINED`](super::INT_UNDEFINED).
    Int,
    /// A raw pointer; zero is `null`.
    Object,
    /// A raw pointer.
    String,
}

// The bits of the mask that `Entry::CheckKinds` takes.

pub const IS_UNDEFINED: i64 = 1;
pub const IS_NULL: i64 = 1 << 1;
pub const IS_FALSE: i64 = 1 << 2;
pub const IS_TRUE: i64 = 1 << 3;
pub const IS_HOLE: i64 = 1 << 4;
pub const IS_STRING: i64 = 1 << 5;
pub const IS_OBJECT: i64 = 1 << 6;
/// An integer or an infinity within the range, but not -0.
pub const IS_INTEGER: i64 = 1 << 7;
/// Any other number within the range.
pub const IS_FRACTION: i64 = 1 << 8;
pub const IS_NAN: i64 = 1 << 9;
pub const IS_NEGATIVE_ZERO: i64 = 1 << 10;
pub const IS_SYMBOL: i64 = 1 << 11;

// The classes that `Entry::ThrowError` takes.

pub const TYPE_ERROR: i64 = 0;
pub const RANGE_ERROR: i64 = 1;
pub const REFERENCE_ERROR: i64 = 2;

const _: () = {
    assert!(size_of::<Shape>() == SHAPE_SIZE as usize && size_of::<Slot>() == 16);
    assert!(core::mem::offset_of!(Shape, entry) == SHAPE_ENTRY as usize);
    assert!(core::mem::offset_of!(Shape, kind) == SHAPE_KIND as usize);
    assert!(core::mem::offset_of!(Shape, flags) == SHAPE_FLAGS as usize);
};
