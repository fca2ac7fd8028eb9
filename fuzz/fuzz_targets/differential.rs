#![no_main]

use playfuzz::internals::targets::{Program, differential, initialize};

// The sanitizer's allocator is slow, and it cannot see into the compiled programs anyway.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

libfuzzer_sys::fuzz_target!(init: initialize(), |program: Program| differential(&program));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    <Program>::mutate(data, size, max_size, seed, libfuzzer_sys::fuzzer_mutate)
});
