//! Rewrites that rest on the kinds of a node's inputs: generic operators become typed ones, and tests get simpler.

use playc_syntax::JsString;
use playc_syntax::ast::BinaryOp;

use super::expression::Expression;
use crate::ir::{Arithmetic, Comparison, Constant, Graph, Kinds, Module, NodeId, Op, SiteId, Stamp, TYPE_NAMES};
use crate::tuning::{conditions, requires};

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

conditions! {
    "canonicalize":
    OPERAND_IS_PRIMITIVE else "an operand may be an object, whose conversion runs code";
    KEY_IS_PRIMITIVE else "the key may be an object, whose conversion runs code";
    SUM_HAS_NO_STRING else "an operand may be a string";
    SUM_HAS_A_STRING else "the operands may be strings or numbers";
    NOT_BOTH_STRINGS else "the operands may both be strings";
    BOTH_STRINGS else "the operands may compare as strings or as numbers";
    EQUALITY_CONVERTS_NOTHING else "the operands may be of different types";
    NULL_MEETS_NO_UNDEFINED else "null may be compared with undefined";
    NEITHER_IS_NULLISH else "an operand may be null or undefined, which `==` does not convert";
    OPERANDS_HAVE_ONE_TYPE else "the operands may be of different types";
    SELF_IS_NOT_NAN else "the value may be NaN, which differs from itself";
    NOT_BOTH_NAN else "the operands may both be NaN";
    NO_OPPOSITE_ZEROS else "0 may be compared with -0";
    TRUTH_IS_BY_KIND else "the value may be a number or a string";
    TRUTH_OF_NO_NAN else "the number may be NaN, which is false without being zero";
    TESTED_IS_BOOLEAN else "the value may not be a boolean";
    TESTED_IS_OBJECT else "the value may be a primitive";
    SITES_AGREE else "some of the objects pass the test, and some may not";
    CLASS_IS_FUNCTION else "the right side may be no function, and then `instanceof` throws";
}

pub(super) fn lower(module: &Module, graph: &Graph, node: NodeId) -> Option<(&'static str, Expression)> {
    let operand = |index| InputOf { graph, node: graph.input(node, index) };
    let (rule, result) = match graph[node].op {
        Op::CoerceNumber => ("lower-coercion", operand(0).number()),
        Op::CoerceString => ("lower-coercion", operand(0).string()),
        Op::CoerceKey => ("lower-coercion", operand(0).key()),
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

/// Whether [`lower`] asks more than the pure operations above the node say: the module, a count of uses, an allocation.
pub(super) fn looks_further(op: Op) -> bool {
    matches!(op, Op::HasShape(_) | Op::InstanceOf | Op::Concat | Op::TypedLength)
}

#[derive(Clone, Copy)]
struct InputOf<'a> {
    graph: &'a Graph,
    node: NodeId,
}

impl<'a> InputOf<'a> {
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
        let convert = || Expression::apply(op, [self.value()]);
        self.value_if(kinds).or_else(|| requires!(OPERAND_IS_PRIMITIVE = self.is(Kinds::PRIMITIVE)).then(convert))
    }

    fn key(self) -> Option<Expression> {
        requires!(KEY_IS_PRIMITIVE = self.is(Kinds::PRIMITIVE)).then(|| self.value())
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
        Some(self.part(|op| matches!(op, Op::NewSized(_)), 0)?.value())
    }

    /// The outcome of a test that primitives fail, if it is the same for every site.
    fn test_sites(self, test: impl Fn(SiteId) -> Option<bool>) -> Option<Expression> {
        let mut outcomes = self.stamp().sites()?.iter().map(|&site| test(site));
        let first = outcomes.next().unwrap_or((!self.is(Kinds::OBJECT)).then_some(false))?;
        let is_settled = requires!(
            SITES_AGREE = outcomes.all(|outcome| outcome == Some(first)),
            TESTED_IS_OBJECT = !first || self.is(Kinds::OBJECT),
        );
        is_settled.then(|| Expression::boolean(first))
    }
}

fn addition(a: InputOf, b: InputOf) -> Option<Expression> {
    if requires!(SUM_HAS_NO_STRING = !a.may_be(Kinds::STRING) && !b.may_be(Kinds::STRING)) {
        Some(Expression::apply(Op::Arithmetic(Arithmetic::Add), [a.number()?, b.number()?]))
    } else if requires!(SUM_HAS_A_STRING = a.is(Kinds::STRING) || b.is(Kinds::STRING)) {
        Some(Expression::apply(Op::Concat, [a.string()?, b.string()?]))
    } else {
        None
    }
}

fn ordering(op: BinaryOp, a: InputOf, b: InputOf) -> Option<Expression> {
    match op {
        BinaryOp::Less => comparison(Comparison::Less, a, b),
        BinaryOp::LessEqual => comparison(Comparison::LessEqual, a, b),
        BinaryOp::Greater => comparison(Comparison::Less, b, a),
        BinaryOp::GreaterEqual => comparison(Comparison::LessEqual, b, a),
        _ => None,
    }
}

/// Two strings compare as strings, and any other two primitives as numbers.
fn comparison(comparison: Comparison, a: InputOf, b: InputOf) -> Option<Expression> {
    if requires!(NOT_BOTH_STRINGS = !a.may_be(Kinds::STRING) || !b.may_be(Kinds::STRING)) {
        return Some(Expression::apply(Op::Compare(comparison), [a.number()?, b.number()?]));
    }
    requires!(BOTH_STRINGS = a.is(Kinds::STRING) && b.is(Kinds::STRING))
        .then(|| Expression::apply(Op::CompareStrings(comparison), [a.value(), b.value()]))
}

