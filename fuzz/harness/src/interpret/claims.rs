//! The checks of what the analyses claim: stamps, representations, effects, frames and locks.

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use playc::internals::ir::{Effects, FunctionId, Holder, Kinds, LARGEST_INT, Memory, Repr, Stamp};

use super::heap::{Datum, Object, Value};
use super::{Machine, Run, require};

/// One use of a buffer in a frame: from the run of its node until the next, or until the function ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lease(u32);
entity_impl!(Lease);

/// The depth of each lease's frame; `None` once it has ended.
pub(super) type Leases = PrimaryMap<Lease, Option<u32>>;

/// The effects that a call in progress has promised. They say nothing of the objects that it makes itself.
pub(super) struct Claim {
    pub function: FunctionId,
    pub effects: Effects,
    pub first_own_object: Object,
}

/// Which threads have locked an object, or would have.
#[derive(Default)]
pub(super) struct Lockers {
    first: Option<u32>,
    several: bool,
    elided: bool,
}

pub(super) fn reads(reads: Memory) -> Effects {
    Effects { reads, ..Effects::NONE }
}

pub(super) fn writes(writes: Memory) -> Effects {
    Effects { writes, ..Effects::NONE }
}

impl Machine<'_> {
    pub(super) fn kind_of(&self, datum: &Datum) -> Kinds {
        match datum {
            Datum::Unset => Kinds::UNSET,
            Datum::Tuple(_) => Kinds::TUPLE,
            Datum::Hole => Kinds::HOLE,
            Datum::FrameString(..) | Datum::Value(Value::String(_)) => Kinds::STRING,
            Datum::Value(Value::Symbol(_)) => Kinds::SYMBOL,
            Datum::Value(Value::BigInt(_)) => unreachable!("in a graph it is an object"),
            Datum::Value(Value::Undefined) => Kinds::UNDEFINED,
            Datum::Value(Value::Null) => Kinds::NULL,
            Datum::Value(Value::Boolean(false)) => Kinds::FALSE,
            Datum::Value(Value::Boolean(true)) => Kinds::TRUE,
            Datum::Value(Value::Number(number)) if number.is_nan() => Kinds::NAN,
            Datum::Value(Value::Number(number)) if *number == 0.0 && number.is_sign_negative() => Kinds::MINUS_ZERO,
            Datum::Value(Value::Number(number)) if number.trunc() == *number => Kinds::INTEGER,
            Datum::Value(Value::Number(_)) => Kinds::FRACTION,
            Datum::Value(Value::Object(object)) => self.shape(*object).kind.kinds(),
        }
    }

    pub(super) fn describe(&self, datum: &Datum) -> String {
        match (datum.value(), self.kind_of(datum)) {
            (Ok(Value::Object(object)), _) => {
                let site = self.heap[object].site;
                format!("<{}> of {site:?}", self.module.sites[site].name.escape_debug())
            }
            (Ok(Value::String(text)), _) => format!("{text:?}"),
            (Ok(value), kind) if kind != Kinds::MINUS_ZERO => value.to_text().to_string(),
            (_, kind) => kind.to_string(),
        }
    }

    /// `owner` names what holds the value, for the message.
    pub(super) fn check_value(&self, datum: &Datum, stamp: &Stamp, repr: Repr, owner: &str) -> Run<()> {
        let kind = self.kind_of(datum);
        let number = if let Datum::Value(Value::Number(number)) = datum { *number } else { 0.0 };
        let within = match datum.as_object() {
            Some(object) => stamp.sites().is_none_or(|sites| sites.binary_search(&self.heap[object].site).is_ok()),
            None if kind.intersects(Kinds::RANGED) => stamp.range().is_some_and(|(a, b)| a <= number && number <= b),
            None if let (Kinds::STRING, Some(strings)) = (kind, stamp.strings()) => {
                datum.text().is_ok_and(|text| strings.iter().any(|each| **each == *text.units()))
            }
            None => true,
        };
        require!(within && stamp.kinds().contains(kind), "{} is outside {owner}'s stamp {stamp}", self.describe(datum));
        let representable = match repr {
            Repr::Boxed | Repr::Unused => return Ok(()),
            Repr::Double => Kinds::NUMBER | Kinds::UNDEFINED,
            Repr::Int if number.abs() <= LARGEST_INT => Kinds::INTEGER | Kinds::UNDEFINED,
            Repr::Int => Kinds::empty(),
            Repr::Bool => Kinds::BOOLEAN,
            Repr::Object => Kinds::OBJECT,
            Repr::String => Kinds::STRING,
        };
        require!(
            (representable | Kinds::UNSET).contains(kind),
            "{} does not fit {owner}'s {repr:?}",
            self.describe(datum)
        );
        Ok(())
    }

    /// What arrives when a value is put in a holder.
    pub(super) fn hold(&self, datum: Datum, holder: &Holder, owner: &str) -> Run {
        if holder.repr == Repr::Unused || matches!(datum, Datum::Unset) {
            return Ok(Datum::Unset);
        }
        self.check_value(&datum, &holder.stamp, holder.repr, owner).map(|()| datum)
    }

    /// Notes an access to an object, or else to a global or to the world outside.
    pub(super) fn check_effects(&self, object: Option<Object>, effects: Effects) -> Run<()> {
        let object = object.unwrap_or(Object::new(0));
        for claim in self.claims.iter().rev().take_while(|claim| object < claim.first_own_object) {
            let label = &self.module.functions[claim.function].label;
            require!(claim.effects | effects == claim.effects, "this is not among the effects of `{label}`");
        }
        Ok(())
    }

    /// For a look at the heap that is only a check, and so no effect of the program.
    pub(super) fn without_claims<T>(&mut self, look: impl FnOnce(&Self) -> T) -> T {
        let claims = std::mem::take(&mut self.claims);
        let seen = look(self);
        self.claims = claims;
        seen
    }

    fn lease_of(&self, datum: &Datum) -> Option<Lease> {
        match datum {
            Datum::FrameString(_, lease) => Some(*lease),
            _ => self.heap[datum.as_object()?].lease,
        }
    }

    pub(super) fn check_alive(&self, datum: &Datum) -> Run<()> {
        let is_alive = self.lease_of(datum).is_none_or(|lease| self.leases[lease].is_some());
        require!(is_alive, "{} is used after its frame or its turn has ended", self.describe(datum));
        Ok(())
    }

    /// Before a store to an object, or else to a global.
    pub(super) fn check_outlives(&self, datum: &Datum, holder: Option<Object>) -> Run<()> {
        let depth = |lease: Option<Lease>| lease.and_then(|lease| self.leases[lease]);
        let outlives = depth(self.lease_of(datum)) <= depth(holder.and_then(|holder| self.heap[holder].lease));
        require!(outlives, "{} lives in a frame, and is stored in what outlives that", self.describe(datum));
        Ok(())
    }

    /// Notes that this thread locks an object, or would if the lock had not been elided.
    pub(super) fn check_locker(&mut self, object: Object, elided: bool) -> Run<()> {
        let lockers = &mut self.heap[object].lockers;
        lockers.several |= *lockers.first.get_or_insert(self.thread) != self.thread;
        lockers.elided |= elided;
        let is_wrong = lockers.several && lockers.elided;
        require!(!is_wrong, "two threads lock {}, whose lock was elided", self.describe(&object.into()));
        Ok(())
    }
}
