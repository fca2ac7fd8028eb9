//! One row for each routine of the runtime that the library calls. [`Service`] says what each does.

use playc_syntax::{JsString, Service};

use super::Constant::{self, Number, String as Text};
use super::fold::index;
use super::numeric::{LARGEST_SAFE, MAX_LENGTH};
use super::op::Inputs::{self, AtLeast, Of};
use super::op::OpClass::{self, Active, Partial};
use super::operations::{ARRAY, KEY, NONE, NUMBER, OBJECT, READS_OBJECTS, STRING, VALUE};
use super::{Effects, Kinds, Memory, Stamp};
use crate::tuning::{conditions, requires};

conditions! {
    "effects":
    QUERY_CANNOT_STOP else "it may ask for a member that only Node has, which ends the program";
}

const OBSERVABLE: Effects = Effects { observable: true, ..READS_OBJECTS };

/// These keep their order among themselves, and look at no object.
const ON_LAST_MATCH: Effects = Effects { observable: true, ..NONE };
/// Two days, in milliseconds.
const MOST_ZONE_OFFSET: f64 = 172_800_000.0;

const DESCRIPTION: Kinds = STRING.union(Kinds::UNDEFINED);
const OPTIONAL_LIST: Kinds = ARRAY.union(Kinds::UNDEFINED);
const PROTOTYPE: Kinds = Kinds::OBJECT.union(Kinds::NULL);
/// A change to a fixed object ends the program.
const RESHAPES: Effects = Effects { observable: true, ..Effects::changing(Memory::OBJECTS) };

