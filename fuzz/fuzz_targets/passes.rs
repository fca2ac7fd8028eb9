#![no_main]

use playfuzz::internals::targets::{Snippet, initialize, passes};

// The sanitizer's allocator is slow, and the passes are safe Rust.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

libfuzzer_sys::fuzz_target!(init: initialize(), |program: Snippet| passes(&program));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    Snippet::mutate(data, size, max_size, seed, libfuzzer_sys::fuzzer_mutate)
});
