//! Symbols. One is a flat string of its description, with a flag and a hash of its own.

use core::sync::atomic::Ordering::Relaxed;

use super::concat::flatten;
use super::{allocate, from_units};
use crate::abi;
use crate::native::cell::string::literal;
use crate::native::cell::value::Value;
use crate::native::heap::keep_alive;
use crate::native::thread::Thread;

pub fn new_symbol(thread: &Thread, description: Value) -> Value {
    let text = description.string().map_or(literal!(""), |text| flatten(thread, text));
    let symbol = allocate(thread, text.len(), text.is_wide());
    // SAFETY: the new string has room for them.
    unsafe { text.flat_units().copy_to(symbol.tail(), text.is_wide()) };
    let undescribed = if description.string().is_none() { abi::UNDESCRIBED } else { 0 };
    symbol.header.flags.fetch_or(abi::SYMBOL | undescribed, Relaxed);
    symbol.hash.store(abi::finish_hash(symbol.header.address() as u64), Relaxed);
    Value::tagged(abi::TAG_SYMBOL, symbol.header.address())
}

pub fn description(thread: &Thread, symbol: Value) -> Value {
    symbol.symbol().filter(|symbol| !symbol.header.has(abi::UNDESCRIBED)).map_or(Value::UNDEFINED, |symbol| {
        let text = from_units(thread, symbol.flat_units());
        keep_alive(&symbol.header);
        text.into()
    })
}
