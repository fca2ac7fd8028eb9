//! Operators and conversions: generic, unless the operands' stamps already settle their meaning.

use playc_syntax::ast::{BinaryOp, UnaryOp};

use super::BodyBuilder;
use crate::ir::{Arithmetic, Comparison, Constant, Kinds, NodeId, Op, Proof, TYPE_NAMES};
use crate::tuning::{conditions, requires};

conditions! {
    "build":
    OPERAND_IS_NO_OBJECT else "converting the operand may run code";
    SUM_IS_OF_NO_STRING else "`+` may join strings";
    JOINED_ARE_PRIMITIVE else "`+` converts an object by `valueOf` first";
    EQUALITY_IS_OF_ONE_TYPE else "`==` may convert a side";
}

impl BodyBuilder<'_, '_> {
    pub fn note_conversion(&mut self, value: NodeId) {
        if self.may_be(value, Kinds::OBJECT) {
            self.builder.reach_conversions();
        }
    }

    fn convert(&mut self, value: NodeId, wanted: Kinds, of_primitive: Op, generic: Op) -> NodeId {
        let value = self.without_big(value, if wanted == Kinds::NUMBER { "number" } else { "string" });
        self.note_conversion(value);
        match !requires!(OPERAND_IS_NO_OBJECT = !self.may_be(value, Kinds::OBJECT | (Kinds::SYMBOL - wanted))) {
            true => self.emit(generic, &[value]),
            false if self.is(value, wanted) => value,
            false => self.emit(of_primitive, &[value]),
        }
    }

    pub fn numeric(&mut self, value: NodeId) -> NodeId {
        self.convert(value, Kinds::NUMBER, Op::ToNumber, Op::CoerceNumber)
    }

    pub fn textual(&mut self, value: NodeId) -> NodeId {
        self.convert(value, Kinds::STRING, Op::ToString, Op::CoerceString)
    }

    pub fn primitive_key(&mut self, value: NodeId) -> NodeId {
        self.convert(value, Kinds::PRIMITIVE | Kinds::SYMBOL, Op::ToString, Op::CoerceKey)
    }

    pub fn truthy(&mut self, value: NodeId) -> NodeId {
        if self.is(value, Kinds::BOOLEAN) {
            return value;
        }
        self.if_big(value, |body| body.ask_helper("$isNonZero", &[value]), |body| body.emit(Op::Truthy, &[value]))
    }

    pub fn has_kind(&mut self, value: NodeId, kinds: Kinds) -> NodeId {
        let test = |body: &mut Self| body.emit(Op::Is(kinds), &[value]);
        if !kinds.contains(Kinds::PLAIN) {
            return test(self);
        }
        self.if_big(value, |body| body.constant(Constant::Boolean(false)), test)
    }

    pub fn type_name(&mut self, value: NodeId) -> NodeId {
        let of_big = |body: &mut Self| body.constant(Constant::String("bigint".into()));
        let name = self.if_big(value, of_big, |body| body.emit(Op::Typeof, &[value]));
        if self.block.is_some() {
            self.type_names.insert(name, value);
        }
        name
    }

    pub fn plain_unary(&mut self, op: UnaryOp, value: NodeId) -> NodeId {
        match op {
            UnaryOp::Plus => self.numeric(value),
            UnaryOp::Negate => {
                let number = self.numeric(value);
                self.emit(Op::Negate, &[number])
            }
            UnaryOp::BitNot => {
                let ones = self.graph.number(-1.0);
                self.arithmetic(Arithmetic::Xor, value, ones)
            }
            UnaryOp::Not => {
                let truth = self.truthy(value);
                self.emit(Op::Not, &[truth])
            }
            UnaryOp::Typeof => self.type_name(value),
            UnaryOp::Void => self.undefined(),
        }
    }

    pub fn plain_binary(&mut self, op: BinaryOp, left: NodeId, right: NodeId) -> NodeId {
        let arithmetic = match op {
            BinaryOp::Add => return self.add(left, right),
            BinaryOp::Sub => Arithmetic::Sub,
            BinaryOp::Mul => Arithmetic::Mul,
            BinaryOp::Div => Arithmetic::Div,
            BinaryOp::Rem => Arithmetic::Rem,
            BinaryOp::Pow => Arithmetic::Pow,
            BinaryOp::BitAnd => Arithmetic::And,
            BinaryOp::BitOr => Arithmetic::Or,
            BinaryOp::BitXor => Arithmetic::Xor,
            BinaryOp::Shl => Arithmetic::Shl,
            BinaryOp::Shr => Arithmetic::Shr,
            BinaryOp::UShr => Arithmetic::UShr,
            BinaryOp::Less | BinaryOp::LessEqual | BinaryOp::Greater | BinaryOp::GreaterEqual => {
                return self.order(op, left, right);
            }
            BinaryOp::LooseEqual => return self.loose_equal(left, right),
            BinaryOp::StrictEqual => return self.strict_equal(left, right),
            BinaryOp::LooseNotEqual | BinaryOp::StrictNotEqual => {
                let is_loose = op == BinaryOp::LooseNotEqual;
                let equal = if is_loose { self.loose_equal(left, right) } else { self.strict_equal(left, right) };
                return self.emit(Op::Not, &[equal]);
            }
            BinaryOp::In => {
                let object = self.zero_if_big(right);
                return self.has(object, left);
            }
            BinaryOp::InstanceOf => return self.instance_of(left, right),
        };
        self.arithmetic(arithmetic, left, right)
    }

