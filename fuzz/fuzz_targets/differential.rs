#![no_main]

mod lean;

use playfuzz::internals::targets::{FuzzInput, differential};

libfuzzer_sys::fuzz_target!(init: lean::initialize(), |program: FuzzInput| differential(&program));

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    <FuzzInput>::mutate(data, size, max_size, seed, libfuzzer_sys::fuzzer_mutate)
});
