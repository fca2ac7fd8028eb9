//! What a node can do: one row for each operation. [`operations!`] explains the columns.

use std::borrow::Cow;

use cranelift_entity::packed_option::PackedOption;
use playc_syntax::ast::BinaryOp;
use playc_syntax::{JsString, MathFunction, Service, TypedKind};

use super::Constant::{self, Boolean, Number, String as Text};
use super::effects::{self, Effects, Memory};
use super::numeric::{self, MAX_LENGTH};
use super::op::Inputs::{self, *};
use super::op::OpClass::{self, *};
use super::op::Throws::{self, *};
use super::op::{Arithmetic, Bounds, Comparison, Logic, Objection, Presence, Proof, operations};
use super::{ConstantId, FieldId, FunctionId, FunctionTrait, GlobalId, KeyId, Kinds, Module, ShapeId, SiteId, Stamp};
use super::{fold, services, transfer};

const ANY: Kinds = Kinds::all();
const STORED: Kinds = Kinds::VALUE_OR_HOLE;
pub(super) const VALUE: Kinds = Kinds::VALUE;
const PRIMITIVE: Kinds = Kinds::PRIMITIVE;
pub(super) const KEY: Kinds = PRIMITIVE.union(Kinds::SYMBOL);
const BOOLEAN: Kinds = Kinds::BOOLEAN;
pub(super) const NUMBER: Kinds = Kinds::NUMBER;
pub(super) const STRING: Kinds = Kinds::STRING;
pub(super) const OBJECT: Kinds = Kinds::OBJECT;
pub(super) const ARRAY: Kinds = Kinds::ARRAY;
const TYPED: Kinds = Kinds::TYPED;

pub(super) const NONE: Effects = Effects::NONE;
pub(super) const READS_OBJECTS: Effects = Effects::reading(Memory::OBJECTS);
const CHANGES_OBJECTS: Effects = Effects::changing(Memory::OBJECTS);
const SHORTENS: Effects =
    Effects { writes: Memory::ARRAYS.with(Memory::SHORTENING), ..Effects::reading(Memory::ARRAYS) };
const SYNCHRONIZES: Effects = Effects { throws: false, ..Effects::ANYTHING };

fn number(input: &Stamp) -> Cow<'_, Stamp> {
    if input.is(NUMBER) { Cow::Borrowed(input) } else { Cow::Owned(input.only(NUMBER)) }
}

fn pure(commutes: bool) -> OpClass {
    if commutes { Commutative } else { Pure }
}