/// A *shortcut* may always decline, and the library then does the work. This is how it says so.
#[derive(Clone, Copy)]
pub enum Refusal {
    Gives(&'static Constant),
    GivesInput(usize),
}

const FALSE: Refusal = Refusal::Gives(&Constant::Boolean(false));
const UNDEFINED: Refusal = Refusal::Gives(&Constant::Undefined);

/// A row has the class, inputs, effects and stamp. That of a shortcut ends in `or` and its [`Refusal`].
macro_rules! services {
    ($($service:ident: $class:expr, $inputs:expr, $effects:expr, $stamp:expr $(, or $refusal:expr)?;)+) => {
        #[inline]
        pub(super) fn class(service: Service) -> OpClass {
            match service { $(Service::$service => $class,)+ }
        }

        pub(super) fn inputs(service: Service) -> Inputs {
            match service { $(Service::$service => $inputs,)+ }
        }

        pub(super) fn effects(service: Service) -> Effects {
            match service { $(Service::$service => $effects,)+ }
        }

        pub(super) fn stamp(service: Service) -> Stamp {
            match service { $(Service::$service => $stamp,)+ }
        }

        impl Refusal {
            /// `None` unless the service is a shortcut.
            pub fn of(service: Service) -> Option<Self> {
                match service {
                    $($(Service::$service => Some($refusal),)?)+
                    _ => None,
                }
            }
        }
    };
}

services! {
    Hash: Partial, Of(&[VALUE]), NONE, Stamp::integers(0.0, f64::from((1 << 30) - 1));
    Substring: Partial, Of(&[STRING, NUMBER, NUMBER]), NONE, Stamp::of(STRING);
    FromCharCode: Partial, Of(&[NUMBER]), NONE, Stamp::of(STRING);
    IndexOf: Partial, Of(&[STRING, STRING, NUMBER]), NONE, Stamp::integers(-1.0, MAX_LENGTH);
    ToUpperCase: Partial, Of(&[STRING]), NONE, Stamp::of(STRING);
    ToLowerCase: Partial, Of(&[STRING]), NONE, Stamp::of(STRING);
    ToFixed: Partial, Of(&[NUMBER, NUMBER]), NONE, Stamp::of(STRING);
    ToExponential: Partial, Of(&[NUMBER, NUMBER]), NONE, Stamp::of(STRING);
    Keys: Active, Of(&[OBJECT]), READS_OBJECTS, Stamp::of(ARRAY);
    OwnKeys: Active, Of(&[OBJECT]), of_query(), Stamp::of(ARRAY);
    KnownKeys: Active, Of(&[OBJECT]), of_query(), Stamp::of(ARRAY);
    HasOwn: Active, Of(&[OBJECT, KEY]), of_query(), Stamp::of(Kinds::BOOLEAN);
    Attributes: Active, Of(&[OBJECT, KEY]), of_query(), Stamp::integers(0.0, 31.0);
    Getter: Active, Of(&[OBJECT, KEY]), READS_OBJECTS, Stamp::of(Kinds::FUNCTION | Kinds::UNDEFINED);
    Setter: Active, Of(&[OBJECT, KEY]), READS_OBJECTS, Stamp::of(Kinds::FUNCTION | Kinds::UNDEFINED);
    Redefine: Active, Of(&[OBJECT, KEY, NUMBER, VALUE, VALUE]), RESHAPES, Stamp::of(Kinds::UNDEFINED);
    Restrict: Active, Of(&[OBJECT, NUMBER]), Effects::writing(Memory::PROPERTIES), Stamp::of(Kinds::UNDEFINED);
    Restriction: Active, Of(&[OBJECT]), Effects::reading(Memory::PROPERTIES), Stamp::integers(0.0, 3.0);
    PrototypeOf: Active, Of(&[OBJECT]), READS_OBJECTS, Stamp::of(PROTOTYPE);
    SetPrototype: Active, Of(&[OBJECT, PROTOTYPE]), RESHAPES, Stamp::of(Kinds::UNDEFINED);
    MakeProxy: Active, Of(&[OBJECT]), RESHAPES, Stamp::of(Kinds::UNDEFINED);
    CopyPlain: Active, Of(&[OBJECT, VALUE]), Effects::changing(Memory::OBJECTS), Stamp::of(Kinds::BOOLEAN), or FALSE;
    IsPristine: Active, Of(&[VALUE]), READS_OBJECTS, Stamp::of(Kinds::BOOLEAN), or FALSE;
    PlainJson: Active, Of(&[VALUE, STRING]), READS_OBJECTS, Stamp::of(STRING | Kinds::UNDEFINED), or UNDEFINED;
    SkipUnequal: Active, Of(&[ARRAY, VALUE, NUMBER]),
        Effects::reading(Memory::ARRAYS), Stamp::integers(0.0, MAX_LENGTH), or Refusal::GivesInput(2);
    SortTyped: Active, Of(&[Kinds::TYPED]),
        Effects::changing(Memory::TYPED_ELEMENTS), Stamp::of(Kinds::BOOLEAN), or FALSE;
    CopyElements: Active, Of(&[ARRAY, NUMBER, ARRAY, NUMBER, NUMBER]),
        Effects::changing(Memory::ARRAYS), Stamp::of(Kinds::BOOLEAN), or FALSE;
    CopyEntries: Active, Of(&[OBJECT, VALUE, Kinds::BOOLEAN, OPTIONAL_LIST]),
        Effects::changing(Memory::OBJECTS), Stamp::of(Kinds::BOOLEAN), or FALSE;
    PushValues: Active, Of(&[ARRAY, VALUE]),
        READS_OBJECTS | Effects::writing(Memory::ARRAYS), Stamp::of(Kinds::BOOLEAN), or FALSE;
    NewSymbol: Active, Of(&[DESCRIPTION]), NONE, Stamp::of(Kinds::SYMBOL);
    Description: Partial, Of(&[Kinds::SYMBOL]), NONE, Stamp::of(STRING | Kinds::UNDEFINED);
    SourceOf: Partial, Of(&[Kinds::FUNCTION]), NONE, Stamp::of(STRING | Kinds::NULLISH);
    Subarray: Active, Of(&[Kinds::TYPED, NUMBER, NUMBER]), NONE, Stamp::of(Kinds::TYPED);
    View: Active, Of(&[Kinds::TYPED, Kinds::TYPED, NUMBER, NUMBER]), NONE, Stamp::of(Kinds::TYPED);
    MoveElements: Active, Of(&[ARRAY, NUMBER, NUMBER, NUMBER]),
        Effects::reading(Memory::ARRAYS) | Effects::writing(Memory::ELEMENTS), Stamp::of(Kinds::UNDEFINED);
    MoveTyped: Active, Of(&[Kinds::TYPED, NUMBER, Kinds::TYPED, NUMBER, NUMBER]),
        Effects::changing(Memory::TYPED_ELEMENTS), Stamp::of(Kinds::BOOLEAN), or FALSE;
    BeginJoin: Active, Of(&[OBJECT]), OBSERVABLE, Stamp::of(Kinds::BOOLEAN);
    EndJoin: Active, Of(&[OBJECT]), OBSERVABLE, Stamp::of(Kinds::UNDEFINED);
    Print: Active, AtLeast(1), OBSERVABLE, Stamp::of(Kinds::UNDEFINED);
    PrintAll: Active, Of(&[NUMBER, ARRAY]), OBSERVABLE, Stamp::of(Kinds::UNDEFINED);
    Write: Active, Of(&[NUMBER, STRING]), OBSERVABLE, Stamp::of(Kinds::UNDEFINED);
    Flush: Active, Of(&[]), Effects { observable: true, ..NONE }, Stamp::integers(0.0, i32::MAX.into());
    SystemCall: Active, Of(&[NUMBER, VALUE, VALUE, VALUE, VALUE]),
        OBSERVABLE | Effects::changing(Memory::TYPED_ELEMENTS), Stamp::integers(-4095.0, LARGEST_SAFE);
    DecodeUtf8: Active, Of(&[Kinds::TYPED, NUMBER, NUMBER]), Effects::reading(Memory::TYPED_ELEMENTS), Stamp::of(STRING);
    EncodeUtf8: Active, Of(&[STRING, Kinds::TYPED]),
        Effects::changing(Memory::TYPED_ELEMENTS), Stamp::integers(0.0, i32::MAX.into());
    Environment: Active, Of(&[]), NONE, Stamp::of(STRING);
    Frames: Active, Of(&[]), NONE, Stamp::of(STRING);
    FramesText: Active, Of(&[DESCRIPTION]), NONE, Stamp::of(STRING);
    Arguments: Active, Of(&[]), NONE, Stamp::of(ARRAY);
    Random: Active, Of(&[]), OBSERVABLE, Stamp::ranged(Kinds::RANGED, 0.0, 1f64.next_down());
    Clock: Active, Of(&[NUMBER]), OBSERVABLE, Stamp::ranged(Kinds::RANGED, 0.0, LARGEST_SAFE);
    WaitUntil: Active, Of(&[NUMBER]), OBSERVABLE, Stamp::ranged(Kinds::RANGED, 0.0, LARGEST_SAFE);
    ZoneOffset: Partial, Of(&[NUMBER]), NONE, Stamp::integers(-MOST_ZONE_OFFSET, MOST_ZONE_OFFSET);
    ZoneName: Partial, Of(&[NUMBER]), NONE, Stamp::of(STRING);
    CompilePattern: Active, Of(&[STRING, STRING]), ON_LAST_MATCH, Stamp::of(STRING | Kinds::UNDEFINED);
    MatchPattern: Active, Of(&[STRING, STRING, NUMBER]), ON_LAST_MATCH, Stamp::of(Kinds::BOOLEAN);
    Capture: Active, Of(&[NUMBER]), ON_LAST_MATCH, Stamp::integers(-1.0, MAX_LENGTH);
    Exit: Active, Of(&[NUMBER]), OBSERVABLE, Stamp::EMPTY;
    Unsupported: Active, Of(&[STRING]), OBSERVABLE, Stamp::EMPTY;
}

fn of_query() -> Effects {
    if requires!(QUERY_CANNOT_STOP = false) { READS_OBJECTS } else { OBSERVABLE }
}

/// The others are left to run time.
pub(super) fn fold(service: Service, constants: &[&Constant]) -> Option<Constant> {
    match (service, constants) {
        (Service::FromCharCode, [Number(unit)]) => Some(Text(JsString::from_iter([*unit as u16]))),
        (Service::Substring, [Text(text), Number(start), Number(end)]) => {
            Some(Text(text.get(index(*start)?..index(*end)?)?.iter().copied().collect()))
        }
        _ => None,
    }
}
