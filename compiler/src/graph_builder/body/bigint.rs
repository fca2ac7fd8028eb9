//! Big integers. One is an instance of the library's `Big`, so no pass knows about them. In a program that has any, each
//! operator that could tell one from an object tests for that class first, and inference removes most of the tests.

use playc_syntax::ast::{BinaryOp, UnaryOp};
use playc_syntax::{BigIntrinsic, JsString};

use super::BodyBuilder;
use crate::graph_builder::analysis::{Definition, Side};
use crate::ir::{Constant, Kinds, NodeId, Op};

/// A double holds any integer with no more decimal digits.
const SAFE_DIGITS: usize = 15;

impl BodyBuilder<'_, '_> {
    pub fn may_be_big(&self, value: NodeId) -> bool {
        self.facts.openness().has_bigints && self.may_be(value, Kinds::PLAIN)
    }

    /// Whether it may be one, or convert to one.
    pub fn may_give_big(&self, value: NodeId) -> bool {
        self.facts.openness().has_bigints && self.may_be(value, Kinds::OBJECT)
    }

    pub fn is_big(&mut self, value: NodeId) -> NodeId {
        let &Definition::Class(class) = self.facts.catalog.analysis.export("$Big") else {
            unreachable!("it is a class")
        };
        let site = self.builder.instance_site(class);
        self.emit(Op::HasShape(self.builder.module.sites[site].shape), &[value])
    }

    pub fn if_big(
        &mut self,
        value: NodeId,
        big: impl FnOnce(&mut Self) -> NodeId,
        other: impl FnOnce(&mut Self) -> NodeId,
    ) -> NodeId {
        if !self.may_be_big(value) {
            return other(self);
        }
        let is_big = self.is_big(value);
        self.choose(is_big, big, other)
    }

    /// For an operator that treats all primitives alike.
    pub fn zero_if_big(&mut self, value: NodeId) -> NodeId {
        if self.side == Side::Library { value } else { self.if_big(value, |body| body.graph.number(0.0), |_| value) }
    }

    pub fn ask_helper(&mut self, name: &str, arguments: &[NodeId]) -> NodeId {
        let answer = self.call_helper(name, arguments);
        self.emit(Op::Truthy, &[answer])
    }

    pub fn big_literal(&mut self, digits: &JsString) -> NodeId {
        if digits.len() <= SAFE_DIGITS {
            let number = self.graph.number(digits.to_string().parse().expect("they are decimal digits"));
            return self.big_intrinsic(BigIntrinsic::Of, &[number]);
        }
        self.once("bigint", std::ptr::from_ref(digits).addr(), |body| {
            let operands = [Constant::String(digits.clone()), Constant::Number(10.0), Constant::Boolean(false)];
            let operands = operands.map(|it| body.constant(it));
            body.big_intrinsic(BigIntrinsic::Parse, &operands)
        })
    }

    pub fn big_intrinsic(&mut self, intrinsic: BigIntrinsic, operands: &[NodeId]) -> NodeId {
        let helper = match intrinsic {
            BigIntrinsic::Of => "$bigOfNumber",
            BigIntrinsic::ToNumber => "$numberOfBig",
            BigIntrinsic::Parse => "$bigOfDigits",
            BigIntrinsic::Text => "$bigTextOf",
            BigIntrinsic::Wrap => "$wrappedBig",
        };
        self.call_helper(helper, operands)
    }

    /// What a conversion goes on with.
    pub fn without_big(&mut self, value: NodeId, hint: &str) -> NodeId {
        let convert = |body: &mut Self| {
            let hint = body.constant(Constant::String(hint.into()));
            body.call_helper("$plainPrimitive", &[value, hint])
        };
        self.if_any_object(&[value], convert, |_| value)
    }

    /// The store into a typed array converts by itself, and would take a big integer from `valueOf` for an object.
    pub fn storable(&mut self, object: NodeId, key: NodeId, value: NodeId) -> NodeId {
        if !self.may_give_big(value) {
            return value;
        }
        let [is_typed, is_index] = [(object, Kinds::TYPED), (key, Kinds::NUMBER)].map(|it| self.has_kind(it.0, it.1));
        let converts = self.choose(is_typed, |_| is_index, |_| is_typed);
        self.choose(converts, |body| body.without_big(value, "number"), |_| value)
    }

    pub fn if_any_object(
        &mut self,
        operands: &[NodeId],
        with_object: impl FnOnce(&mut Self) -> NodeId,
        without: impl FnOnce(&mut Self) -> NodeId,
    ) -> NodeId {
        let suspects: Vec<_> = operands.iter().copied().filter(|&operand| self.may_give_big(operand)).collect();
        if suspects.is_empty() {
            return without(self);
        }
        let (end, found) = (self.label(), self.label());
        for suspect in suspects {
            let is_object = self.emit(Op::Is(Kinds::OBJECT), &[suspect]);
            self.jump_if(is_object, true, found);
        }
        let result = without(self);
        self.jump_with(end, result);
        self.bind(found);
        let result = if self.block.is_some() { with_object(self) } else { result };
        self.bind_with(end, result)
    }

    /// The library computes with numbers alone.
    pub fn unary(&mut self, op: UnaryOp, value: NodeId) -> NodeId {
        let plain = |body: &mut Self| body.plain_unary(op, value);
        let helper = match op {
            UnaryOp::Negate if self.side == Side::Program => "$negate",
            UnaryOp::BitNot if self.side == Side::Program => "$complement",
            _ => return plain(self),
        };
        self.if_any_object(&[value], |body| body.call_helper(helper, &[value]), plain)
    }

    pub fn binary(&mut self, op: BinaryOp, left: NodeId, right: NodeId) -> NodeId {
        let (operands, plain) = ([left, right], |body: &mut Self| body.plain_binary(op, left, right));
        let is_test_for_null = matches!(op, BinaryOp::LooseEqual | BinaryOp::LooseNotEqual)
            && operands.iter().any(|&operand| self.is(operand, Kinds::NULLISH));
        let Some(helper) = helper_of(op).filter(|_| self.side == Side::Program && !is_test_for_null) else {
            return plain(self);
        };
        let by_helper = |body: &mut Self| {
            let result = body.call_helper(helper, &operands);
            match op {
                BinaryOp::LooseEqual => body.emit(Op::Truthy, &[result]),
                BinaryOp::LooseNotEqual => body.plain_unary(UnaryOp::Not, result),
                _ if helper == ORDER => {
                    let zero = body.graph.number(0.0);
                    body.plain_binary(op, result, zero)
                }
                _ => result,
            }
        };
        self.if_any_object(&operands, by_helper, plain)
    }
}

const ORDER: &str = "$order";

fn helper_of(op: BinaryOp) -> Option<&'static str> {
    use BinaryOp::*;
    Some(match op {
        Add => "$add",
        Sub => "$subtract",
        Mul => "$multiply",
        Div => "$divide",
        Rem => "$remainder",
        Pow => "$power",
        BitAnd => "$and",
        BitOr => "$or",
        BitXor => "$xor",
        Shl => "$shiftLeft",
        Shr => "$shiftRight",
        UShr => "$shiftUnsigned",
        Less | LessEqual | Greater | GreaterEqual => ORDER,
        LooseEqual | LooseNotEqual => "$looselyEqual",
        StrictEqual | StrictNotEqual | In | InstanceOf => return None,
    })
}
