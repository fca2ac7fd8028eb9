//! `console.log`, as Node lays it out.
//!
//! Nothing here runs the program's code or allocates on its heap, so no collection can start meanwhile. Where Node
//! would call a method of the program, printing is unsupported.

mod directive;
mod json;
mod layout;
mod quote;
mod subject;
mod writer;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ffi::c_int;

use self::writer::Writer;
use super::array::ArrayCell;
use super::number::Numeral;
use super::object::Object;
use super::output;
use super::program::{self, table};
use super::thread::Thread;
use super::value::{Unboxed, Value};

/// How many levels of objects `console.log` opens below the first.
const DEPTH: usize = 2;

fn refuse(what: &str) -> ! {
    program::unsupported(format_args!("printing {what}"))
}

/// A short description for messages, which is also how a primitive prints at the top level.
pub fn brief(value: Value) -> String {
    match value.unbox() {
        Unboxed::Undefined => "undefined".into(),
        Unboxed::Null => "null".into(),
        Unboxed::Boolean(truth) => format!("{truth}"),
        Unboxed::Number(_) if value == Value::from(-0.0) => "-0".into(),
        Unboxed::Number(number) => Numeral::of(number).as_str().into(),
        Unboxed::String(string) => string.text(),
        Unboxed::Object(object) if object.is_function() => "a function".into(),
        Unboxed::Object(_) => "an object".into(),
    }
}

/// Never unsupported, so that an uncaught exception keeps its status.
pub fn describe_thrown(value: Value) -> String {
    let error = value.object().filter(|&object| super::error::is_error(object));
    error.map_or_else(|| Writer::lenient(DEPTH).value(value), subject::headline)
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
            None => line += &Writer::new(DEPTH).value(value),
        }
        line.push(' ');
    }
    line.pop();
    line.push('\n');
    output::write(stream as c_int, line.as_bytes());
}

pub fn print(_: &Thread, stream: i64, count: i64, values: usize) {
    print_values(stream, table(values as *const _, count as u64));
}

pub fn print_all(_: &Thread, stream: i64, array: Object) {
    print_values(stream, &ArrayCell::of(array).elements().iter().map(|element| element.get()).collect::<Vec<_>>());
}
