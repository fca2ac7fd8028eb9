//! The contract between generated code and the runtime: values, layouts and conventions. [`Entry`] lists the calls and
//! [`Descriptor`] the static data.
//!
//! # Conventions
//!
//! - `r15` always holds the thread. Entry points follow System V with the thread as the first argument, and are called
//!   through the GOT (`call *play_add@GOTPCREL(%rip)`).
//! - A function that calls anything keeps `rbp` as a frame pointer and nothing in the red zone.
//! - What throws leaves the thrown value at [`THREAD_EXCEPTION`] and returns [`EXCEPTION`].
//! - A call of an unknown function goes through [`Shape::entry`], with the raw callee in `rbx`, the boxed `this` in `r12`, the
//!   count of arguments in `r13`, and in `r14` their address, which it only reads. It preserves `rbp` and `r15` alone, and
//!   returns a boxed value in `rax`, or with the zero flag set if it threw.
//!
//! # Safepoints
//!
//! The collector may run in an entry point that [`Entry::collects`], in [`ALLOCATE_STUB`] and in [`POLL_STUB`]. It
//! never moves anything. A boxed, raw or interior pointer in a register, a frame or the globals keeps its target alive.
//! Every word of a new object, and every element below an array's length, is written before the next safepoint.
//!
//! The three stubs take their operand on the stack, at any alignment, and preserve every register but the flags.
//!
//! ```text
//! allocate, for a size that has a run:        barrier, with each store of what may be a pointer into an object or its
//!     mov  run_cursor(size)(%r15), %rax       elements, unless no safepoint has passed since it was allocated:
//!     lea  size(%rax), %rdx                       cmpb $0, WATCHED(%object)
//!     cmp  run_limit(size)(%r15), %rdx            jne  slow
//!     ja   slow                               slow:
//!     mov  %rdx, run_cursor(size)(%r15)           push %object; call REMEMBER_STUB; pop %object
//! slow, and any other size:                   poll, at back edges and entries of code that a task can reach:
//!     push $size; call ALLOCATE_STUB              cmpb $0, THREAD_POLL(%r15)
//!     pop  %rax                                   jne  slow
//!                                             slow:
//!                                                 call POLL_STUB
//! ```
//!
//! # Frames
//!
//! An object, an array with inline elements or a string may live in a frame, flagged [`IN_FRAME`]. No heap object,
//! static object or global may point to one. The runtime keeps no operand that it is not asked to store, and a string
//! that it returns is never an operand that lives in a frame.

mod descriptor;
#[macro_use]
mod entry;
mod sizes;
pub mod trace;

pub use descriptor::*;
pub use entry::*;
pub use sizes::Sizes;

// Values. A number is its own bits, and its NaNs are quiet. The rest are positive signaling NaNs, told by the top 16
// bits, with a pointer in the low 48.

pub const TAG_SHIFT: u32 = 48;
pub const TAG_SPECIAL: u64 = 0x7FF1;
pub const TAG_STRING: u64 = 0x7FF2;
pub const TAG_OBJECT: u64 = 0x7FF3;
/// Points to a flat string that is flagged [`SYMBOL`]: its description.
pub const TAG_SYMBOL: u64 = 0x7FF4;
/// A value is a number unless `tag - TAG_SPECIAL < TAG_COUNT`, unsigned.
pub const TAG_COUNT: u64 = 4;
pub const POINTER_MASK: u64 = (1 << TAG_SHIFT) - 1;

pub const UNDEFINED: u64 = TAG_SPECIAL << TAG_SHIFT;
/// Differs from `undefined` in the lowest bit only.
pub const NULL: u64 = UNDEFINED + 1;
pub const FALSE: u64 = UNDEFINED + 2;
/// Differs from `false` in the lowest bit only.
pub const TRUE: u64 = UNDEFINED + 3;
/// An absent slot of any representation, an absent element, or a variable that is not yet initialized.
pub const HOLE: u64 = UNDEFINED + 4;
/// Not a value: the result of a call that threw.
pub const EXCEPTION: u64 = UNDEFINED + 5;
/// `undefined` in a slot of [`Representation::Int`].
pub const INT_UNDEFINED: i64 = i64::MIN;

// The first word of every object and string. Offsets are in bytes, and everything is aligned to 8.

/// `u32`: an index into the program's shapes, or [`STRING_SHAPE`].
pub const SHAPE: i32 = 0;
/// `u8`: not zero if the collector must hear of the next store.
pub const WATCHED: i32 = 4;
/// `u8`: the flags below.
pub const FLAGS: i32 = 5;
/// `u16`: the thread that holds the lock, or zero.
pub const LOCK: i32 = 6;

pub const IN_FRAME: u8 = 2;
/// It is part of the executable.
pub const STATIC: u8 = 4;

// The flags of objects alone. Each of the first three comes with those before it.

/// Only the runtime writes the public slots and the elements of such an object.
pub const INEXTENSIBLE: u8 = 1;
pub const SEALED: u8 = 8;
pub const FROZEN: u8 = 16;
/// Its table says more: it is a proxy, or has an accessor there, another prototype than it was made with, or the like.
pub const EXOTIC: u8 = 32;
/// Some route passes it, or ends in it.
pub const TRUSTED: u8 = 64;
/// A checked program has noted who locks it. A new object at the same address lacks the flag, so no note is stale.
pub const LOCKED_BEFORE: u8 = 128;

// The flags of strings alone.