operations! {
    with module, inputs, name;

    // Where values come from.

    Constant(id: ConstantId) => {
        class: Placed, inputs: Of(&[]), throws: Never, effects: NONE, stamp: { Stamp::of(ANY) }, fold: none, text: id
    }
    /// 0 is the function object, 1 is `this`, and the declared parameters follow.
    Parameter(index: u32) => {
        class: Placed, inputs: Of(&[]), throws: Never, effects: NONE,
        stamp: { Stamp::of(VALUE) }, fold: none, text: format!("{name}({index})")
    }
    Phi => {
        class: Placed, inputs: OnePerPredecessor, throws: Never, effects: NONE,
        stamp: { Stamp::union_all(inputs.iter().copied()) }, fold: none, text: name
    }
    /// The exception that an `Attempt` caught.
    Caught => {
        class: Placed, inputs: Of(&[]), throws: Never, effects: NONE, stamp: { Stamp::of(VALUE) }, fold: none, text: name
    }
    /// The same value, with a stamp that a test on the way here has narrowed.
    Narrow => {
        class: Placed, inputs: Of(&[ANY]), throws: Never, effects: NONE, stamp: { inputs[0].clone() }, fold: none, text: name
    }
    /// The same value, if it is of a kind that is accepted.
    Check(objection: Objection) => {
        class: Placed, inputs: Of(&[ANY]), throws: UnlessGiven(objection.accepts()), effects: NONE,
        stamp: { inputs[0].only(objection.accepts()) }, fold: none, text: format!("{name}({objection:?})")
    }

    // Pure operations.

    /// The bitwise ones convert to int32 themselves, as in JavaScript.
    Arithmetic(op: Arithmetic) => {
        class: pure(op.commutes()), inputs: Of(&[NUMBER, NUMBER]), throws: Never, effects: NONE,
        stamp: { numeric::arithmetic(op, &number(inputs[0]), &number(inputs[1])) },
        fold: { [Number(a), Number(b)] => Number(fold::arithmetic(op, *a, *b)) },
        text: format!("{op:?}")
    }
    Negate => {
        class: Pure, inputs: Of(&[NUMBER]), throws: Never, effects: NONE,
        stamp: { numeric::negate(&number(inputs[0])) }, fold: { [Number(a)] => Number(-a) }, text: name
    }
    Math(function: MathFunction) => {
        class: pure(matches!(function, MathFunction::Min | MathFunction::Max | MathFunction::Imul)),
        inputs: Of(&[NUMBER, NUMBER][..function.arity()]), throws: Never, effects: NONE,
        stamp: { transfer::math(function, inputs) },
        fold: { [Number(a)] => Number(fold::math(function, *a, *a)), [Number(a), Number(b)] => Number(fold::math(function, *a, *b)) },
        text: format!("Math.{}", function.name())
    }
    Compare(comparison: Comparison) => {
        class: pure(comparison == Comparison::Equal), inputs: Of(&[NUMBER, NUMBER]), throws: Never, effects: NONE,
        stamp: { numeric::compare(comparison, &number(inputs[0]), &number(inputs[1])) },
        fold: { [Number(a), Number(b)] => Boolean(fold::compare(comparison, a, b)) },
        text: format!("{comparison:?}")
    }
    CompareStrings(comparison: Comparison) => {
        class: pure(comparison == Comparison::Equal), inputs: Of(&[STRING, STRING]), throws: Never, effects: NONE,
        stamp: { Stamp::of(BOOLEAN) },
        fold: { [Text(a), Text(b)] => Boolean(fold::compare(comparison, a, b)) },
        text: format!("{name}({comparison:?})")
    }
    Not => {
        class: Pure, inputs: Of(&[BOOLEAN]), throws: Never, effects: NONE,
        stamp: { Stamp::of_boolean(inputs[0].may_be(Kinds::TRUE), inputs[0].may_be(Kinds::FALSE)) },
        fold: { [Boolean(a)] => Boolean(!a) }, text: name
    }
    Logic(logic: Logic) => {
        class: Commutative, inputs: Of(&[BOOLEAN, BOOLEAN]), throws: Never, effects: NONE,
        stamp: { transfer::logic(logic, inputs) },
        fold: { [Boolean(a), Boolean(b)] => Boolean(if logic == Logic::And { a & b } else { a | b }) },
        text: format!("{name}({logic:?})")
    }
    Truthy => {
        class: Pure, inputs: Of(&[VALUE]), throws: Never, effects: NONE,
        stamp: { Stamp::of_boolean(!inputs[0].falsy().is_empty(), !inputs[0].truthy().is_empty()) },
        fold: { [Text(text)] => Boolean(!text.is_empty()), [a] => Boolean(fold::stamp(a)?.falsy().is_empty()) },
        text: name
    }
    /// Whether the value is of one of these kinds, which include either all numbers or none.
    Is(kinds: Kinds) => {
        class: Pure, inputs: Of(&[STORED]), throws: Never, effects: NONE,
        stamp: { Stamp::of_boolean(!inputs[0].is(kinds), inputs[0].may_be(kinds)) },
        fold: { [a] => Boolean(fold::stamp(a)?.is(kinds)) }, text: format!("{name} {kinds}")
    }
    /// Whether the value is an object of this shape.
    HasShape(shape: ShapeId) => {
        class: Pure, inputs: Of(&[VALUE]), throws: Never, effects: NONE,
        stamp: { Stamp::of_boolean(true, inputs[0].may_be(OBJECT)) }, fold: none, text: format!("{name}({shape})")
    }
    /// Whether the value is a function with this trait.
    HasTrait(wanted: FunctionTrait) => {
        class: Pure, inputs: Of(&[VALUE]), throws: Never, effects: NONE,
        stamp: { Stamp::of_boolean(true, inputs[0].may_be(Kinds::FUNCTION)) }, fold: none, text: format!("{name}({wanted:?})")
    }
    StrictEqual => {
        class: Commutative, inputs: Of(&[VALUE, VALUE]), throws: Never, effects: NONE,
        stamp: { transfer::strict_equal(inputs[0], inputs[1]) },
        fold: { [Number(a), Number(b)] => Boolean(a == b), [a, b] => Boolean(fold::same_value(a, b)?) }, text: name
    }
    SameValue => {
        class: Commutative, inputs: Of(&[VALUE, VALUE]), throws: Never, effects: NONE,
        stamp: { transfer::same_value(inputs[0], inputs[1]) }, fold: { [a, b] => Boolean(fold::same_value(a, b)?) }, text: name
    }
    Typeof => {
        class: Pure, inputs: Of(&[VALUE]), throws: Never, effects: NONE,
        stamp: { Stamp::of(STRING) }, fold: { [a] => Text(fold::type_name(a)?.into()) }, text: name
    }
    ToNumber => {
        class: Pure, inputs: Of(&[PRIMITIVE]), throws: Never, effects: NONE,
        stamp: { inputs[0].to_number() },
        fold: { [Text(text)] => Number(fold::parse_number(text)?), [a] => fold::stamp(a)?.to_number().as_constant()? },
        text: name
    }
    ToString => {
        class: Pure, inputs: Of(&[PRIMITIVE]), throws: Never, effects: NONE,
        stamp: { transfer::to_string(inputs[0]) }, fold: { [a] => Text(fold::to_string(a)?) }, text: name
    }
    /// The result must not be longer than a string can be.
    Concat => {
        class: Partial, inputs: Of(&[STRING, STRING]), throws: Never, effects: NONE,
        stamp: { Stamp::of(STRING) }, fold: { [Text(a), Text(b)] => Text(fold::concat(a, b)?) }, text: name
    }
    StringLength => {
        class: Pure, inputs: Of(&[STRING]), throws: Never, effects: NONE,
        stamp: { Stamp::integers(0.0, MAX_LENGTH) }, fold: { [Text(text)] => Number(text.len() as f64) }, text: name
    }
    /// The index is an integer within the string.
    CharCodeAt => {
        class: Partial, inputs: Of(&[STRING, NUMBER]), throws: Never, effects: NONE,
        stamp: { Stamp::integers(0.0, u16::MAX.into()) },
        fold: { [Text(text), Number(at)] => Number(fold::unit_at(text, *at)?.into()) }, text: name
    }
    /// `string[number]`
    CharAt => {
        class: Pure, inputs: Of(&[STRING, NUMBER]), throws: Never, effects: NONE,
        stamp: { Stamp::of(STRING | Kinds::UNDEFINED) },
        fold: {
            [Text(text), Number(at)] =>
                fold::unit_at(text, *at).map_or(Constant::Undefined, |unit| Text(JsString::from_iter([unit])))
        },
        text: name
    }
    TypedLength => {
        class: Pure, inputs: Of(&[TYPED]), throws: Never, effects: NONE,
        stamp: { Stamp::integers(0.0, MAX_LENGTH) }, fold: none, text: name
    }

    // Generic operations.

    /// ToNumber.
    CoerceNumber => {
        class: Generic, inputs: Of(&[VALUE]), throws: UnlessProved, effects: NONE,
        stamp: { inputs[0].to_number() }, fold: none, text: name
    }
    /// ToString.
    CoerceString => {
        class: Generic, inputs: Of(&[VALUE]), throws: UnlessProved, effects: NONE,
        stamp: { transfer::to_string(inputs[0]) }, fold: none, text: name
    }
    /// A primitive or a symbol as it is, and an object as a string or a symbol.
    CoerceKey => {
        class: Generic, inputs: Of(&[VALUE]), throws: UnlessProved, effects: NONE,
        stamp: { transfer::to_key(inputs[0]) }, fold: none, text: name
    }
    /// `+`
    GenericAdd => {
        class: Generic, inputs: Of(&[VALUE, VALUE]), throws: UnlessProved, effects: NONE,
        stamp: { transfer::generic_add(inputs[0], inputs[1]) }, fold: none, text: name
    }
    /// `<`, `<=`, `>`, `>=` or `==`
    GenericCompare(op: BinaryOp) => {
        class: Generic, inputs: Of(&[VALUE, VALUE]), throws: UnlessProved, effects: NONE,
        stamp: { Stamp::of(BOOLEAN) }, fold: none, text: format!("{name}({op:?})")
    }
    /// `[object]` or, for `super`, `[where the lookup starts, receiver]`. A private key that is missing throws.
    GetNamed(key: KeyId) => {
        class: Generic, inputs: Between(1, 2), throws: UnlessProved, effects: READS_OBJECTS,
        stamp: { Stamp::of(VALUE) }, fold: none, text: format!("{name} .{}", module.key_name(key))
    }
    /// `[object, value]`. A private key that is missing throws.
    SetNamed(key: KeyId) => {
        class: Generic, inputs: Of(&[VALUE, VALUE]), throws: UnlessProved, effects: CHANGES_OBJECTS,
        stamp: none, fold: none, text: format!("{name} .{}", module.key_name(key))
    }
    /// Makes an own property, past any setter.
    DefineNamed { key: KeyId, enumerable: bool } => {
        class: Generic, inputs: Of(&[OBJECT, VALUE]), throws: UnlessProved, effects: CHANGES_OBJECTS,
        stamp: none, fold: none, text: format!("{name} .{}", module.key_name(key))
    }
    /// `[object, key]` or, for `super`, `[where the lookup starts, key, receiver]`
    GetKeyed => {
        class: Generic, inputs: Between(2, 3), throws: UnlessProved, effects: READS_OBJECTS,
        stamp: { Stamp::of(VALUE) }, fold: none, text: name
    }
    /// `[object, key, value]`
    SetKeyed => {
        class: Generic, inputs: Of(&[VALUE, VALUE, VALUE]), throws: UnlessProved, effects: CHANGES_OBJECTS,
        stamp: none, fold: none, text: name
    }
    DefineKeyed => {
        class: Generic, inputs: Of(&[OBJECT, KEY, VALUE]), throws: UnlessProved, effects: CHANGES_OBJECTS,
        stamp: none, fold: none, text: name
    }
    /// `[object, key]`
    Delete => {
        class: Generic, inputs: Of(&[VALUE, VALUE]), throws: UnlessProved, effects: CHANGES_OBJECTS,
        stamp: { Stamp::of(Kinds::TRUE) }, fold: none, text: name
    }
    /// `[object, key]`: `key in object`.
    HasKeyed => {
        class: Generic, inputs: Of(&[VALUE, VALUE]), throws: UnlessProved, effects: READS_OBJECTS,
        stamp: { Stamp::of(BOOLEAN) }, fold: none, text: name
    }
    /// `#key in object`. A hidden key counts only if it is the object's own.
    HasPrivate(key: KeyId) => {
        class: Generic, inputs: Of(&[VALUE]), throws: UnlessProved, effects: READS_OBJECTS,
        stamp: { Stamp::of(BOOLEAN) }, fold: none, text: format!("{name} .{}", module.key_name(key))
    }
    /// `[value, class]`: whether `new` made the value of that class or a subclass. Later changes of prototypes do not count.
    InstanceOf => {
        class: Generic, inputs: Of(&[VALUE, VALUE]), throws: UnlessProved, effects: READS_OBJECTS,
        stamp: { Stamp::of(BOOLEAN) }, fold: none, text: name
    }
    /// `[class]`: an instance whose constructor has yet to run. Other functions are unsupported; anything else throws.
    Instantiate => {
        class: Generic, inputs: Of(&[VALUE]), throws: UnlessProved, effects: READS_OBJECTS,
        stamp: { Stamp::of(Kinds::PLAIN) }, fold: none, text: name
    }
    /// `[callee, this, arguments...]`, through the callee's generic entry.
    Call => {
        class: Generic, inputs: AtLeast(2), throws: UnlessProved, effects: NONE,
        stamp: { Stamp::of(VALUE) }, fold: none, text: name
    }
    /// `[callee, this, arguments]`. Nothing else has the array, so the callee may keep or change it.
    Apply => {
        class: Generic, inputs: Of(&[VALUE, VALUE, ARRAY]), throws: UnlessProved, effects: NONE,
        stamp: { Stamp::of(VALUE) }, fold: none, text: name
    }
    /// `[count, function]`
    Parallel => {
        class: Generic, inputs: Of(&[VALUE, VALUE]), throws: UnlessProved, effects: NONE, stamp: none, fold: none, text: name
    }

    // Calls of what is known.

    /// A direct call. A rest parameter is given its array.
    Invoke(callee: FunctionId) => {
        class: Active, inputs: OnePerParameter(callee), throws: IfCalleeDoes(callee),
        effects: module.functions[callee].effects_of_call(), stamp: { Stamp::of(VALUE | Kinds::TUPLE) }, fold: none,
        text: format!("{name} {} ({callee})", module.functions[callee].label.escape_debug())
    }
    /// The results of a function that has several. Only its `Return` uses it.
    Tuple => {
        class: Placed, inputs: AtLeast(1), throws: Never, effects: NONE, stamp: { Stamp::of(Kinds::TUPLE) }, fold: none, text: name
    }
    /// One of the results of an `Invoke`. It stays right behind the call.
    Part(index: u32) => {
        class: Placed, inputs: Of(&[Kinds::TUPLE]), throws: Never, effects: NONE,
        stamp: { Stamp::of(VALUE) }, fold: none, text: format!("{name}({index})")
    }
    /// A routine of the runtime, which has a row of its own. The site is that of the array that it makes, if it makes one.
    Service(service: Service, site: Option<SiteId>) => {
        class: site.map_or(services::class(service), Allocating), inputs: services::inputs(service), throws: Never,
        effects: services::effects(service), stamp: { site.map_or_else(|| services::stamp(service), Stamp::of_site) },
        fold: { all => services::fold(service, all)? }, text: format!("{service:?}")
    }

    // Memory. No store is to an object that is not extensible, and no access is to what has been redefined.

    /// A plain object, a function or a cell. An absent slot is given the hole.
    New(site: SiteId) => {
        class: Allocating(site), inputs: OnePerSlot(site), throws: Never, effects: NONE,
        stamp: { Stamp::of_site(site) }, fold: none, text: format!("{name} {}", module.sites[site].name.escape_debug())
    }
    /// `[elements, which may be holes]`
    NewArray(site: SiteId) => {
        class: Allocating(site), inputs: AtLeast(0), throws: Never, effects: NONE,
        stamp: { Stamp::of_site(site) }, fold: none, text: format!("{name} {}", module.sites[site].name.escape_debug())
    }
    /// `[valid length, which is never -0]`: an array of holes, or a typed array of zeros.
    NewSized(site: SiteId) => {
        class: Allocating(site), inputs: Of(&[NUMBER]), throws: Never, effects: NONE,
        stamp: { Stamp::of_site(site) }, fold: none, text: format!("{name} {}", module.sites[site].name.escape_debug())
    }
    /// The object has the field. With `Presence::Maybe` an absent one reads as `undefined`. With `Sure` the slot is read
    /// as it is, so the cell of an uninitialized variable gives the hole.
    LoadField(field: FieldId, presence: Presence) => {
        class: Active, inputs: Of(&[OBJECT]), throws: Never, effects: Effects::reading(Memory::field(field)),
        stamp: { Stamp::of(if presence == Presence::Sure { STORED } else { VALUE }) }, fold: none,
        text: format!("{name} .{}{}", module.key_name(module.fields[field].key), presence.mark())
    }
    /// The object has the field. With `Presence::Maybe` this may add the property.
    StoreField(field: FieldId, presence: Presence) => {
        class: Active, inputs: Of(&[OBJECT, ANY]), throws: Never, effects: Effects::writing(Memory::field(field)),
        stamp: none, fold: none, text: format!("{name} .{}{}", module.key_name(module.fields[field].key), presence.mark())
    }
    LoadGlobal(global: GlobalId) => {
        class: Active, inputs: Of(&[]), throws: Never, effects: Effects::reading(Memory::global(global)),
        stamp: { Stamp::of(STORED) }, fold: none, text: format!("{name} {}", module.globals[global].name)
    }
    StoreGlobal(global: GlobalId) => {
        class: Active, inputs: Of(&[ANY]), throws: Never, effects: Effects::writing(Memory::global(global)),
        stamp: none, fold: none, text: format!("{name} {}", module.globals[global].name)
    }
    ArrayLength => {
        class: Active, inputs: Of(&[ARRAY]), throws: Never, effects: Effects::reading(Memory::LENGTHS),
        stamp: { Stamp::integers(0.0, MAX_LENGTH) }, fold: none, text: name
    }
    /// `array[number]`, for any number. A hole reads as `undefined`.
    LoadElement(bounds: Bounds) => {
        class: Active, inputs: Of(&[ARRAY, NUMBER]), throws: Never, effects: Effects::reading(Memory::ELEMENTS),
        stamp: { Stamp::of(VALUE) }, fold: none, text: format!("{name}{}", bounds.mark())
    }
    /// `array[number] = value`, for any number.
    StoreElement(bounds: Bounds) => {
        class: Active, inputs: Of(&[ARRAY, NUMBER, ANY]), throws: Never, effects: effects::of_element_store(bounds),
        stamp: none, fold: none, text: format!("{name}{}", bounds.mark())
    }
    /// `number in array`
    HasElement(bounds: Bounds) => {
        class: Active, inputs: Of(&[ARRAY, NUMBER]), throws: Never, effects: Effects::reading(Memory::ELEMENTS),
        stamp: { Stamp::of(BOOLEAN) }, fold: none, text: format!("{name}{}", bounds.mark())
    }
    LoadTyped(kind: TypedKind, bounds: Bounds) => {
        class: Active, inputs: Of(&[TYPED, NUMBER]), throws: Never, effects: Effects::reading(Memory::TYPED_ELEMENTS),
        stamp: { transfer::typed_load(kind, bounds) }, fold: none, text: format!("{name} {kind:?}{}", bounds.mark())
    }
    StoreTyped(kind: TypedKind, bounds: Bounds) => {
        class: Active, inputs: Of(&[TYPED, NUMBER, NUMBER]), throws: Never, effects: Effects::writing(Memory::TYPED_ELEMENTS),
        stamp: none, fold: none, text: format!("{name} {kind:?}{}", bounds.mark())
    }
    /// Unlike the method, it has no result, and takes the hole too.
    Push => {
        class: Active, inputs: Of(&[ARRAY, ANY]), throws: Never, effects: Effects::writing(Memory::ARRAYS),
        stamp: none, fold: none, text: name
    }
    Pop => {
        class: Active, inputs: Of(&[ARRAY]), throws: Never, effects: SHORTENS, stamp: { Stamp::of(VALUE) }, fold: none, text: name
    }
    Shift => {
        class: Active, inputs: Of(&[ARRAY]), throws: Never, effects: SHORTENS, stamp: { Stamp::of(VALUE) }, fold: none, text: name
    }
    /// A primitive is not, and a proxy is not asked.
    IsExtensible => {
        class: Active, inputs: Of(&[VALUE]), throws: Never, effects: Effects::reading(Memory::PROPERTIES),
        stamp: { Stamp::of(BOOLEAN) }, fold: none, text: name
    }
    IsProxy => {
        class: Active, inputs: Of(&[VALUE]), throws: Never, effects: Effects::reading(Memory::PROPERTIES),
        stamp: { Stamp::of_boolean(true, inputs[0].may_be(OBJECT)) }, fold: none, text: name
    }
    /// `false`, unless `infer` finds the proof and puts `true` in its place. Both ways lead to the same result.
    Proved(proof: Proof, key: PackedOption<KeyId>) => {
        class: Active, inputs: Between(1, 2), throws: Never, effects: NONE, stamp: { Stamp::of(BOOLEAN) }, fold: none,
        text: if let Some(key) = key.expand() { format!("{name}({proof:?} .{})", module.key_name(key)) } else { format!("{name}({proof:?})") }
    }
    Lock => {
        class: Active, inputs: Of(&[OBJECT]), throws: Never, effects: SYNCHRONIZES, stamp: none, fold: none, text: name
    }
    Unlock => {
        class: Active, inputs: Of(&[OBJECT]), throws: Never, effects: SYNCHRONIZES, stamp: none, fold: none, text: name
    }
    /// Stands for a removed lock in a checked build, and stops the program if a second thread gets here.
    AssertUnshared => {
        class: Active, inputs: Of(&[OBJECT]), throws: Never, effects: Effects { observable: true, ..NONE },
        stamp: none, fold: none, text: name
    }

    // Terminators.

    Jump => {
        class: Terminator { successors: 1 }, inputs: Of(&[]), throws: Never, effects: NONE, stamp: none, fold: none, text: name
    }
    /// To the first successor if true.
    Branch => {
        class: Terminator { successors: 2 }, inputs: Of(&[BOOLEAN]), throws: Never, effects: NONE,
        stamp: none, fold: none, text: name
    }
    /// To the first successor, or to the second if the node before it threw.
    Attempt => {
        class: Terminator { successors: 2 }, inputs: Of(&[]), throws: Never, effects: NONE, stamp: none, fold: none, text: name
    }
    Return => {
        class: Terminator { successors: 0 }, inputs: Of(&[ANY]), throws: Never, effects: NONE, stamp: none, fold: none, text: name
    }
    /// Leaves the function. A `throw` that the same function catches is a `Jump`.
    Throw => {
        class: Terminator { successors: 0 }, inputs: Of(&[VALUE]), throws: Always, effects: NONE,
        stamp: none, fold: none, text: name
    }
    Unreachable => {
        class: Terminator { successors: 0 }, inputs: Of(&[]), throws: Never, effects: NONE, stamp: none, fold: none, text: name
    }
}
