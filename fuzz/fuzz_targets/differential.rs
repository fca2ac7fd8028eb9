#![no_main]

use playfuzz::internals::targets::{Program, differential};

libfuzzer_sys::fuzz_target!(|program: Program| differential(&program));
