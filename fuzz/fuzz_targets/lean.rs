//! Spares the targets that take whole programs the work that suits only small parsers.

use std::os::unix::process::CommandExt;
use std::process::Command;

/// A compiler has so many rare features that weighing them costs more than a run. So does naming each new function.
const DEFAULT_FLAGS: [&str; 2] = ["-entropic=0", "-print_funcs=0"];

// The sanitizer's allocator is slow, and it cannot see into the compiled programs anyway.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// See `build.rs`. It is naked so that it is not instrumented itself.
#[allow(unsafe_code)]
#[unsafe(naked)]
#[unsafe(no_mangle)]
extern "C" fn ignore_comparison() {
    std::arch::naked_asm!("ret")
}

/// libFuzzer takes flags only from the command line, so this starts over with them. The user's come later, and win.
pub fn initialize() {
    let given: Vec<_> = std::env::args_os().skip(1).collect();
    if !given.iter().any(|flag| flag == DEFAULT_FLAGS[0]) {
        let error = std::env::current_exe().map(|path| Command::new(path).args(DEFAULT_FLAGS).args(given).exec());
        panic!("cannot restart with the default flags: {error:?}");
    }
    playfuzz::internals::targets::initialize();
}
