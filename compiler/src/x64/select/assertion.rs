//! What a checked program asserts as it runs: that values are within their stamps, and that escape verdicts hold.

use playc_runtime::abi::{self, Entry};

use super::Selector;
use super::call::Argument;
use crate::ir::{Kinds, NodeId, Repr, Stamp};
use crate::x64::template::asm;

const MASKS: [(Kinds, i64); 12] = [
    (Kinds::UNDEFINED, abi::IS_UNDEFINED),
    (Kinds::NULL, abi::IS_NULL),
    (Kinds::FALSE, abi::IS_FALSE),
    (Kinds::TRUE, abi::IS_TRUE),
    (Kinds::HOLE, abi::IS_HOLE),
    (Kinds::STRING, abi::IS_STRING),
    (Kinds::SYMBOL, abi::IS_SYMBOL),
    (Kinds::OBJECT, abi::IS_OBJECT),
    (Kinds::INTEGER, abi::IS_INTEGER),
    (Kinds::FRACTION, abi::IS_FRACTION),
    (Kinds::NAN, abi::IS_NAN),
    (Kinds::MINUS_ZERO, abi::IS_NEGATIVE_ZERO),
];

impl Selector<'_> {
    /// The last argument says where the assertion is.
    fn assert(&mut self, entry: Entry, arguments: &[Argument]) {
        let (function, line) = (&self.module.functions[self.function].label, self.code.position.line);
        let place = if line == 0 { format!("in {function}") } else { format!("in {function}, at line {line}") };
        let place = Argument::String(self.symbols.string(place.as_str().into()));
        emit!(self, "{}", self.stub_call(entry, &[arguments, &[place]].concat()));
    }

    pub(super) fn assert_stamp(&mut self) {
        let (node, stamp) = (self.node, self.stamp(self.node));
        if !self.program.options.checked || self.constant(node).is_some() || stamp.may_be(Kinds::UNSET) {
            return;
        }
        // Some stamps say no more than the way in which the value is held.
        let implied = match self.nearest(node, Repr::Boxed).0 {
            Repr::Bool => stamp.kinds().contains(Kinds::BOOLEAN),
            Repr::Object => stamp.may_be(Kinds::OBJECT),
            Repr::String => stamp.may_be(Kinds::STRING),
            _ => stamp.includes(&Stamp::of(Kinds::VALUE)),
        };
        if !implied {
            let mask: i64 = MASKS.iter().filter(|&&(kinds, _)| stamp.may_be(kinds)).map(|(_, bit)| bit).sum();
            let (low, high) = stamp.range().unwrap_or_default();
            let [mask, low, high] = [mask as u64, low.to_bits(), high.to_bits()].map(Argument::Bits);
            self.assert(Entry::CheckKinds, &[node.into(), mask, low, high]);
        }
    }

    pub(super) fn may_be_in_frame(&self, value: NodeId) -> bool {
        self.program.options.checked && self.program.has_frame_objects && self.may_be_young(value)
    }

    /// Without an object, the value goes to a global.
    pub(super) fn assert_storable(&mut self, object: Option<NodeId>, value: NodeId) {
        if self.may_be_in_frame(value) {
            let holder = object.map_or(Argument::Bits(0), |object| Argument::Register(self.get(object, Repr::Object)));
            self.assert(Entry::CheckStore, &[holder, value.into()]);
        }
    }

    pub(super) fn assert_outlives(&mut self, value: NodeId) {
        if self.may_be_in_frame(value) {
            self.assert(Entry::CheckOutlives, &[value.into(), Argument::Buffer(0)]);
        }
    }

    pub(super) fn assert_unshared(&mut self, object: NodeId) {
        self.assert(Entry::CheckUnshared, &[object.into()]);
    }
}
