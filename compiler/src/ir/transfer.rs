//! What an operation makes of its inputs' stamps, knowing nothing of the rest of the program.

use playc_syntax::{Service, TypedKind};
use smallvec::SmallVec;

use super::numeric::{self, MAX_LENGTH};
use super::{Arithmetic, Bounds, Comparison, Kinds, Logic, Op, Presence, Stamp};
use crate::tuning::{conditions, requires};

conditions! {
    "stamp":
    CONVERTED_IS_NO_STRING else "a string may convert to any number";
    CONVERTED_IS_NO_OBJECT else "an object may convert to any number";
    TERMS_ARE_NO_STRINGS else "a term may be a string";
    TERMS_ARE_NO_OBJECTS else "a term may be an object that converts to a string";
    SIDES_ARE_ONE_VALUE else "equal stamps may hold different values";
}

/// Larger inputs never give a smaller result. Only the values that an operation allows of an input count.
pub fn transfer(op: Op, inputs: &[&Stamp]) -> Stamp {
    let number = |index: usize| inputs[index].only(Kinds::NUMBER);
    match op {
        Op::Phi => inputs.iter().fold(Stamp::EMPTY, |all, input| all.union(input)),
        Op::New(site) | Op::NewArray(site) | Op::NewSized(site) | Op::Service(_, Some(site)) => Stamp::of_site(site),
        _ if !op.has_value() || op.is_pure() && inputs.iter().any(|input| input.is_empty()) => Stamp::EMPTY,
        Op::Narrow => inputs[0].clone(),
        Op::Check(fault) => inputs[0].only(fault.accepts()),

        Op::Arithmetic(_) | Op::Negate | Op::Math(_) | Op::Compare(_)
            if inputs.iter().any(|input| !input.may_be(Kinds::NUMBER)) =>
        {
            Stamp::EMPTY
        }
        Op::Arithmetic(op) => numeric::arithmetic(op, &number(0), &number(1)),
        Op::Negate => numeric::negate(&number(0)),
        Op::Math(function) => numeric::math(function, &(0..inputs.len()).map(number).collect::<SmallVec<[_; 2]>>()),
        Op::Compare(comparison) => numeric::compare(comparison, &number(0), &number(1)),
        Op::Not => Stamp::of_boolean(inputs[0].may_be(Kinds::TRUE), inputs[0].may_be(Kinds::FALSE)),
        Op::Logic(logic) => {
            let any = |kinds| inputs.iter().any(|input| input.may_be(kinds));
            let all = |kinds| inputs.iter().all(|input| input.may_be(kinds));
            match logic {
                Logic::And => Stamp::of_boolean(any(Kinds::FALSE), all(Kinds::TRUE)),
                Logic::Or => Stamp::of_boolean(all(Kinds::FALSE), any(Kinds::TRUE)),
            }
        }
        Op::Truthy => Stamp::of_boolean(!inputs[0].falsy().is_empty(), !inputs[0].truthy().is_empty()),
        Op::Is(kinds) => Stamp::of_boolean(!inputs[0].is(kinds), inputs[0].may_be(kinds)),
        Op::HasShape(_) => Stamp::of_boolean(true, inputs[0].may_be(Kinds::OBJECT)),
        Op::StrictEqual => strict_equal(inputs[0], inputs[1]),
        Op::SameValue => {
            Stamp::of_boolean(!same_constant(inputs[0], inputs[1]), !inputs[0].intersection(inputs[1]).is_empty())
        }
        Op::ToNumber | Op::CoerceNumber => inputs[0].to_number(),
        Op::Typeof | Op::ToString | Op::Concat | Op::CoerceString => Stamp::of(Kinds::STRING),
        Op::CoerceKey if inputs[0].may_be(Kinds::OBJECT) => inputs[0].only(Kinds::PRIMITIVE).with(Kinds::STRING),
        Op::CoerceKey => inputs[0].clone(),
        Op::GenericAdd => generic_add(inputs[0], inputs[1]),
        Op::StringLength | Op::ArrayLength | Op::TypedLength => Stamp::integers(0.0, MAX_LENGTH),
        Op::CharCodeAt => Stamp::integers(0.0, u16::MAX.into()),
        Op::CharAt => Stamp::of(Kinds::STRING | Kinds::UNDEFINED),
        Op::LoadTyped(kind, Bounds::Proven) => Stamp::of_typed_element(kind),
        Op::LoadTyped(kind, Bounds::Checked) => Stamp::of_typed_element(kind).with(Kinds::UNDEFINED),
        Op::Delete => Stamp::of(Kinds::TRUE),
        Op::CompareStrings(_)
        | Op::GenericCompare(_)
        | Op::HasKeyed
        | Op::HasPrivate(_)
        | Op::InstanceOf
        | Op::HasElement(_)
        | Op::IsFrozen => Stamp::of(Kinds::BOOLEAN),
        Op::Instantiate => Stamp::of(Kinds::PLAIN),
        Op::Service(service, None) => service_result(service),
        Op::Constant(_) | Op::LoadGlobal(_) | Op::LoadField(_, Presence::Sure) => Stamp::of(Kinds::all()),
        _ => Stamp::of(Kinds::VALUE),
    }
}

