//! The code that runs inside an executable.
//!
//! Objects and strings are `&'static` references to structs of cells. That is sound as long as the reference is in a
//! register, on a stack or in another object: the collector does not see a `Vec`.

mod array;
mod check;
mod error;
mod exports;
mod heap;
mod host;
mod inspect;
mod number;
mod object;
mod operator;
mod output;
mod program;
mod string;
mod sys;
mod thread;
mod trace;
mod typed;
mod value;

#[cfg(embedded)]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    program::abort(format_args!("internal error in the runtime: {info}"))
}

// Nothing unwinds, but the precompiled `alloc` names these.
#[cfg(embedded)]
core::arch::global_asm!(
    ".irp name, rust_eh_personality, _Unwind_Resume",
    ".globl \\name",
    ".hidden \\name",
    "\\name: ud2",
    ".endr",
);
