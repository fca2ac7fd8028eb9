//! What the outcome of a test says about the values that it tested.

use playc_syntax::ast::BinaryOp;
use smallvec::SmallVec;

use super::{Arithmetic, BlockId, Comparison, FunctionTrait, Graph, Kinds, Logic, Module, NodeId, Op, ShapeId, Stamp};
use crate::tuning::{conditions, requires, thresholds};

conditions! {
    "fact":
    OUTCOME_SETTLES_BOTH_SIDES else "either side alone may explain the outcome";
    EQUAL_IS_NOT_ZERO else "0 and -0 are equal";
    UNEQUAL_IS_ONE_NUMBER else "the other side may be one of several values";
    UNEQUAL_IS_NOT_NAN else "the other side may be NaN, which equals nothing";
    FAILED_BOUND_IS_NOT_NAN else "the test may have failed because the other side is NaN";
    ORDER_EXCLUDES_NAN else "the test may have failed because the subject is NaN";
    ORDER_EXCLUDES_MINUS_ZERO else "the bounds admit zero";
    ORDER_IS_STRICT else "the two sides may be equal";
    SUM_IS_NOT_SMALLER else "the sum may be less than the number that was added to";
}

thresholds! {
    "fact":
    /// What is learnt from one branch.
    MOST_FACTS = 12;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fact {
    pub subject: NodeId,
    pub relation: Relation,
    /// Whether the relation is true or false of the subject.
    pub holds: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Relation {
    Is(Kinds),
    Truthy,
    HasShape(ShapeId),
    HasTrait(FunctionTrait),
    InstanceOf(NodeId),
    /// `===`
    Equals(NodeId),
    /// `subject < other` or `subject <= other`, by JavaScript's operator on values of any kind.
    Below {
        other: NodeId,
        strictly: bool,
    },
    Above {
        other: NodeId,
        strictly: bool,
    },
}

impl Relation {
    pub fn other(self) -> Option<NodeId> {
        match self {
            Self::Is(_) | Self::Truthy | Self::HasShape(_) | Self::HasTrait(_) => None,
            Self::InstanceOf(other) | Self::Equals(other) | Self::Below { other, .. } | Self::Above { other, .. } => {
                Some(other)
            }
        }
    }
}

impl Graph {
    /// What is known in a block, and in those that it dominates, because a `Branch` chose it.
    pub fn facts_on_entry(&self, block: BlockId) -> SmallVec<[Fact; 4]> {
        let mut facts = SmallVec::new();
        let &[from] = self.predecessors(block) else { return facts };
        let branch = self.terminator(from);
        let mut pending = SmallVec::<[(NodeId, bool); 4]>::new();
        if self[branch].op == Op::Branch {
            pending.push((self.input(branch, 0), self.successors(from)[0] == block));
        }
        while let Some((test, holds)) = pending.pop().filter(|_| facts.len() < MOST_FACTS.get()) {
            let mut learn = |subject, relation| facts.push(Fact { subject, relation, holds });
            learn(test, Relation::Truthy);
            let mut order = |low, high, strictly| {
                learn(low, Relation::Below { other: high, strictly });
                learn(high, Relation::Above { other: low, strictly });
                // `i + 2 < n` bounds `i` too.
                if holds && let Some(start) = self.start_of_rise(low) {
                    learn(start, Relation::Below { other: high, strictly });
                }
            };
            match (self[test].op, self.inputs(test)) {
                (Op::Compare(Comparison::Less) | Op::GenericCompare(BinaryOp::Less), &[a, b]) => order(a, b, true),
                (Op::Compare(Comparison::LessEqual) | Op::GenericCompare(BinaryOp::LessEqual), &[a, b]) => {
                    order(a, b, false)
                }
                (Op::GenericCompare(BinaryOp::Greater), &[a, b]) => order(b, a, true),
                (Op::GenericCompare(BinaryOp::GreaterEqual), &[a, b]) => order(b, a, false),
                (Op::Compare(Comparison::Equal) | Op::StrictEqual, &[a, b]) => {
                    learn(a, Relation::Equals(b));
                    learn(b, Relation::Equals(a));
                }
                (Op::Truthy, &[value]) => pending.push((value, holds)),
                (Op::Not, &[value]) => pending.push((value, !holds)),
                (Op::Logic(logic), &[a, b])
                    if requires!(OUTCOME_SETTLES_BOTH_SIDES = holds == (logic == Logic::And)) =>
                {
                    pending.extend([(a, holds), (b, holds)])
                }
                (Op::Is(kinds), &[value]) => learn(value, Relation::Is(kinds)),
                (Op::HasShape(shape), &[value]) => learn(value, Relation::HasShape(shape)),
                (Op::HasTrait(wanted), &[value]) => learn(value, Relation::HasTrait(wanted)),
                (Op::InstanceOf, &[value, class]) => learn(value, Relation::InstanceOf(class)),
                _ => {}
            }
        }
        facts.retain(|fact| self.as_constant(fact.subject).is_none());
        facts
    }

    /// A number that `sum` is no less than, however it rounds.
    fn start_of_rise(&self, sum: NodeId) -> Option<NodeId> {
        let (Op::Arithmetic(Arithmetic::Add), &[start, step]) = (self[sum].op, self.inputs(sum)) else { return None };
        self.as_number(step).filter(|&step| requires!(SUM_IS_NOT_SMALLER = step >= 0.0)).map(|_| start)
    }
}

impl Fact {
    /// Narrows the subject's stamp. `other` is the stamp of [`Relation::other`], if there is one.
    pub fn narrow(&self, module: &Module, subject: &Stamp, other: &Stamp) -> Stamp {
        match (self.relation, self.holds) {
            (Relation::Is(kinds), true) => subject.only(kinds),
            (Relation::Is(kinds), false) => subject.without(kinds),
            (Relation::Truthy, true) => subject.truthy(),
            (Relation::Truthy, false) => subject.falsy(),
            (Relation::HasShape(shape), holds) => {
                let candidates = if holds { subject.only(module.shapes[shape].kind.kinds()) } else { subject.clone() };
                candidates.filter_sites(|site| (module.sites[site].shape == shape) == holds)
            }
            (Relation::HasTrait(wanted), holds) => {
                let candidates = if holds { subject.only(Kinds::FUNCTION) } else { subject.clone() };
                candidates.filter_sites(|site| module.has_trait(module.shape_of(site), wanted) == holds)
            }
            (Relation::InstanceOf(_), holds) => {
                let candidates = if holds { subject.only(Kinds::OBJECT) } else { subject.clone() };
                candidates.filter_sites(|site| module.is_instance(site, other) != Some(!holds))
            }
            (Relation::Equals(_), true) => {
                let zeros = Stamp::ranged(Kinds::INTEGER | Kinds::MINUS_ZERO, 0.0, 0.0);
                let is_exact = requires!(EQUAL_IS_NOT_ZERO = other.intersection(&zeros).is_empty());
                let equals = if is_exact { other.clone() } else { other.union(&zeros) };
                subject.intersection(&equals).without(Kinds::NAN)
            }
            (Relation::Equals(_), false) => differing(subject, other),
            (Relation::Below { strictly, .. }, holds) => ordered(subject, other, holds, strictly == holds, holds),
            (Relation::Above { strictly, .. }, holds) => ordered(subject, other, !holds, strictly == holds, holds),
        }
    }
}

fn differing(subject: &Stamp, other: &Stamp) -> Stamp {
    match (other.span(), other.kinds()) {
        (_, Kinds::UNDEFINED | Kinds::NULL | Kinds::FALSE | Kinds::TRUE) => subject.without(other.kinds()),
        (Some((number, high)), _)
            if requires!(
                UNEQUAL_IS_ONE_NUMBER = number == high && other.is(Kinds::NUMBER),
                UNEQUAL_IS_NOT_NAN = !other.may_be(Kinds::NAN)
            ) =>
        {
            let subject = if number == 0.0 { subject.without(Kinds::MINUS_ZERO) } else { subject.clone() };
            match subject.range() {
                Some((low, high)) if low == number && high == number => subject.without(Kinds::RANGED),
                Some((low, high)) if low == number => subject.with_range(low.next_up(), high),
                Some((low, high)) if high == number => subject.with_range(low, high.next_down()),
                _ => subject,
            }
        }
        _ => subject.clone(),
    }
}

/// The subject is below, or above, the other. Unless the test `succeeded`, NaN on either side explains it as well.
fn ordered(subject: &Stamp, other: &Stamp, below: bool, strictly: bool, succeeded: bool) -> Stamp {
    let other = other.to_number();
    if !succeeded && !requires!(FAILED_BOUND_IS_NOT_NAN = !other.may_be(Kinds::NAN)) {
        return subject.clone();
    }
    let Some((low, high)) = other.span() else { return subject.without(Kinds::NUMBER | Kinds::UNDEFINED) };
    let (low, high) = match (below, requires!(ORDER_IS_STRICT = strictly)) {
        (true, true) => (f64::NEG_INFINITY, high.next_down()),
        (true, false) => (f64::NEG_INFINITY, high),
        (false, true) => (low.next_up(), f64::INFINITY),
        (false, false) => (low, f64::INFINITY),
    };
    let mut kinds = Kinds::all();
    kinds.set(Kinds::MINUS_ZERO, !requires!(ORDER_EXCLUDES_MINUS_ZERO = low > 0.0 || high < 0.0));
    kinds.set(Kinds::NAN | Kinds::UNDEFINED, !requires!(ORDER_EXCLUDES_NAN = succeeded));
    subject.intersection(&Stamp::ranged(kinds, low, high))
}
