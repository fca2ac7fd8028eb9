//! What a node can do. Each operation lists its inputs in brackets.

use std::hash::{Hash, Hasher};

use cranelift_entity::entity_impl;
use playc_syntax::ast::BinaryOp;
use playc_syntax::{JsString, MathFunction, Service, TypedKind};

use super::{FieldId, FunctionId, GlobalId, KeyId, Kinds, ShapeId, SiteId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Constant(ConstantId),
    /// 0 is the function object, 1 is `this`, and the declared parameters follow.
    Parameter(u32),
    /// `[one value for each predecessor]`
    Phi,
    /// The exception that an `Attempt` caught.
    Caught,
    /// `[value]`: the same value, with a stamp that a test on the way here has narrowed. It stays in its place.
    Narrow,
    /// `[value]`: the same value, if the fault accepts its kind. Throws otherwise.
    Check(Fault),

    // Pure operations. They cannot throw and have no effect.
    /// `[number, number]`. The bitwise ones convert to int32 themselves, as in JavaScript.
    Arithmetic(Arithmetic),
    /// `[number]`
    Negate,
    /// `[numbers]`
    Math(MathFunction),
    /// `[number, number]`
    Compare(Comparison),
    /// `[string, string]`
    CompareStrings(Comparison),
    /// `[boolean]`
    Not,
    /// `[boolean, boolean]`
    Logic(Logic),
    /// `[value]`
    Truthy,
    /// `[value]`: whether it is of one of these kinds, which include either all numbers or none.
    Is(Kinds),
    /// `[value]`: whether it is an object of this shape.
    HasShape(ShapeId),
    /// `[value, value]`
    StrictEqual,
    /// `[value, value]`
    SameValue,
    /// `[value]`
    Typeof,
    /// `[primitive]`
    ToNumber,
    /// `[primitive]`
    ToString,
    /// `[string, string]`
    Concat,
    /// `[string]`
    StringLength,
    /// `[string, integer within it]`
    CharCodeAt,
    /// `[string, number]`: `string[number]`, which may be `undefined`.
    CharAt,
    /// `[typed array]`
    TypedLength,

    // Generic operations: JavaScript's own, on any values. They may run the program's code, and throw.
    /// `[value]`: ToNumber.
    CoerceNumber,
    /// `[value]`: ToString.
    CoerceString,
    /// `[value]`: a primitive as it is, and an object by ToString.
    CoerceKey,
    /// `[value, value]`: `+`.
    GenericAdd,
    /// `[value, value]`: `<`, `<=`, `>`, `>=` or `==`.
    GenericCompare(BinaryOp),
    /// `[object]` or, for `super`, `[where the lookup starts, receiver]`. A private key that is missing throws.
    GetNamed(KeyId),
    /// `[object, value]`. A private key that is missing throws.
    SetNamed(KeyId),
    /// `[object, value]`: makes an own property, past any setter.
    DefineNamed {
        key: KeyId,
        enumerable: bool,
    },
    /// `[object, key]` or, for `super`, `[where the lookup starts, key, receiver]`
    GetKeyed,
    /// `[object, key, value]`
    SetKeyed,
    /// `[object, primitive key, value]`
    DefineKeyed,
    /// `[object, key]`: `true`, or throws.
    Delete,
    /// `[object, key]`: `key in object`.
    HasKeyed,
    /// `[object]`: `#key in object`.
    HasPrivate(KeyId),
    /// `[value, class]`
    InstanceOf,
    /// `[class]`: an instance whose constructor has yet to run. Other functions are unsupported; anything else throws.
    Instantiate,
    /// `[callee, this, arguments...]`, through the callee's generic entry.
    Call,
    /// `[callee, this, array of arguments]`. Nothing else has the array, so the callee may keep or change it.
    Apply,
    /// `[count, function]`
    Parallel,

    /// `[exactly one value for each parameter]`: a direct call. A rest parameter is given its array.
    Invoke(FunctionId),
    /// The inputs are as the service says. The site is that of the array that it makes, if it makes one.
    Service(Service, Option<SiteId>),

    // Memory. None of these throws or runs the program's code, and no store is to a frozen object.
    /// `[one value for each slot]`: a plain object, a function or a cell. An absent slot is given the hole.
    New(SiteId),
    /// `[elements, which may be holes]`
    NewArray(SiteId),
    /// `[valid length]`: an array of holes, or a typed array of zeros.
    NewSized(SiteId),
    /// `[object that has the field]`. With `Presence::Maybe` an absent field reads as `undefined`. With `Sure` the slot
    /// is read as it is, so the cell of an uninitialized variable gives the hole.
    LoadField(FieldId, Presence),
    /// `[object that has the field, value]`. With `Presence::Maybe` this may add the property.
    StoreField(FieldId, Presence),
    LoadGlobal(GlobalId),
    /// `[value]`
    StoreGlobal(GlobalId),
    /// `[array]`
    ArrayLength,
    /// `[array, number]`: `array[number]`, for any number. A hole reads as `undefined`.
    LoadElement(Bounds),
    /// `[array, number, value]`: `array[number] = value`, for any number.
    StoreElement(Bounds),
    /// `[array, number]`: `number in array`.
    HasElement(Bounds),
    /// `[typed array, number]`
    LoadTyped(TypedKind, Bounds),
    /// `[typed array, number, number]`
    StoreTyped(TypedKind, Bounds),
    /// `[array, value or hole]`. Unlike the method, it has no result.
    Push,
    /// `[array]`
    Pop,
    /// `[array]`
    Shift,
    /// `[value]`
    IsFrozen,
    /// `[object]`
    Lock,
    /// `[object]`
    Unlock,
    /// `[object]`: stands for a removed lock in a checked build, and stops the program if a second thread gets here.
    AssertUnshared,

    // Terminators.
    Jump,
    /// `[boolean]`: to the first successor if true.
    Branch,
    /// To the first successor, or to the second if the node before it threw.
    Attempt,
    /// `[value]`
    Return,
    /// `[value]`: leaves the function. A `throw` that the same function catches is a `Jump`.
    Throw,
    Unreachable,
}

