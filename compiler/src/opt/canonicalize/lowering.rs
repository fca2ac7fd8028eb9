//! Rewrites that rest on the kinds of a node's inputs: generic operators become typed ones, and tests get simpler.

use playc_syntax::JsString;
use playc_syntax::ast::BinaryOp;

use super::expression::Expression;
use crate::ir::{Arithmetic, Comparison, Constant, Graph, Kinds, Module, NodeId, Op, SiteId, Stamp, TYPE_NAMES};

pub(super) const RULES: [&str; 9] = [
    "lower-coercion",
    "lower-addition",
    "lower-comparison",
    "lower-equality",
    "lower-truthiness",
    "typeof-test",
    "known-class",
    "known-length",
    "join-strings",
];

pub(super) fn lower(module: &Module, graph: &Graph, node: NodeId) -> Option<(&'static str, Expression)> {
    let operand = |index| Operand { graph, node: graph.input(node, index) };
    let (rule, result) = match graph[node].op {
        Op::CoerceNumber => ("lower-coercion", operand(0).number()),
        Op::CoerceString => ("lower-coercion", operand(0).string()),
        Op::CoerceKey => ("lower-coercion", operand(0).value_if(Kinds::PRIMITIVE)),
        Op::ToNumber => ("lower-coercion", operand(0).value_if(Kinds::NUMBER)),
        Op::ToString => ("lower-coercion", operand(0).value_if(Kinds::STRING)),
        Op::GenericAdd => ("lower-addition", addition(operand(0), operand(1))),
        Op::GenericCompare(BinaryOp::LooseEqual) => ("lower-equality", loose_equality(operand(0), operand(1))),
        Op::GenericCompare(op) => ("lower-comparison", ordering(op, operand(0), operand(1))),
        Op::StrictEqual => ("lower-equality", strict_equality(operand(0), operand(1))),
        Op::SameValue => ("lower-equality", same_value(operand(0), operand(1))),
        Op::Truthy => ("lower-truthiness", truthiness(operand(0))),
        Op::Is(kinds) => ("lower-truthiness", boolean_test(operand(0), kinds)),
        Op::CompareStrings(Comparison::Equal) => ("typeof-test", type_test(operand(0), operand(1))),
        Op::Typeof => ("typeof-test", type_name(operand(0))),
        Op::HasShape(shape) => ("known-class", operand(0).test_sites(|site| Some(module.sites[site].shape == shape))),
        Op::InstanceOf => ("known-class", instance_test(module, operand(0), operand(1))),
        Op::TypedLength => ("known-length", operand(0).allocated_length()),
        Op::Concat => ("join-strings", concatenation(operand(0), operand(1))),
        _ => return None,
    };
    Some((rule, result?))
}

#[derive(Clone, Copy)]
struct Operand<'a> {
    graph: &'a Graph,
    node: NodeId,
}

