#![no_main]

use playfuzz::internals::targets::{Snippet, passes};

// The sanitizer's allocator is slow, and the passes are safe Rust.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

libfuzzer_sys::fuzz_target!(|program: Snippet| passes(&program));
