//! Calling generated code, and what classes do.

use core::arch::asm;

use crate::abi;
use crate::native::cell::object::{ArrayCell, Object};
use crate::native::cell::value::Value;
use crate::native::error::{Completion, Thrown, type_error};
use crate::native::heap::keep_alive;
use crate::native::object::{allocate, array, set_slot};
use crate::native::primitive::brief;
use crate::native::process;
use crate::native::program::table;
use crate::native::thread::Thread;

/// Runs a generic entry, or the top level.
#[inline]
pub fn enter(thread: &Thread, code: *const u8, callee: usize, this: Value, arguments: &[Value]) -> Completion {
    let (result, has_thrown): (u64, u8);
    // SAFETY: this is the convention of a generic entry. `rbx` cannot be an operand, and two words keep the stack
    // aligned.
    unsafe {
        asm!(
            "push rbx", "push rbx", "mov rbx, rsi", "call rax", "sete cl", "pop rbx", "pop rbx",
            inout("rax") code as u64 => result, out("cl") has_thrown, in("r15") thread, in("rsi") callee,
            inout("r12") this.0 => _, inout("r13") arguments.len() => _, inout("r14") arguments.as_ptr() => _,
            clobber_abi("C"),
        );
    }
    if has_thrown != 0 { Err(Thrown) } else { Ok(Value(result)) }
}

pub fn call_with(thread: &Thread, callee: Value, this: Value, arguments: &[Value]) -> Completion {
    match callee.function() {
        Some(function) => enter(thread, function.shape().entry, function.header.address(), this, arguments),
        None => type_error!(thread, "{} is not a function", brief(callee)),
    }
}

pub fn call(thread: &Thread, callee: Value, this: Value, count: i64, arguments: usize) -> Completion {
    call_with(thread, callee, this, table(arguments as *const _, count as u64))
}

/// Passes a copy, which has no holes and which the callee cannot change.
pub fn apply(thread: &Thread, callee: Value, this: Value, arguments: Object) -> Completion {
    let given = ArrayCell::of(arguments);
    let values = || (0..given.len()).map(|index| array::load(given, index).or_undefined());
    let mut few = [Value::UNDEFINED; 16];
    if let Some(few) = few.get_mut(..given.len()) {
        few.iter_mut().zip(values()).for_each(|(place, value)| *place = value);
        return call_with(thread, callee, this, few);
    }
    let many = array::with_length(thread, given.len());
    many.elements().iter().zip(values()).for_each(|(place, value)| place.set(value));
    let result = call(thread, callee, this, many.len() as i64, many.data.get());
    keep_alive(&many.object.header);
    result
}

pub fn instantiate(thread: &Thread, class: Value) -> Completion<Object> {
    let Some(class) = class.function() else { return type_error!(thread, "{} is not a constructor", brief(class)) };
    if !class.shape().has(abi::CONSTRUCTOR) {
        return type_error!(thread, "this function is not a constructor");
    }
    if class.shape().instance == abi::NO_SHAPE {
        process::unsupported(format_args!("`new` of a function that is not a class"));
    }
    let instance = allocate(thread, class.shape().instance, 0);
    if instance.shape().has_prototype_slot()
        && let Some(prototype) = class.instance_prototype()
    {
        set_slot(thread, instance, 0, prototype.into());
    }
    Ok(instance)
}

pub fn instance_of(thread: &Thread, value: Value, class: Value) -> Completion<bool> {
    let Some(class) = class.function() else { return type_error!(thread, "`instanceof` needs a function") };
    let Some(object) = value.object() else { return Ok(false) };
    if object.header.shape == class.shape().instance && !object.shape().has(abi::PROTOTYPE_IN_SLOT | abi::PROTOTYPE) {
        return Ok(true);
    }
    match class.instance_prototype() {
        Some(wanted) => Ok(object.is_instance_of(wanted)),
        None if class.shape().has(abi::FORWARDS) => {
            process::unsupported(format_args!("`instanceof` of a bound function"))
        }
        // Nothing has been made by `new` of it.
        None if class.shape().has(abi::CONSTRUCTOR) => Ok(false),
        None => type_error!(thread, "`instanceof` needs a function that has a prototype"),
    }
}