impl Op {
    pub fn is_terminator(self) -> bool {
        matches!(self, Op::Jump | Op::Branch | Op::Attempt | Op::Return | Op::Throw | Op::Unreachable)
    }

    /// Its value depends on its inputs alone, and computing it has no effect.
    pub fn is_pure(self) -> bool {
        use Op::*;
        matches!(
            self,
            Arithmetic(_)
                | Negate
                | Math(_)
                | Compare(_)
                | CompareStrings(_)
                | Not
                | Logic(_)
                | Truthy
                | Is(_)
                | HasShape(_)
                | StrictEqual
                | SameValue
                | Typeof
                | ToNumber
                | ToString
                | Concat
                | StringLength
                | CharCodeAt
                | CharAt
                | TypedLength
                | Service(
                    self::Service::Substring
                        | self::Service::FromCharCode
                        | self::Service::IndexOf
                        | self::Service::ToUpperCase
                        | self::Service::ToLowerCase
                        | self::Service::ToFixed
                        | self::Service::ToExponential
                        | self::Service::Hash,
                    _
                )
        )
    }

    pub fn is_generic(self) -> bool {
        use Op::*;
        matches!(
            self,
            CoerceNumber
                | CoerceString
                | CoerceKey
                | GenericAdd
                | GenericCompare(_)
                | GetNamed(_)
                | SetNamed(_)
                | DefineNamed { .. }
                | GetKeyed
                | SetKeyed
                | DefineKeyed
                | Delete
                | HasKeyed
                | HasPrivate(_)
                | InstanceOf
                | Instantiate
                | Call
                | Apply
                | Parallel
        )
    }

