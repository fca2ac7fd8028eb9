//! Values that are known when the program is compiled.

use std::hash::{Hash, Hasher};

use cranelift_entity::entity_impl;
use playc_syntax::{JsString, WellKnown};

use super::SiteId;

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
    Symbol(WellKnown),
    /// A static object.
    Object(SiteId),
    /// Marks an absent slot or element, or a variable before its initialization.
    Hole,
    /// Fills a place that nothing will read, such as a settled slot before its first store. It fits every representation,
    /// as zero bits. A phi that may carry it says so in its stamp, and a `Narrow` says where the value is surely set. So
    /// code that moves above that `Narrow` sees an input that it does not take.
    Unset,
}

impl Constant {
    fn identity(&self) -> (std::mem::Discriminant<Self>, u64, Option<&JsString>) {
        let (bits, text) = match self {
            Constant::Boolean(value) => (u64::from(*value), None),
            Constant::Number(value) if !value.is_nan() => (value.to_bits(), None),
            Constant::Object(site) => (site.index() as u64, None),
            Constant::Symbol(symbol) => (*symbol as u64, None),
            Constant::String(text) => (0, Some(text)),
            Constant::Number(_) => (u64::MAX, None),
            Constant::Undefined | Constant::Null | Constant::Hole | Constant::Unset => (0, None),
        };
        (std::mem::discriminant(self), bits, text)
    }
}

impl PartialEq for Constant {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(ours), Self::Number(theirs)) => {
                ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan()
            }
            _ => std::mem::discriminant(self) == std::mem::discriminant(other) && self.identity() == other.identity(),
        }
    }
}

impl Eq for Constant {}

impl Hash for Constant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // The bits of a small whole number end in zeros, which a multiplying hasher spreads badly.
        let (kind, bits, text) = self.identity();
        (kind, bits ^ bits >> 32, text).hash(state);
    }
}
