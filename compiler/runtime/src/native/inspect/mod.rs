//! `console.log`, as Node lays it out.
//!
//! Nothing here runs the program's code or allocates on its heap, so no collection can start meanwhile. Where Node
//! would call a method of the program, printing is unsupported.

mod bigint;
mod date;
mod directive;
mod json;
mod layout;
mod quote;
mod subject;
mod writer;

use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::c_int;

use self::writer::{DEPTH, Inspector};
use super::cell::object::{ArrayCell, Object};
use super::cell::value::Value;
use super::object::array;
use super::process;
use super::program::table;
use super::thread::Thread;

/// Never unsupported, so that an uncaught exception keeps its status.
pub fn describe_thrown(value: Value) -> String {
    let error = value.object().filter(|&object| subject::is_shown_as_error(object));
    error.map_or_else(|| Inspector::lenient(DEPTH).value(value), subject::headline)
}

fn print_values(stream: i64, values: &[Value]) {
    let mut line = String::new();
    let mut rest = values.iter();
    if let [first, _, ..] = values
        && let Some(template) = first.string()
    {
        rest.next();
        line = directive::expand(template, &mut rest);
        line.push(' ');
    }
    for &value in rest {
        match value.string() {
            Some(string) => string.append_to(&mut line),
            None => line += &Inspector::new(DEPTH).value(value),
        }
        line.push(' ');
    }
    line.pop();
    line.push('\n');
    process::output::write(stream as c_int, line.as_bytes());
}

pub fn print(_: &Thread, stream: i64, count: i64, values: usize) {
    print_values(stream, table(values as *const _, count as u64));
}

pub fn print_all(_: &Thread, stream: i64, array: Object) {
    let values = ArrayCell::of(array);
    print_values(stream, &(0..values.len()).map(|index| array::load(values, index)).collect::<Vec<_>>());
}
