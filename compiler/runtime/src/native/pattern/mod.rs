//! Regular expressions: [`parse`] makes a [`tree`], [`compile`] a [`code`], and [`matcher`] runs that.
//!
//! The code is kept in a string, so the collector frees it and threads may share it.

mod class;
mod code;
mod compile;
mod escape;
mod matcher;
mod parse;
mod reader;
mod set;
mod tree;
mod unicode;

use alloc::vec::Vec;

use super::cell::string::Str;
use super::cell::units::Units;
use super::cell::value::Value;
use super::string::{self, methods::units_of};
use super::thread::Thread;
use code::{Code, NOWHERE};

pub fn compile_pattern(thread: &Thread, source: Str, flags: Str) -> Value {
    let (source, flags): (Vec<u16>, _) = (source.read(|units| units.iter().collect()), flags.text());
    let Some(pattern) = parse::parse(&source, &flags) else { return Value::UNDEFINED };
    let units: Vec<u16> =
        compile::compile(&pattern).iter().flat_map(|&word| [word as u16, (word >> 16) as u16]).collect();
    string::from_units(thread, Units::Wide(&units)).into()
}

pub fn match_pattern(thread: &Thread, code: Str, text: Str, from: i64) -> bool {
    let Units::Wide(code) = code.flat_units() else { unreachable!("its first word makes it wide") };
    let (text, memory) = (units_of(thread, text), &mut *thread.matching.borrow_mut());
    match text {
        Units::Narrow(text) => matcher::search(Code::new(code), text, from as usize, memory),
        Units::Wide(text) => matcher::search(Code::new(code), text, from as usize, memory),
    }
}

pub fn capture(thread: &Thread, index: i64) -> i64 {
    match thread.matching.borrow().registers[index as usize] {
        NOWHERE => -1,
        position => position.into(),
    }
}
