//! Every transfer function and fact, on every pair of edge stamps, against the folder on every edge value in them.

use std::collections::BTreeSet;
use std::sync::Arc;

use playc::internals::ir::{
    Arithmetic, Comparison, Constant, Fact, Kinds, Logic, Module, NodeId, Op, Relation, Stamp, fold, transfer,
};
use playc::internals::tuning::{Condition, Tuning, all_conditions, deciding_conditions};
use playc_syntax::MathFunction;

use crate::edges::{edges, number_stamps};

struct Scope {
    values: Vec<Constant>,
    /// Each with the indices of its values.
    stamps: Vec<(Stamp, Vec<usize>)>,
    /// Those whose waiver has let a value escape its stamp.
    needed: BTreeSet<&'static Condition>,
}

impl Scope {
    fn new() -> Self {
        let beside = |edge: f64| [edge, edge - 1.0, edge + 1.0, edge - 0.5, edge.next_up(), edge.next_down()];
        let numbers = edges().flat_map(beside).chain([0.0, -0.0, f64::NAN, 3.0, -3.0]).map(Constant::Number);
        let strings = ["", "7", "a"].map(|text| Constant::String(text.into()));
        let others = [Constant::Undefined, Constant::Null, Constant::Boolean(false), Constant::Boolean(true)];
        let mut values: Vec<Constant> = numbers.chain(strings).chain(others).collect();
        let mut seen = std::collections::HashSet::new();
        values.retain(|value| seen.insert(value.clone()));

        let kinds = [Kinds::UNDEFINED, Kinds::NULL, Kinds::FALSE, Kinds::TRUE, Kinds::BOOLEAN, Kinds::STRING];
        let mixed = [Stamp::integers(1.0, 32.0).with(Kinds::UNDEFINED), Stamp::of(Kinds::PRIMITIVE)];
        let stamps = number_stamps().into_iter().chain(kinds.map(Stamp::of)).chain(mixed).map(|stamp| {
            let members = (0..values.len()).filter(|&at| stamp.includes(&Stamp::of_constant(&values[at]))).collect();
            (stamp, members)
        });
        Self { stamps: stamps.collect(), values, needed: BTreeSet::new() }
    }

    /// An operation of one operand ignores the second. `exact` gives `None` for operands that it does not take.
    fn check(
        &mut self,
        name: &str,
        arity: usize,
        exact: impl Fn(&Constant, &Constant) -> Option<Constant>,
        estimate: impl Fn(&Stamp, &Stamp) -> Stamp,
    ) {
        let result = |a, b| exact(a, b).as_ref().map(Stamp::of_constant).unwrap_or_default();
        let seconds = if arity == 1 { &self.stamps[..1] } else { &self.stamps[..] };
        let table: Vec<Vec<Stamp>> =
            self.values.iter().map(|b| self.values.iter().map(|a| result(a, b)).collect()).collect();
        for (second, right) in seconds {
            // A stamp that includes the union of some results includes each.
            let column = |a: usize| Stamp::union_all(right.iter().map(|&b| &table[b][a]));
            let by_first: Vec<Stamp> = (0..self.values.len()).map(column).collect();
            for (first, left) in &self.stamps {
                let results = Stamp::union_all(left.iter().map(|&a| &by_first[a]));
                let (claimed, deciding) = deciding_conditions(|| estimate(first, second));
                assert!(claimed.includes(&results), "{name} of {first} and {second} is {results}, not {claimed}");
                for condition in deciding {
                    let mut tuning = Tuning::default();
                    tuning.waived = vec![condition];
                    if !self.needed.contains(condition) && !tuning.during(|| estimate(first, second)).includes(&results)
                    {
                        self.needed.insert(condition);
                    }
                }
            }
        }
    }

    fn check_op(&mut self, op: Op, arity: usize) {
        self.check(&format!("{op:?}"), arity, |a, b| fold(op, &[a, b][..arity]), |a, b| transfer(op, &[a, b][..arity]));
    }

    /// The conditions of this group that no case has needed.
    fn spare(&self, group: &str) -> Vec<String> {
        let spare = all_conditions().iter().filter(|each| each.name.pass == group && !self.needed.contains(*each));
        spare.map(|condition| condition.name.to_string()).collect()
    }
}

fn on_numbers(op: Op, a: &Constant, b: &Constant) -> Option<Constant> {
    fold(op, &[&fold(Op::ToNumber, &[a])?, &fold(Op::ToNumber, &[b])?])
}

#[test]
fn every_result_lies_in_its_stamp_and_needs_every_condition() {
    use Arithmetic::*;
    let mut scope = Scope::new();
    let arithmetic = [Add, Sub, Mul, Div, Rem, Pow, And, Or, Xor, Shl, Shr, UShr].map(Op::Arithmetic);
    let comparisons = [Comparison::Less, Comparison::LessEqual, Comparison::Equal].map(Op::Compare);
    let others = [Op::StrictEqual, Op::SameValue, Op::Logic(Logic::And), Op::Logic(Logic::Or)];
    arithmetic.into_iter().chain(comparisons).chain(others).for_each(|op| scope.check_op(op, 2));
    MathFunction::ALL.iter().for_each(|&function| scope.check_op(Op::Math(function), function.arity()));
    let unary = [Op::Negate, Op::Not, Op::Truthy, Op::ToNumber, Op::ToString, Op::Typeof, Op::Is(Kinds::NUMBER)];
    unary.into_iter().for_each(|op| scope.check_op(op, 1));
    let add = |a: &Constant, b: &Constant| match (a, b) {
        (text @ Constant::String(_), _) | (_, text @ Constant::String(_)) => Some(text.clone()),
        _ => on_numbers(Op::Arithmetic(Add), a, b),
    };
    scope.check("+", 2, add, |a, b| transfer(Op::GenericAdd, &[a, b]));
    assert_eq!(
        scope.spare("stamp"),
        ["stamp/converted-is-no-object", "stamp/terms-are-no-objects"],
        "objects are no constants"
    );
}

#[test]
fn every_fact_keeps_its_values_and_needs_every_condition() {
    let (mut scope, module, other) = (Scope::new(), Module::new(Arc::default()), NodeId::from_u32(0));
    let below = |a: &Constant, b: &Constant, strictly| {
        let comparison = if strictly { Comparison::Less } else { Comparison::LessEqual };
        fold(Op::CompareStrings(comparison), &[a, b]).or_else(|| on_numbers(Op::Compare(comparison), a, b))
    };
    let outcome = |relation, a: &Constant, b: &Constant| match relation {
        Relation::Below { strictly, .. } => below(a, b, strictly),
        Relation::Above { strictly, .. } => below(b, a, strictly),
        Relation::Equals(_) => fold(Op::StrictEqual, &[a, b]),
        _ => fold(Op::Truthy, &[a]),
    };
    let orders =
        [true, false].map(|strictly| [Relation::Below { other, strictly }, Relation::Above { other, strictly }]);
    for relation in orders.into_iter().flatten().chain([Relation::Equals(other), Relation::Truthy]) {
        for holds in [true, false] {
            let fact = Fact { subject: other, relation, holds };
            let kept =
                |a: &Constant, b: &Constant| (outcome(relation, a, b)? == Constant::Boolean(holds)).then(|| a.clone());
            scope.check(&format!("{fact:?}"), 1 + relation.other().iter().len(), kept, |a, b| {
                fact.narrow(&module, a, b)
            });
        }
    }
    let about_graphs = ["fact/outcome-settles-both-sides", "fact/sum-is-not-smaller"];
    assert_eq!(scope.spare("fact"), about_graphs);
}
