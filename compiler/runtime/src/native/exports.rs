//! One exported function for each row of the entry table, which calls the function of that name.

use super::cell::object::Object;
use super::cell::string::Str;
use super::cell::value::Value;
use super::check::{check_kinds, check_unshared};
use super::error::{Completion, frames, frames_text, throw, throw_error};
use super::heap::frames::{check_outlives, check_store};
use super::host::*;
use super::inspect::{print, print_all};
use super::json::plain_json;
use super::number::{number_to_string, number_to_string_in, to_exponential, to_fixed};
use super::object::array::{array_from, begin_join, end_join, move_elements, new_array, new_sized, pop, push, shift};
use super::object::bulk::{copy_elements, push_values, skip_unequal, sort_typed};
use super::object::new_object;
use super::object::order::{copy_plain, keys, known_keys, own_keys};
use super::object::pristine::is_pristine;
use super::object::reflect::*;
use super::object::typed::{move_typed, new_typed, subarray, view};
use super::operator::binary::*;
use super::operator::cache::{get_named, set_named};
use super::operator::call::{apply, call, instance_of, instantiate};
use super::operator::convert::{to_number, to_primitive_key, to_string};
use super::operator::copy::copy_entries;
use super::operator::define::delete;
use super::operator::keyed::{define, define_hidden, define_unlisted, get, get_super, has, has_own, set};
use super::pattern::{capture, compile_pattern, match_pattern};
use super::primitive::*;
use super::string::concat::{concat, concat_in, flatten};
use super::string::methods::*;
use super::string::symbol::{description, new_symbol};
use super::task::lock::{lock, unlock};
use super::task::parallel::parallel;
use super::thread::Thread;
use crate::abi::EXCEPTION;

type Int = i64;
type Bool = u64;
type Double = f64;
type Address = usize;
type Void = ();

/// A result as generated code receives it.
trait Returned<T> {
    fn returned(self) -> T;
}

impl<T> Returned<T> for T {
    fn returned(self) -> T {
        self
    }
}

impl Returned<Bool> for bool {
    fn returned(self) -> Bool {
        self.into()
    }
}

impl<T: Into<Value>> Returned<Value> for Completion<T> {
    fn returned(self) -> Value {
        self.map_or(Value(EXCEPTION), Into::into)
    }
}

macro_rules! export {
    ($($(#[$doc:meta])* $entry:ident: $effect:ident $name:ident($($value:ident: $type:ident),*) -> $result:ident;)+) => {
        $(const _: () = {
            #[unsafe(export_name = concat!("play_", stringify!($name)))]
            extern "C" fn entry(thread: &Thread, $($value: $type),*) -> $result {
                self::$name(thread, $($value),*).returned()
            }
        };)+
    };
}

entry_table!(export);