impl<'a> Operand<'a> {
    fn stamp(self) -> &'a Stamp {
        &self.graph[self.node].stamp
    }

    fn is(self, kinds: Kinds) -> bool {
        self.stamp().is(kinds)
    }

    fn may_be(self, kinds: Kinds) -> bool {
        self.stamp().may_be(kinds)
    }

    fn value(self) -> Expression {
        Expression::of(self.graph, self.node)
    }

    fn value_if(self, kinds: Kinds) -> Option<Expression> {
        self.is(kinds).then(|| self.value())
    }

    fn converted(self, op: Op, kinds: Kinds) -> Option<Expression> {
        self.value_if(kinds).or_else(|| Some(Expression::apply(op, [self.value_if(Kinds::PRIMITIVE)?])))
    }

    fn number(self) -> Option<Expression> {
        self.converted(Op::ToNumber, Kinds::NUMBER)
    }

    fn string(self) -> Option<Expression> {
        self.converted(Op::ToString, Kinds::STRING)
    }

    fn test(self, kinds: Kinds) -> Expression {
        Expression::apply(Op::Is(kinds), [self.value()])
    }

    fn text(self) -> Option<&'a JsString> {
        if let Some(Constant::String(text)) = self.graph.as_constant(self.node) { Some(text) } else { None }
    }

    /// An input of the node that made it, if that node has such an operation.
    fn part(self, made_by: impl Fn(Op) -> bool, index: usize) -> Option<Self> {
        let origin = self.graph.origin(self.node);
        made_by(self.graph[origin].op).then(|| Self { node: self.graph.input(origin, index), ..self })
    }

    fn allocated_length(self) -> Option<Expression> {
        self.part(|op| matches!(op, Op::NewSized(_)), 0).filter(|length| length.is(Kinds::INTEGER)).map(Self::value)
    }

    /// The outcome of a test that primitives fail, if it is the same for every site.
    fn test_sites(self, test: impl Fn(SiteId) -> Option<bool>) -> Option<Expression> {
        let primitives = (!self.is(Kinds::OBJECT)).then_some(Some(false));
        let mut outcomes = self.stamp().sites()?.iter().map(|&site| test(site)).chain(primitives);
        let first = outcomes.next()??;
        outcomes.all(|outcome| outcome == Some(first)).then(|| Expression::boolean(first))
    }
}

fn addition(a: Operand, b: Operand) -> Option<Expression> {
    if !a.may_be(Kinds::STRING) && !b.may_be(Kinds::STRING) {
        Some(Expression::apply(Op::Arithmetic(Arithmetic::Add), [a.number()?, b.number()?]))
    } else if a.is(Kinds::STRING) || b.is(Kinds::STRING) {
        Some(Expression::apply(Op::Concat, [a.string()?, b.string()?]))
    } else {
        None
    }
}

fn ordering(op: BinaryOp, a: Operand, b: Operand) -> Option<Expression> {
    match op {
        BinaryOp::Less => comparison(Comparison::Less, a, b),
        BinaryOp::LessEqual => comparison(Comparison::LessEqual, a, b),
        BinaryOp::Greater => comparison(Comparison::Less, b, a),
        BinaryOp::GreaterEqual => comparison(Comparison::LessEqual, b, a),
        _ => None,
    }
}

/// Two strings compare as strings, and any other two primitives as numbers.
fn comparison(comparison: Comparison, a: Operand, b: Operand) -> Option<Expression> {
    if !a.may_be(Kinds::STRING) || !b.may_be(Kinds::STRING) {
        Some(Expression::apply(Op::Compare(comparison), [a.number()?, b.number()?]))
    } else {
        Some(Expression::apply(
            Op::CompareStrings(comparison),
            [a.value_if(Kinds::STRING)?, b.value_if(Kinds::STRING)?],
        ))
    }
}

fn loose_equality(a: Operand, b: Operand) -> Option<Expression> {
    let both = a.stamp().kinds() | b.stamp().kinds();
    let types = [Kinds::NUMBER, Kinds::STRING, Kinds::BOOLEAN, Kinds::OBJECT];
    let converts_nothing = types.into_iter().any(|kinds| (kinds | Kinds::NULLISH).contains(both));
    let null_meets_undefined = both.contains(Kinds::NULLISH) && a.may_be(Kinds::NULLISH) && b.may_be(Kinds::NULLISH);
    match () {
        _ if b.is(Kinds::NULLISH) => Some(a.test(Kinds::NULLISH)),
        _ if a.is(Kinds::NULLISH) => Some(b.test(Kinds::NULLISH)),
        _ if converts_nothing && !null_meets_undefined => {
            strict_equality(a, b).or_else(|| Some(Expression::apply(Op::StrictEqual, [a.value(), b.value()])))
        }
        _ if both.intersects(Kinds::NULLISH) => None,
        _ => comparison(Comparison::Equal, a, b),
    }
}

