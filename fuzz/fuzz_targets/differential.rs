#![no_main]

use playfuzz::internals::targets::{Program, differential};

// The sanitizer's allocator is slow, and it cannot see into the compiled programs anyway.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

libfuzzer_sys::fuzz_target!(|program: Program| differential(&program));