fn loose_equality(a: InputOf, b: InputOf) -> Option<Expression> {
    let both = a.stamp().kinds() | b.stamp().kinds();
    let types = [Kinds::NUMBER, Kinds::STRING, Kinds::BOOLEAN, Kinds::OBJECT];
    let converts_nothing = types.into_iter().any(|kinds| (kinds | Kinds::NULLISH).contains(both));
    let null_meets_undefined = both.contains(Kinds::NULLISH) && a.may_be(Kinds::NULLISH) && b.may_be(Kinds::NULLISH);
    match () {
        _ if b.is(Kinds::NULLISH) => Some(a.test(Kinds::NULLISH)),
        _ if a.is(Kinds::NULLISH) => Some(b.test(Kinds::NULLISH)),
        _ if requires!(
            EQUALITY_CONVERTS_NOTHING = converts_nothing,
            NULL_MEETS_NO_UNDEFINED = !null_meets_undefined
        ) =>
        {
            strict_equality(a, b).or_else(|| Some(Expression::apply(Op::StrictEqual, [a.value(), b.value()])))
        }
        _ if requires!(NEITHER_IS_NULLISH = !both.intersects(Kinds::NULLISH)) => comparison(Comparison::Equal, a, b),
        _ => None,
    }
}

fn strict_equality(a: InputOf, b: InputOf) -> Option<Expression> {
    let only_value = |operand: InputOf| {
        Some(operand.stamp().kinds())
            .filter(|kinds| matches!(*kinds, Kinds::UNDEFINED | Kinds::NULL | Kinds::FALSE | Kinds::TRUE))
    };
    let are_both = |kinds| a.is(kinds) && b.is(kinds);
    match (only_value(a), only_value(b)) {
        (_, Some(kind)) => Some(a.test(kind)),
        (Some(kind), _) => Some(b.test(kind)),
        _ if requires!(OPERANDS_HAVE_ONE_TYPE = are_both(Kinds::NUMBER) || are_both(Kinds::STRING)) => {
            comparison(Comparison::Equal, a, b)
        }
        _ if a.graph.origin(a.node) == b.graph.origin(b.node) && requires!(SELF_IS_NOT_NAN = !a.may_be(Kinds::NAN)) => {
            Some(Expression::boolean(true))
        }
        _ => None,
    }
}

/// `Object.is` differs from `===` on two NaNs and on zeros of opposite signs.
fn same_value(a: InputOf, b: InputOf) -> Option<Expression> {
    let opposite_zeros = |a: InputOf, b: InputOf| a.may_be(Kinds::MINUS_ZERO) && b.stamp().may_be_number(0.0);
    let agrees = requires!(
        NOT_BOTH_NAN = !(a.may_be(Kinds::NAN) && b.may_be(Kinds::NAN)),
        NO_OPPOSITE_ZEROS = !opposite_zeros(a, b) && !opposite_zeros(b, a),
    );
    agrees.then(|| Expression::apply(Op::StrictEqual, [a.value(), b.value()]))
}

fn truthiness(a: InputOf) -> Option<Expression> {
    let falsy = Kinds::NULLISH | Kinds::FALSE;
    let zero = Expression::Constant(Constant::Number(0.0));
    match () {
        _ if a.is(Kinds::BOOLEAN) => Some(a.value()),
        _ if requires!(TRUTH_IS_BY_KIND = a.is(falsy | Kinds::TRUE | Kinds::OBJECT)) => {
            Some(a.test(falsy & a.stamp().kinds()).negated())
        }
        _ if a.is(Kinds::NUMBER) && requires!(TRUTH_OF_NO_NAN = !a.may_be(Kinds::NAN)) => {
            Some(Expression::apply(Op::Compare(Comparison::Equal), [a.value(), zero]).negated())
        }
        _ => None,
    }
}

fn boolean_test(a: InputOf, kinds: Kinds) -> Option<Expression> {
    let test = match kinds & Kinds::BOOLEAN {
        Kinds::TRUE => a.value(),
        Kinds::FALSE => a.value().negated(),
        _ => return None,
    };
    requires!(TESTED_IS_BOOLEAN = a.is(Kinds::BOOLEAN)).then_some(test)
}

fn type_test(a: InputOf, b: InputOf) -> Option<Expression> {
    let (value, name) = (a.part(|op| op == Op::Typeof, 0)?, b.text()?);
    let named = TYPE_NAMES.into_iter().find(|(each, _)| name.is(each));
    Some(named.map_or(Expression::boolean(false), |(_, kinds)| value.test(kinds)))
}

fn type_name(a: InputOf) -> Option<Expression> {
    let (name, _) = TYPE_NAMES.into_iter().find(|&(_, kinds)| a.is(kinds))?;
    Some(Expression::Constant(Constant::String(name.into())))
}

fn instance_test(module: &Module, value: InputOf, class: InputOf) -> Option<Expression> {
    let outcome = value.test_sites(|site| module.is_instance(site, class.stamp()))?;
    requires!(CLASS_IS_FUNCTION = class.is(Kinds::FUNCTION)).then_some(outcome)
}

fn concatenation(a: InputOf, b: InputOf) -> Option<Expression> {
    let is_empty = |operand: InputOf| operand.text().is_some_and(|text| text.is_empty());
    if is_empty(a) || is_empty(b) {
        return Some(if is_empty(a) { b.value() } else { a.value() });
    }
    let part = |index| a.part(|op| op == Op::Concat, index).filter(|_| a.graph.use_count(a.node) == 1);
    match Expression::apply(Op::Concat, [part(1)?.value(), b.value()]) {
        joined @ Expression::Constant(_) => Some(Expression::apply(Op::Concat, [part(0)?.value(), joined])),
        _ => None,
    }
}
