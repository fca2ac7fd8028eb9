//! The code that runs inside an executable.
//!
//! Objects and strings are `&'static` references to structs of cells. That is sound as long as the reference is in a
//! register, on a stack or in another object: the collector does not see a `Vec`.

// The layers, from the bottom up. Each uses only those that stand before it here, and a test holds them to that.
// The blank lines keep rustfmt from sorting them.

mod sys;

mod program;

mod cell;

mod thread;

mod process;

mod heap;

mod string;

mod number;

mod pattern;

mod primitive;

mod object;

mod error;

mod operator;

mod json;

mod check;

mod task;

mod host;

mod inspect;

mod trace;

mod profile;

mod start;

mod exports;

#[cfg(embedded)]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    process::abort(format_args!("internal error in the runtime: {info}"))
}

// Nothing unwinds, but the precompiled `alloc` names these. A static C library brings its own.
#[cfg(embedded)]
core::arch::global_asm!(
    ".irp name, rust_eh_personality, _Unwind_Resume",
    ".weak \\name",
    ".hidden \\name",
    "\\name: ud2",
    ".endr",
);
