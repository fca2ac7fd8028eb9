#![no_main]

use playfuzz::internals::targets::{frontend, initialize};

libfuzzer_sys::fuzz_target!(init: initialize(), |text: &str| frontend(text));