/// It is a symbol, and so equals only itself.
pub const SYMBOL: u8 = 1;
/// A symbol whose description is `undefined`.
pub const UNDESCRIBED: u8 = 64;
/// A string of UTF-16 units, not Latin-1 bytes. It need not hold a unit over 255.
pub const WIDE: u8 = 8;
/// A static string that serves as a private key, and so equals only itself. Its text is for messages.
pub const PRIVATE: u8 = 16;
/// A static string that serves as a `$name` of the library. It equals only itself and is never listed, but it is
/// inherited, `undefined` when missing, and writable on a frozen object.
pub const HIDDEN: u8 = 32;

pub const STRING_SHAPE: u32 = u32::MAX;

/// The first word of a new object: no flags on the heap, [`IN_FRAME`] in a frame.
pub const fn header(shape: u32, flags: u8) -> u64 {
    shape as u64 | (flags as u64) << (FLAGS * 8)
}

/// The first word of a static object. It lies in writable data and at first points only to static data; the barrier
/// makes it a root, so stores to it need one like any other.
pub const fn static_header(shape: u32) -> u64 {
    header(shape, STATIC) | 1 << (WATCHED * 8)
}

// Objects.
//
// A key that has a slot lives in that slot, unless it is redefined with other attributes. Generated code may overwrite a
// present slot of an extensible object. It may fill an absent public slot only if, besides, `EXTRA` is null and no later
// public slot is present; otherwise `Entry::SetNamed` or `Entry::Define` does, and records the order. Only the runtime
// empties one.

/// Null, or the cell with the properties that the shape lacks: an annex or a table.
pub const EXTRA: i32 = 8;
/// The first slot of a plain object, a function or a cell. See [`Kind::slots_offset`].
pub const SLOTS: i32 = 16;

/// A cache is one word. If its low half equals the first `u32` of an object, or else that of the cell at [`EXTRA`], its
/// high half is the offset in that cell of a word with the boxed property or the hole.
pub const EMPTY_CACHE: u64 = 1 << 31;

// Arrays and typed arrays.

/// `u32`, in elements. Strings have theirs at [`STRING_LENGTH`].
pub const ARRAY_LENGTH: i32 = 16;
/// `u32`: how many elements fit at [`ARRAY_DATA`]. Zero in a typed array.
pub const ARRAY_CAPACITY: i32 = 20;
/// Points to the first element. Those of an array are boxed, and may lie inline, after its slots. An array without
/// capacity points just past its slots, or holds null. One that holds null and has a length is *sparse*: its elements
/// are in its table. Only a change of its length makes an array sparse, but any store may make it dense again.
pub const ARRAY_DATA: i32 = 24;
pub const ARRAY_SLOTS: i32 = 32;
/// A longer array is sparse.
pub const MAX_DENSE_LENGTH: u32 = 1 << 28;

// Strings. A static one is `header(STRING_SHAPE, STATIC | ...)`, its length, its `string_hash`, a pointer to its
// units, and the units. The runtime never writes to it.

/// `u32`, in units.
pub const STRING_LENGTH: i32 = 8;
/// `u32`: zero until it is computed.
pub const STRING_HASH: i32 = 12;
/// Points to the units. Null in a rope, until [`Entry::Flatten`] sets it.
pub const STRING_DATA: i32 = 16;
pub const STRING_UNITS: i32 = 24;
/// A longer string is unsupported.
pub const MAX_STRING_LENGTH: u32 = (1 << 29) - 24;
/// The size of the uninitialized frame buffer that [`Entry::ConcatIn`] and [`Entry::NumberToStringIn`] take.
pub const FRAME_STRING_SIZE: i32 = STRING_UNITS + 64;

/// The symbol of 256 static strings, one for each Latin-1 unit, [`CHARACTER_SIZE`] apart.
pub const CHARACTERS: &str = "play_characters";
pub const CHARACTER_SIZE: i32 = 32;

/// The hash of a string: in 1..2^30, and the same for both widths.
pub fn string_hash(units: impl IntoIterator<Item = u16>) -> u32 {
    finish_hash(units.into_iter().fold(0, hash_unit))
}

pub(crate) const fn hash_unit(state: u64, unit: u16) -> u64 {
    (state.rotate_left(23) ^ (unit as u64 + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

pub(crate) const fn finish_hash(state: u64) -> u32 {
    let hash = ((state ^ state >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93) >> 34) as u32;
    if hash == 0 { 1 } else { hash }
}

// The thread.

/// The boxed value in flight. A `catch` reads it; the end of a `finally` writes it back and returns [`EXCEPTION`].
pub const THREAD_EXCEPTION: i32 = 0;
/// `u8`: not zero when another thread waits to collect.
pub const THREAD_POLL: i32 = 8;
/// `u8`: not zero once the program has changed a built-in prototype, or a symbol or the prototype of any built-in.
pub const THREAD_TAMPERED: i32 = 9;
/// A copy of [`Descriptor::shapes`].
pub const THREAD_SHAPES: i32 = 16;
const THREAD_RUNS: i32 = 24;

/// Sizes that are multiples of 8, from 16 up to this, each have a run of free memory in the thread.
pub const MAX_INLINE_SIZE: i32 = 256;

pub const fn run_cursor(size: i32) -> i32 {
    THREAD_RUNS + size / 8 * 16
}

pub const fn run_limit(size: i32) -> i32 {
    run_cursor(size) + 8
}

/// Replaces the size on top of the stack with that many uninitialized bytes.
pub const ALLOCATE_STUB: &str = "play_allocate_stub";
/// Takes the raw object on top of the stack, and leaves it there. Not a safepoint.
pub const REMEMBER_STUB: &str = "play_remember_stub";
pub const POLL_STUB: &str = "play_poll_stub";

/// The unmapped space below each stack. A larger frame must touch its pages in order.
pub const STACK_GUARD_SIZE: usize = 1 << 20;

/// `int play_main(const Descriptor *, int argc, char **argv)` runs a program, once in a process, and never returns.
pub const MAIN: &str = "play_main";
