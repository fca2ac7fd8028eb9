//! The pure operations.

use std::cmp::Ordering;

use playc::internals::ir::{Arithmetic, Comparison, Logic, Op};
use playc_oracle::primitive::{Text, math, number, operator};
use playc_syntax::ast::BinaryOp;

use super::heap::{Datum, Value};
use super::{Machine, Run, Stop};

impl Machine<'_> {
    pub(super) fn pure(&mut self, op: Op, inputs: &[Datum]) -> Run {
        let (a, b) = (&inputs[0], &inputs[inputs.len() - 1]);
        Ok(match op {
            Op::Arithmetic(op) => {
                operator::arithmetic(operator_of(op), a.number()?, b.number()?).expect("it is arithmetic").into()
            }
            Op::Negate => (-a.number()?).into(),
            Op::Math(function) => math::apply(function, a.number()?, b.number()?).into(),
            Op::Compare(comparison) => satisfies(comparison, a.number()?.partial_cmp(&b.number()?)).into(),
            Op::CompareStrings(comparison) => {
                let order = a.text()?.units().cmp(&b.text()?.units());
                satisfies(comparison, Some(order)).into()
            }
            Op::Not => (!a.boolean()?).into(),
            Op::Logic(Logic::And) => (a.boolean()? & b.boolean()?).into(),
            Op::Logic(Logic::Or) => (a.boolean()? | b.boolean()?).into(),
            Op::Truthy => a.value()?.is_truthy().into(),
            Op::Is(kinds) => kinds.contains(self.kind_of(a)).into(),
            Op::HasShape(shape) => {
                a.as_object().is_some_and(|object| self.module.sites[self.heap[object].site].shape == shape).into()
            }
            Op::HasTrait(wanted) => {
                a.as_object().is_some_and(|it| self.module.has_trait(self.shape(it), wanted)).into()
            }
            Op::StrictEqual => a.value()?.strictly_equals(&b.value()?).into(),
            Op::SameValue => a.value()?.is_same(&b.value()?).into(),
            Op::Typeof => Text::from(a.value()?.type_name(|_| self.is_function(a))).into(),
            Op::ToNumber => a.primitive()?.to_number().into(),
            Op::ToString => a.primitive()?.to_text().into(),
            Op::Concat => self.concat(&a.text()?, &b.text()?)?,
            Op::StringLength => (a.text()?.len() as f64).into(),
            Op::CharCodeAt => {
                let unit = unit_at(&a.text()?, b.number()?);
                f64::from(unit.ok_or_else(|| Stop::Breach("the index is outside the string".into()))?).into()
            }
            Op::CharAt => unit_at(&a.text()?, b.number()?).map_or(Value::Undefined, character).into(),
            Op::TypedLength => (self.window(a, None)?.length as f64).into(),
            _ => unreachable!("{op:?} is not pure"),
        })
    }

    pub(super) fn concat(&mut self, head: &Text, tail: &Text) -> Run {
        if head.len() + tail.len() > Text::MAX_LENGTH {
            return Err(Stop::Unsupported("so long a string".into()));
        }
        // The oracle may have extended in place what is copied here, so a copy is charged little.
        self.spend(head.concat_cost(tail) / 8)?;
        Ok(head.concat(tail).into())
    }
}

pub(super) fn character(unit: u16) -> Value {
    Text::from(vec![unit]).into()
}

fn unit_at(text: &Text, index: f64) -> Option<u16> {
    text.units().get(number::to_index(index)? as usize).copied()
}

fn satisfies(comparison: Comparison, order: Option<Ordering>) -> bool {
    order.is_some_and(match comparison {
        Comparison::Less => Ordering::is_lt,
        Comparison::LessEqual => Ordering::is_le,
        Comparison::Equal => Ordering::is_eq,
    })
}

fn operator_of(op: Arithmetic) -> BinaryOp {
    match op {
        Arithmetic::Add => BinaryOp::Add,
        Arithmetic::Sub => BinaryOp::Sub,
        Arithmetic::Mul => BinaryOp::Mul,
        Arithmetic::Div => BinaryOp::Div,
        Arithmetic::Rem => BinaryOp::Rem,
        Arithmetic::Pow => BinaryOp::Pow,
        Arithmetic::And => BinaryOp::BitAnd,
        Arithmetic::Or => BinaryOp::BitOr,
        Arithmetic::Xor => BinaryOp::BitXor,
        Arithmetic::Shl => BinaryOp::Shl,
        Arithmetic::Shr => BinaryOp::Shr,
        Arithmetic::UShr => BinaryOp::UShr,
    }
}
