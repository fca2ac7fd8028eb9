#![no_main]

use playfuzz::internals::targets::{Program, passes};

libfuzzer_sys::fuzz_target!(|program: Program| passes(&program));
