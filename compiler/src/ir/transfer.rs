//! The stamps of operations that take more than a line. Those of numbers are in [`numeric`].

use playc_syntax::{MathFunction, TypedKind};
use smallvec::SmallVec;

use super::{Arithmetic, Bounds, Comparison, Kinds, Logic, Op, Stamp, numeric, transfer};
use crate::tuning::{conditions, requires};

conditions! {
    "stamp":
    CONVERTED_IS_NO_STRING else "a string may convert to any number";
    CONVERTED_IS_NO_OBJECT else "an object may convert to any number";
    TERMS_ARE_NO_STRINGS else "a term may be a string";
    TERMS_ARE_NO_OBJECTS else "a term may be an object that converts to a string";
    SIDES_ARE_ONE_VALUE else "equal stamps may hold different values";
}

impl Stamp {
    /// What ToNumber can give.
    #[must_use]
    pub fn to_number(&self) -> Self {
        if !requires!(
            CONVERTED_IS_NO_STRING = !self.may_be(Kinds::STRING),
            CONVERTED_IS_NO_OBJECT = !self.may_be(Kinds::OBJECT)
        ) {
            return Self::of(Kinds::NUMBER);
        }
        let others = [(Kinds::UNDEFINED, f64::NAN), (Kinds::NULL | Kinds::FALSE, 0.0), (Kinds::TRUE, 1.0)];
        let others = others.into_iter().filter(|&(kinds, _)| self.may_be(kinds));
        others.fold(self.only(Kinds::NUMBER), |all, (_, number)| all.union(&Self::of_number(number)))
    }

    #[must_use]
    pub fn truthy(&self) -> Self {
        numeric::exclude_zero(&self.without(Kinds::NULLISH | Kinds::FALSE | Kinds::MINUS_ZERO | Kinds::NAN))
    }

    #[must_use]
    pub fn falsy(&self) -> Self {
        self.intersection(&Self::ranged(Kinds::PRIMITIVE - Kinds::TRUE, 0.0, 0.0))
    }

    pub fn of_typed_element(kind: TypedKind) -> Self {
        match kind {
            TypedKind::Int8 => Self::integers(i8::MIN.into(), i8::MAX.into()),
            TypedKind::Uint8 | TypedKind::Uint8Clamped => Self::integers(0.0, u8::MAX.into()),
            TypedKind::Int16 => Self::integers(i16::MIN.into(), i16::MAX.into()),
            TypedKind::Uint16 => Self::integers(0.0, u16::MAX.into()),
            TypedKind::Int32 => Self::integers(i32::MIN.into(), i32::MAX.into()),
            TypedKind::Uint32 => Self::integers(0.0, u32::MAX.into()),
            TypedKind::Float32 | TypedKind::Float64 => Self::of(Kinds::NUMBER),
        }
    }
}

fn same_constant(a: &Stamp, b: &Stamp) -> bool {
    a == b && requires!(SIDES_ARE_ONE_VALUE = a.as_constant().is_some())
}

pub(super) fn strict_equal(a: &Stamp, b: &Stamp) -> Stamp {
    let numbers = numeric::compare(Comparison::Equal, &a.only(Kinds::NUMBER), &b.only(Kinds::NUMBER));
    if a.is(Kinds::NUMBER) && b.is(Kinds::NUMBER) {
        return numbers;
    }
    let may_hold = numbers.may_be(Kinds::TRUE) || !a.without(Kinds::NUMBER).intersection(b).is_empty();
    Stamp::of_boolean(!same_constant(a, b), may_hold)
}

pub(super) fn generic_add(a: &Stamp, b: &Stamp) -> Stamp {
    let (left, right) = (a.without(Kinds::STRING).to_number(), b.without(Kinds::STRING).to_number());
    let sum = transfer(Op::Arithmetic(Arithmetic::Add), &[&left, &right]);
    let kinds = a.kinds() | b.kinds();
    let is_number = requires!(
        TERMS_ARE_NO_STRINGS = !kinds.contains(Kinds::STRING),
        TERMS_ARE_NO_OBJECTS = !kinds.intersects(Kinds::OBJECT)
    );
    if is_number { sum } else { sum.with(Kinds::STRING) }
}

pub(super) fn same_value(a: &Stamp, b: &Stamp) -> Stamp {
    Stamp::of_boolean(!same_constant(a, b), !a.intersection(b).is_empty())
}

pub(super) fn logic(logic: Logic, inputs: &[&Stamp]) -> Stamp {
    let any = |kinds| inputs.iter().any(|input| input.may_be(kinds));
    let all = |kinds| inputs.iter().all(|input| input.may_be(kinds));
    match logic {
        Logic::And => Stamp::of_boolean(any(Kinds::FALSE), all(Kinds::TRUE)),
        Logic::Or => Stamp::of_boolean(all(Kinds::FALSE), any(Kinds::TRUE)),
    }
}

pub(super) fn math(function: MathFunction, inputs: &[&Stamp]) -> Stamp {
    numeric::math(function, &inputs.iter().map(|input| input.only(Kinds::NUMBER)).collect::<SmallVec<[_; 2]>>())
}

pub(super) fn to_string(value: &Stamp) -> Stamp {
    if value.is(Kinds::STRING) { value.clone() } else { Stamp::of(Kinds::STRING) }
}

pub(super) fn to_key(value: &Stamp) -> Stamp {
    if value.may_be(Kinds::OBJECT) {
        value.without(Kinds::OBJECT).with(Kinds::STRING | Kinds::SYMBOL)
    } else {
        value.clone()
    }
}

pub(super) fn typed_load(kind: TypedKind, bounds: Bounds) -> Stamp {
    let element = Stamp::of_typed_element(kind);
    if bounds == Bounds::Proven { element } else { element.with(Kinds::UNDEFINED) }
}