    pub fn is_commutative(self) -> bool {
        use self::Arithmetic::{Add, And, Mul, Or, Xor};
        matches!(
            self,
            Op::Arithmetic(Add | Mul | And | Or | Xor)
                | Op::Math(MathFunction::Min | MathFunction::Max | MathFunction::Imul)
                | Op::Compare(Comparison::Equal)
                | Op::CompareStrings(Comparison::Equal)
                | Op::Logic(_)
                | Op::StrictEqual
                | Op::SameValue
        )
    }

    /// Whether other nodes may use it. One that has no value has the empty stamp.
    pub fn has_value(self) -> bool {
        use Op::*;
        !self.is_terminator()
            && !matches!(
                self,
                SetNamed(_)
                    | DefineNamed { .. }
                    | SetKeyed
                    | DefineKeyed
                    | Parallel
                    | StoreField(..)
                    | StoreGlobal(_)
                    | StoreElement(_)
                    | StoreTyped(..)
                    | Push
                    | Lock
                    | Unlock
                    | AssertUnshared
            )
    }

    /// The site of the object that it allocates.
    pub fn site(self) -> Option<SiteId> {
        match self {
            Op::New(site) | Op::NewArray(site) | Op::NewSized(site) => Some(site),
            Op::Service(_, site) => site,
            _ => None,
        }
    }

    /// The same, but what it allocates is of this site.
    #[must_use]
    pub fn with_site(self, site: SiteId) -> Self {
        match self {
            Op::New(_) => Op::New(site),
            Op::NewArray(_) => Op::NewArray(site),
            Op::NewSized(_) => Op::NewSized(site),
            Op::Service(service, Some(_)) => Op::Service(service, Some(site)),
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    UShr,
}

impl Arithmetic {
    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor | Self::Shl | Self::Shr | Self::UShr)
    }
}

/// `a > b` is `Less` with its inputs swapped, and `!=` is `Not` of `Equal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Less,
    LessEqual,
    Equal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Logic {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Presence {
    Sure,
    Maybe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bounds {
    Checked,
    /// The index is an integer from 0 up to the length.
    Proven,
}

/// Why a `Check` throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// A `ReferenceError`: a variable, or `this`, was used before its initialization.
    Uninitialized,
    /// A `ReferenceError`: `super()` ran twice.
    InitializedTwice,
    /// A `TypeError`: `null` or `undefined` has no properties.
    Nullish,
    /// A `TypeError`: an object was needed.
    NotAnObject,
    /// A `TypeError`, always.
    AssignedConstant,
    /// A `TypeError`, always.
    CalledClass,
}

impl Fault {
    pub fn accepts(self) -> Kinds {
        match self {
            Fault::Uninitialized => Kinds::VALUE,
            Fault::InitializedTwice => Kinds::HOLE,
            Fault::Nullish => Kinds::VALUE - Kinds::NULLISH,
            Fault::NotAnObject => Kinds::OBJECT,
            Fault::AssignedConstant | Fault::CalledClass => Kinds::empty(),
        }
    }
}

/// A constant of one graph.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ConstantId(u32);
entity_impl!(ConstantId, "constant");

/// Numbers compare by their bits.
#[derive(Clone, Debug)]
pub enum Constant {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    String(JsString),
    /// A static object.
    Object(SiteId),
    /// Marks an absent slot or element, or a variable before its initialization.
    Hole,
    /// Fills a place that nothing will read, such as a settled slot before its first store. Its stamp is empty, so it
    /// fits every representation, as zero bits.
    Unset,
}

impl Constant {
    fn identity(&self) -> (std::mem::Discriminant<Self>, u64, Option<&JsString>) {
        let (bits, text) = match self {
            Constant::Boolean(value) => (u64::from(*value), None),
            Constant::Number(value) if !value.is_nan() => (value.to_bits(), None),
            Constant::Object(site) => (site.index() as u64, None),
            Constant::String(text) => (0, Some(text)),
            Constant::Number(_) => (u64::MAX, None),
            Constant::Undefined | Constant::Null | Constant::Hole | Constant::Unset => (0, None),
        };
        (std::mem::discriminant(self), bits, text)
    }
}

impl PartialEq for Constant {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Constant {}

impl Hash for Constant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