    /// The library asks only what made a value.
    fn instance_of(&mut self, value: NodeId, class: NodeId) -> NodeId {
        let value = self.zero_if_big(value);
        let by_origin = |body: &mut Self| body.emit(Op::InstanceOf, &[value, class]);
        if !self.facts.of(self.side).openness.reflects {
            return by_origin(self);
        }
        let is_plain = self.emit(Op::Proved(Proof::PlainInstanceOf, None.into()), &[value, class]);
        self.choose(is_plain, by_origin, |body| body.call_helper("$instanceOf", &[value, class]))
    }

    pub fn arithmetic(&mut self, op: Arithmetic, left: NodeId, right: NodeId) -> NodeId {
        let operands = [self.numeric(left), self.numeric(right)];
        self.emit(Op::Arithmetic(op), &operands)
    }

    fn both(&self, left: NodeId, right: NodeId, kinds: Kinds) -> bool {
        self.is(left, kinds) && self.is(right, kinds)
    }

    fn generic(&mut self, op: Op, left: NodeId, right: NodeId) -> NodeId {
        self.note_conversion(left);
        self.note_conversion(right);
        self.emit(op, &[left, right])
    }

    fn add(&mut self, left: NodeId, right: NodeId) -> NodeId {
        let are_primitive = self.both(left, right, Kinds::PRIMITIVE);
        let has_string = self.is(left, Kinds::STRING) || self.is(right, Kinds::STRING);
        if are_primitive && requires!(SUM_IS_OF_NO_STRING = self.both(left, right, !Kinds::STRING)) {
            self.arithmetic(Arithmetic::Add, left, right)
        } else if has_string && requires!(JOINED_ARE_PRIMITIVE = are_primitive) {
            let operands = [self.textual(left), self.textual(right)];
            self.emit(Op::Concat, &operands)
        } else {
            self.generic(Op::GenericAdd, left, right)
        }
    }

    fn order(&mut self, op: BinaryOp, left: NodeId, right: NodeId) -> NodeId {
        let is_strict = matches!(op, BinaryOp::Less | BinaryOp::Greater);
        let comparison = if is_strict { Comparison::Less } else { Comparison::LessEqual };
        let ascending = if matches!(op, BinaryOp::Less | BinaryOp::LessEqual) { [left, right] } else { [right, left] };
        if self.both(left, right, Kinds::NUMBER) {
            self.emit(Op::Compare(comparison), &ascending)
        } else if self.both(left, right, Kinds::STRING) {
            self.emit(Op::CompareStrings(comparison), &ascending)
        } else {
            self.generic(Op::GenericCompare(op), left, right)
        }
    }

    fn loose_equal(&mut self, left: NodeId, right: NodeId) -> NodeId {
        let types = [Kinds::NUMBER, Kinds::STRING, Kinds::BOOLEAN];
        if requires!(EQUALITY_IS_OF_ONE_TYPE = types.into_iter().any(|kinds| self.both(left, right, kinds))) {
            return self.strict_equal(left, right);
        }
        match [(left, right), (right, left)].into_iter().find(|&(_, other)| self.is(other, Kinds::NULLISH)) {
            Some((value, _)) => self.has_kind(value, Kinds::NULLISH),
            None => self.generic(Op::GenericCompare(BinaryOp::LooseEqual), left, right),
        }
    }

    pub fn strict_equal(&mut self, left: NodeId, right: NodeId) -> NodeId {
        if let Some(value) = self.as_test_for_big(left, right).or_else(|| self.as_test_for_big(right, left)) {
            return self.is_big(value);
        }
        match self.as_kind_test(left, right).or_else(|| self.as_kind_test(right, left)) {
            Some((value, kinds)) => self.has_kind(value, kinds),
            None if self.both(left, right, Kinds::NUMBER) => self.emit(Op::Compare(Comparison::Equal), &[left, right]),
            None => self.same(Op::StrictEqual, left, right),
        }
    }

    /// `op` compares objects by identity.
    pub fn same(&mut self, op: Op, left: NodeId, right: NodeId) -> NodeId {
        let plain = |body: &mut Self| body.emit(op, &[left, right]);
        if !self.may_be_big(right) {
            return plain(self);
        }
        self.if_big(left, |body| body.ask_helper("$isSameBig", &[left, right]), plain)
    }

    fn as_test_for_big(&self, value: NodeId, other: NodeId) -> Option<NodeId> {
        let is_its_name = matches!(self.graph.as_constant(other)?, Constant::String(name) if name.is("bigint"));
        self.type_names.get(&value).copied().filter(|_| is_its_name && self.facts.openness().has_bigints)
    }

    /// `x === null`, `typeof x === "number"` and the like.
    fn as_kind_test(&self, value: NodeId, other: NodeId) -> Option<(NodeId, Kinds)> {
        match self.graph.as_constant(other)? {
            Constant::Undefined => Some((value, Kinds::UNDEFINED)),
            Constant::Null => Some((value, Kinds::NULL)),
            Constant::String(name) => {
                let (_, kinds) = TYPE_NAMES.into_iter().find(|(each, _)| name.is(each))?;
                Some((*self.type_names.get(&value)?, kinds))
            }
            _ => None,
        }
    }
}