fn strict_equality(a: Operand, b: Operand) -> Option<Expression> {
    let only_value = |operand: Operand| {
        Some(operand.stamp().kinds())
            .filter(|kinds| matches!(*kinds, Kinds::UNDEFINED | Kinds::NULL | Kinds::FALSE | Kinds::TRUE))
    };
    match (only_value(a), only_value(b)) {
        (_, Some(kind)) => Some(a.test(kind)),
        (Some(kind), _) => Some(b.test(kind)),
        _ if [Kinds::NUMBER, Kinds::STRING].into_iter().any(|kinds| a.is(kinds) && b.is(kinds)) => {
            comparison(Comparison::Equal, a, b)
        }
        _ if a.graph.origin(a.node) == b.graph.origin(b.node) && !a.may_be(Kinds::NAN) => {
            Some(Expression::boolean(true))
        }
        _ => None,
    }
}

/// `Object.is` differs from `===` on two NaNs and on zeros of opposite signs.
fn same_value(a: Operand, b: Operand) -> Option<Expression> {
    let opposite_zeros = |a: Operand, b: Operand| a.may_be(Kinds::MINUS_ZERO) && b.stamp().may_be_number(0.0);
    let differs = a.may_be(Kinds::NAN) && b.may_be(Kinds::NAN) || opposite_zeros(a, b) || opposite_zeros(b, a);
    (!differs).then(|| Expression::apply(Op::StrictEqual, [a.value(), b.value()]))
}

fn truthiness(a: Operand) -> Option<Expression> {
    let falsy = Kinds::NULLISH | Kinds::FALSE;
    let zero = Expression::Constant(Constant::Number(0.0));
    match () {
        _ if a.is(Kinds::BOOLEAN) => Some(a.value()),
        _ if a.is(falsy | Kinds::TRUE | Kinds::OBJECT) => Some(a.test(falsy & a.stamp().kinds()).negated()),
        _ if a.is(Kinds::NUMBER - Kinds::NAN) => {
            Some(Expression::apply(Op::Compare(Comparison::Equal), [a.value(), zero]).negated())
        }
        _ => None,
    }
}

fn boolean_test(a: Operand, kinds: Kinds) -> Option<Expression> {
    match kinds & Kinds::BOOLEAN {
        Kinds::TRUE => a.value_if(Kinds::BOOLEAN),
        Kinds::FALSE => a.value_if(Kinds::BOOLEAN).map(Expression::negated),
        _ => None,
    }
}

fn type_test(a: Operand, b: Operand) -> Option<Expression> {
    let (value, name) = (a.part(|op| op == Op::Typeof, 0)?, b.text()?);
    let named = TYPE_NAMES.into_iter().find(|(each, _)| name.is(each));
    Some(named.map_or(Expression::boolean(false), |(_, kinds)| value.test(kinds)))
}

fn type_name(a: Operand) -> Option<Expression> {
    let (name, _) = TYPE_NAMES.into_iter().find(|&(_, kinds)| a.is(kinds))?;
    Some(Expression::Constant(Constant::String(name.into())))
}

fn instance_test(module: &Module, value: Operand, class: Operand) -> Option<Expression> {
    // Anything but a function on the right throws, whatever is on the left.
    class.value_if(Kinds::FUNCTION)?;
    value.test_sites(|site| module.is_instance(site, class.stamp()))
}

fn concatenation(a: Operand, b: Operand) -> Option<Expression> {
    let is_empty = |operand: Operand| operand.text().is_some_and(|text| text.is_empty());
    if is_empty(a) || is_empty(b) {
        return Some(if is_empty(a) { b.value() } else { a.value() });
    }
    let part = |index| a.part(|op| op == Op::Concat, index).filter(|_| a.graph.use_count(a.node) == 1);
    match Expression::apply(Op::Concat, [part(1)?.value(), b.value()]) {
        joined @ Expression::Constant(_) => Some(Expression::apply(Op::Concat, [part(0)?.value(), joined])),
        _ => None,
    }
}