/// Whether the operation is pure and takes all of these inputs, so that it may run wherever they are available.
pub fn is_total(op: Op, inputs: &[Stamp]) -> bool {
    let all = |kinds| inputs.iter().all(|input| input.is(kinds) && !input.is_empty());
    match op {
        Op::Arithmetic(_) | Op::Negate | Op::Math(_) | Op::Compare(_) => all(Kinds::NUMBER),
        Op::Not | Op::Logic(_) => all(Kinds::BOOLEAN),
        Op::CompareStrings(_) | Op::StringLength => all(Kinds::STRING),
        Op::CharAt => inputs[0].kinds() == Kinds::STRING && inputs[1].is(Kinds::NUMBER),
        Op::ToNumber | Op::ToString => all(Kinds::PRIMITIVE),
        Op::TypedLength => all(Kinds::TYPED),
        Op::Truthy | Op::HasShape(_) | Op::StrictEqual | Op::SameValue | Op::Typeof => all(Kinds::VALUE),
        Op::Is(_) => all(Kinds::all()),
        _ => false,
    }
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

fn strict_equal(a: &Stamp, b: &Stamp) -> Stamp {
    let numbers = numeric::compare(Comparison::Equal, &a.only(Kinds::NUMBER), &b.only(Kinds::NUMBER));
    if a.is(Kinds::NUMBER) && b.is(Kinds::NUMBER) {
        return numbers;
    }
    let may_hold = numbers.may_be(Kinds::TRUE) || !a.without(Kinds::NUMBER).intersection(b).is_empty();
    Stamp::of_boolean(!same_constant(a, b), may_hold)
}

fn generic_add(a: &Stamp, b: &Stamp) -> Stamp {
    let (left, right) = (a.without(Kinds::STRING).to_number(), b.without(Kinds::STRING).to_number());
    let sum = transfer(Op::Arithmetic(Arithmetic::Add), &[&left, &right]);
    let kinds = a.kinds() | b.kinds();
    let is_number = requires!(
        TERMS_ARE_NO_STRINGS = !kinds.contains(Kinds::STRING),
        TERMS_ARE_NO_OBJECTS = !kinds.intersects(Kinds::OBJECT)
    );
    if is_number { sum } else { sum.with(Kinds::STRING) }
}

fn service_result(service: Service) -> Stamp {
    let errno = Stamp::integers(0.0, i32::MAX.into());
    match service {
        Service::Hash => Stamp::integers(0.0, f64::from((1 << 30) - 1)),
        Service::IndexOf => Stamp::integers(-1.0, MAX_LENGTH),
        Service::Substring
        | Service::FromCharCode
        | Service::ToUpperCase
        | Service::ToLowerCase
        | Service::ToFixed
        | Service::ToExponential => Stamp::of(Kinds::STRING),
        Service::Keys | Service::Arguments => Stamp::of(Kinds::ARRAY),
        Service::Subarray => Stamp::of(Kinds::TYPED),
        Service::HasOwn | Service::BeginJoin => Stamp::of(Kinds::BOOLEAN),
        Service::ReadFile => errno.with(Kinds::STRING),
        Service::WriteFile => errno,
        Service::Random => Stamp::ranged(Kinds::RANGED, 0.0, 1f64.next_down()),
        Service::Clock => Stamp::ranged(Kinds::RANGED, 0.0, numeric::LARGEST_SAFE),
        Service::Freeze
        | Service::MoveElements
        | Service::EndJoin
        | Service::Print
        | Service::PrintAll
        | Service::Write => Stamp::of(Kinds::UNDEFINED),
        Service::Exit | Service::Unsupported => Stamp::EMPTY,
    }
}
