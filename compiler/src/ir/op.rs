//! The columns of the table of [`operations`](super::operations), and the questions that they answer.

use super::{Constant, FunctionId, Kinds, Op, SiteId, Stamp};

/// Declares [`Op`], and a function for each column. A row must fill them all, in this order:
///
/// | Column | Says | May use |
/// | --- | --- | --- |
/// | `class` | its [`OpClass`] | |
/// | `inputs` | its [`Inputs`] | |
/// | `throws` | when it [`Throws`] | |
/// | `effects` | what else it does. For a generic operation: what it does if it runs none of the program's code | `module` |
/// | `stamp` | what it can give, or `none` if it has no value. Larger inputs never give a smaller result | `inputs` |
/// | `fold` | arms that match its constant inputs, or `none` | |
/// | `text` | how it is printed | `module`, `name` |
macro_rules! operations {
    (
        with $module:ident, $inputs:ident, $name:ident;
        $(
            $(#[$comment:meta])*
            $op:ident $(($($part:ident: $part_type:ty),+))? $({$($field:ident: $field_type:ty),+})? => {
                class: $class:expr, inputs: $takes:expr, throws: $throws:expr, effects: $effects:expr,
                stamp: $stamp:tt, fold: $fold:tt, text: $text:expr $(,)?
            }
        )+
    ) => {
        #[derive(Clone, Copy, Debug, Eq, Hash)]
        #[expect(clippy::derived_hash_with_manual_eq, reason = "it compares what the derived one would")]
        pub enum Op {
            $($(#[$comment])* $op $(($($part_type),+))? $({$($field: $field_type),+})?,)+
        }

        #[allow(unused_variables, reason = "few columns need all of an operation's parts")]
        impl Op {
            pub(super) fn has_parts_of(self, other: Self) -> bool {
                match self {
                    $(Op::$op $(($($part),+))? $({$($field),+})? => {
                        let ours = ($($($part,)+)? $($($field,)+)?);
                        matches!(other, Op::$op $(($($part),+))? $({$($field),+})? if ours == ($($($part,)+)? $($($field,)+)?))
                    })+
                }
            }

            /// Each question about the class then becomes a small table of its own.
            #[inline(always)]
            pub fn class(self) -> OpClass {
                match self { $(Op::$op $(($($part),+))? $({$($field),+})? => $class,)+ }
            }

            #[inline]
            pub fn inputs(self) -> Inputs {
                match self { $(Op::$op $(($($part),+))? $({$($field),+})? => $takes,)+ }
            }

            #[inline(always)]
            pub fn throws(self) -> Throws {
                match self { $(Op::$op $(($($part),+))? $({$($field),+})? => $throws,)+ }
            }

            /// Whether other nodes may use it. One that has no value has the empty stamp.
            #[inline]
            pub fn has_value(self) -> bool {
                match self { $(Op::$op { .. } => operations!(@has $stamp),)+ }
            }

            #[inline]
            pub(super) fn own_effects(self, $module: &Module) -> Effects {
                match self { $(Op::$op $(($($part),+))? $({$($field),+})? => $effects,)+ }
            }

            pub(super) fn stamp(self, $inputs: &[&Stamp]) -> Stamp {
                match self { $(Op::$op $(($($part),+))? $({$($field),+})? => operations!(@stamp $stamp),)+ }
            }

            pub(super) fn fold(self, constants: &[&Constant]) -> Option<Constant> {
                match self { $(Op::$op $(($($part),+))? $({$($field),+})? => operations!(@fold constants $fold),)+ }
            }

            pub fn text(self, $module: &Module) -> String {
                match self {
                    $(Op::$op $(($($part),+))? $({$($field),+})? => {
                        let $name = stringify!($op);
                        $text.to_string()
                    })+
                }
            }
        }
    };
    (@has none) => { false };
    (@has $stamp:block) => { true };
    (@stamp none) => { Stamp::EMPTY };
    (@stamp { $stamp:expr }) => { $stamp };
    (@fold $constants:ident none) => { None };
    (@fold $constants:ident { $all:ident => $result:expr }) => {{
        let $all = $constants;
        Some($result)
    }};
    (@fold $constants:ident { $($given:pat => $result:expr),+ $(,)? }) => {
        match $constants { $($given => Some($result),)+ _ => None }
    };
}
pub(super) use operations;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpClass {
    /// It means what it does only at its place.
    Placed,
    /// Its value depends on its inputs alone, and it may run wherever they are of the kinds that it takes.
    Pure,
    /// The same, and the order of its two inputs does not matter.
    Commutative,
    /// Its value depends on its inputs alone, but it asks more of them than their kinds.
    Partial,
    /// JavaScript's own, on any values. It may run the program's code.
    Generic,
    /// It gives a new object of this site.
    Allocating(SiteId),
    /// It works on memory or the world, or calls a known function.
    Active,
    Terminator {
        successors: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Inputs {
    /// One of each of these kinds.
    Of(&'static [Kinds]),
    Between(usize, usize),
    AtLeast(usize),
    OnePerPredecessor,
    OnePerParameter(FunctionId),
    OnePerSlot(SiteId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throws {
    Never,
    Always,
    /// Unless its input is of these kinds.
    UnlessGiven(Kinds),
    /// Unless `infer` has marked the node.
    UnlessProved,
    IfCalleeDoes(FunctionId),
}

/// The derived comparison is too large to inline, and passes ask it of every node.
impl PartialEq for Op {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::mem::discriminant(self) == std::mem::discriminant(other) && self.has_parts_of(*other)
    }
}

impl Op {
    #[inline]
    pub fn is_terminator(self) -> bool {
        matches!(self.class(), OpClass::Terminator { .. })
    }

    /// Its value depends on its inputs alone, and computing it has no effect.
    #[inline]
    pub fn is_pure(self) -> bool {
        matches!(self.class(), OpClass::Pure | OpClass::Commutative | OpClass::Partial)
    }

    #[inline]
    pub fn is_generic(self) -> bool {
        matches!(self.class(), OpClass::Generic)
    }

    pub fn is_commutative(self) -> bool {
        matches!(self.class(), OpClass::Commutative)
    }

    /// Whether an `Attempt` after it is about it.
    #[inline]
    pub fn can_be_guarded(self) -> bool {
        !matches!(self.throws(), Throws::Never | Throws::Always)
    }

    /// The site of the object that it allocates.
    #[inline]
    pub fn site(self) -> Option<SiteId> {
        if let OpClass::Allocating(site) = self.class() { Some(site) } else { None }
    }

    /// The same, but what it allocates is of this site.
    #[must_use]
    pub fn with_site(self, site: SiteId) -> Self {
        match self {
            _ if self.site().is_none() => self,
            Op::New(_) => Op::New(site),
            Op::NewArray(_) => Op::NewArray(site),
            Op::NewSized(_) => Op::NewSized(site),
            Op::Service(service, _) => Op::Service(service, Some(site)),
            _ => unreachable!("{self:?} allocates"),
        }
    }
}

/// What an operation makes of its inputs' stamps, knowing nothing of the rest of the program.
pub fn transfer(op: Op, inputs: &[&Stamp]) -> Stamp {
    match op.inputs() {
        // Only the values that an operation allows of an input count.
        Inputs::Of(kinds) if op.is_pure() && inputs.iter().zip(kinds).any(|(input, &kinds)| !input.may_be(kinds)) => {
            Stamp::EMPTY
        }
        _ => op.stamp(inputs),
    }
}

/// `None` for what is left to run time, and for inputs that the operation does not take, as in code that never runs.
pub fn fold(op: Op, constants: &[&Constant]) -> Option<Constant> {
    op.fold(constants)
}

/// Whether the operation is pure and takes all of these inputs, so that it may run wherever they are available.
pub fn is_total(op: Op, inputs: &[Stamp]) -> bool {
    let (OpClass::Pure | OpClass::Commutative, Inputs::Of(kinds)) = (op.class(), op.inputs()) else { return false };
    inputs.iter().zip(kinds).all(|(input, &kinds)| input.is(kinds))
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

    pub(super) fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor)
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

impl Presence {
    pub(super) fn mark(self) -> &'static str {
        if self == Self::Maybe { "?" } else { "" }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bounds {
    Checked,
    /// The index is an integer from 0 up to the length.
    Proven,
}

impl Bounds {
    pub(super) fn mark(self) -> &'static str {
        if self == Self::Proven { " (in bounds)" } else { "" }
    }
}

/// What must hold, all through the run, for a shortcut to do as the general steps would.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Proof {
    /// No element and no `length` of the value is redefined, no prototype has elements, and none of them is a proxy.
    PlainElements,
    /// A lookup of the node's key on the value finds what the library put there, or nothing.
    Original,
    /// `[value, class]`: `InstanceOf` gives the answer of the operator.
    PlainInstanceOf,
}

/// Why a `Check` throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Objection {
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

impl Objection {
    pub fn accepts(self) -> Kinds {
        match self {
            Objection::Uninitialized => Kinds::VALUE,
            Objection::InitializedTwice => Kinds::HOLE,
            Objection::Nullish => Kinds::VALUE - Kinds::NULLISH,
            Objection::NotAnObject => Kinds::OBJECT,
            Objection::AssignedConstant | Objection::CalledClass => Kinds::empty(),
        }
    }
}
