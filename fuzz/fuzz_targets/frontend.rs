#![no_main]

use playfuzz::internals::targets::frontend;

libfuzzer_sys::fuzz_target!(|text: &str| frontend(text));
