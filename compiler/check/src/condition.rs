//! Conditions: the flow on each of their branches, and the formula that they stand for.
//!
//! Operands split the flow as they are met, so that each is checked under what the earlier ones showed. Beside that,
//! the whole condition becomes a formula over facts, in canonical form. The types of each branch are then read off
//! the formula, at once or wherever a `const` that holds the condition is tested.

use indexmap::IndexSet;
use oxc_ast::ast::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Checker;
use crate::flow::{Flow, Path, PathId, Reachability};
use crate::function::TypeGuard;
use crate::logic::{Formula, Formulas};
use crate::narrow::Narrowing;
use crate::types::{LiteralValue, Type};

/// A formula about more places than this is not consulted.
const MAX_SUBJECTS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TestedFact<'a> {
    place: Option<PathId>,
    test: Narrowing<'a>,
    /// For a place that can change, the condition that tested it; otherwise 0.
    moment: u32,
    /// Tells apart facts that look alike and may differ, such as `x === y` and `x === z`.
    serial: usize,
}

/// A condition that a `const` holds.
#[derive(Clone)]
pub struct Alias {
    formula: Option<Formula>,
    subjects: Vec<PathId>,
}

impl Alias {
    pub fn narrows(&self) -> bool {
        !self.subjects.is_empty()
    }
}

#[derive(Default)]
pub struct TestedFacts<'a> {
    logic: Formulas,
    facts: IndexSet<TestedFact<'a>, FxBuildHasher>,
    moments: u32,
    moment: u32,
    /// The places that the present condition can narrow.
    subjects: IndexSet<PathId, FxBuildHasher>,
    pub aliases: FxHashMap<PathId, Alias>,
    /// For `const kind = shape.kind`, the place that it was copied from.
    pub copies: FxHashMap<PathId, PathId>,
}

pub struct Branches {
    pub ty: Type,
    pub yes: Flow,
    pub no: Flow,
    /// `None` if it outgrew the budget.
    formula: Option<Formula>,
}

impl<'a> Checker<'a> {
    /// Checks a whole condition. The present flow is used up.
    pub fn condition(&mut self, expression: &'a Expression<'a>) -> Branches {
        self.aliased_condition(expression, None).0
    }

    pub fn aliased_condition(&mut self, expression: &'a Expression<'a>, expected: Option<Type>) -> (Branches, Alias) {
        self.conditions.moments += 1;
        self.conditions.logic.renew_budget();
        let outer_moment = std::mem::replace(&mut self.conditions.moment, self.conditions.moments);
        let outer_subjects = std::mem::take(&mut self.conditions.subjects);
        let assignments = self.frame.assignments.len();
        let mut branches = self.split(expression, expected);
        let subjects: Vec<PathId> =
            std::mem::replace(&mut self.conditions.subjects, outer_subjects).into_iter().collect();
        let is_usable = subjects.len() <= MAX_SUBJECTS && self.frame.assignments.len() == assignments;
        let alias = Alias { formula: branches.formula.filter(|_| is_usable), subjects };
        if alias.formula.is_some()
            && matches!(expression, Expression::LogicalExpression(_) | Expression::UnaryExpression(_))
        {
            branches.yes = self.assume(branches.yes, &alias, true);
            branches.no = self.assume(branches.no, &alias, false);
        }
        self.conditions.moment = outer_moment;
        (branches, alias)
    }

    /// Evaluates a condition for its value alone.
    pub fn rejoin(&mut self, branches: Branches, before: &Flow, assignments: usize) -> Type {
        let is_pure = self.frame.assignments.len() == assignments;
        let joined = self.join(branches.yes, branches.no);
        let unassigned = joined.unassigned.clone();
        self.frame.flow = if is_pure { Flow { unassigned, ..before.clone() } } else { joined };
        branches.ty
    }

    /// Reads the types of one branch off a formula.
    fn assume(&mut self, flow: Flow, alias: &Alias, holds: bool) -> Flow {
        if alias.formula == Some(Formula::Constant(!holds)) {
            return Flow::dead();
        }
        self.frame.flow = flow;
        for &place in &alias.subjects {
            let before = self.type_of(place);
            let after = alias
                .formula
                .map_or(Type::ANY, |formula| self.read_off(formula, holds, place, before, &mut FxHashMap::default()));
            if after != before {
                self.set_type(place, after);
            }
        }
        self.take_flow()
    }

    /// The union, over the paths of the diagram that end in `holds`, of what is left of `ty` along each.
    fn read_off(
        &mut self,
        formula: Formula,
        holds: bool,
        place: PathId,
        ty: Type,
        seen: &mut FxHashMap<(Formula, Type), Type>,
    ) -> Type {
        const MAX_VISITS: usize = 2_000;
        let Some(decision) = self.conditions.logic.decision(formula).filter(|_| ty != Type::NEVER) else {
            return if formula == Formula::Constant(holds) { ty } else { Type::NEVER };
        };
        if let Some(&known) = seen.get(&(formula, ty)) {
            return known;
        } else if seen.len() > MAX_VISITS {
            return Type::ANY;
        }
        seen.insert((formula, ty), Type::ANY);
        let fact = self.conditions.facts[decision.fact];
        let sides = [(decision.yes, true), (decision.no, false)].map(|(rest, side)| {
            let narrowed = self.apply(fact, side, place, ty);
            self.read_off(rest, holds, place, narrowed, seen)
        });
        let result = self.types.union(sides);
        seen.insert((formula, ty), result);
        result
    }

    /// The union and the property that a place discriminates it by.
    fn discriminated(&self, place: PathId) -> Option<(PathId, &'a str)> {
        match self.places.path(self.conditions.copies.get(&place).copied().unwrap_or(place)) {
            Path::Property(parent, name) => Some((parent, name)),
            _ => None,
        }
    }

    fn apply(&mut self, fact: TestedFact<'a>, holds: bool, place: PathId, ty: Type) -> Type {
        let is_current = fact.moment == 0 || fact.moment == self.conditions.moment;
        match fact.place {
            Some(tested) if tested == place && is_current => self.narrow(ty, fact.test, holds),
            Some(tested)
                if let Some((parent, name)) = self.discriminated(tested)
                    && parent == place =>
            {
                match name {
                    _ if !is_current && !self.is_stable(parent) => ty,
                    "constructor" => Type::ANY,
                    _ => self.narrow_by_discriminant(ty, name, fact.test, holds),
                }
            }
            _ => ty,
        }
    }

    /// Splits the present flow on one fact.
    fn split_on(&mut self, place: Option<PathId>, test: Narrowing<'a>) -> Branches {
        let is_repeatable = match test {
            Narrowing::Equals(other) => self.types.is_unit(other),
            _ => test != Narrowing::Unmodelled,
        };
        let serial = if is_repeatable && place.is_some() { 0 } else { 1 + self.conditions.facts.len() };
        let moment = if place.is_some_and(|place| self.is_stable(place)) { 0 } else { self.conditions.moment };
        let fact = TestedFact { place, test, moment, serial };
        let parent = place.and_then(|place| self.discriminated(place)).map(|(parent, _)| parent);
        let subjects: Vec<(PathId, Type)> =
            [place, parent].into_iter().flatten().map(|each| (each, self.type_of(each))).collect();
        let before = self.take_flow();
        let [yes, no] = [true, false].map(|holds| {
            self.frame.flow = before.clone();
            for &(subject, ty) in &subjects {
                let narrowed = self.apply(fact, holds, subject, ty);
                // A property keeps even a fact that says nothing yet, for a join where its parent grows again.
                if narrowed != ty || Some(subject) == place && parent.is_some() {
                    self.set_type(subject, narrowed);
                }
            }
            self.take_flow()
        });
        self.conditions.subjects.extend(subjects.into_iter().map(|(subject, _)| subject));
        let index = self.conditions.facts.insert_full(fact).0;
        Branches { ty: Type::BOOLEAN, yes, no, formula: Some(self.conditions.logic.fact(index)) }
    }

    fn constant(&mut self, holds: bool) -> Branches {
        let flow = self.take_flow();
        let (yes, no) = if holds { (flow, Flow::dead()) } else { (Flow::dead(), flow) };
        Branches {
            ty: self.types.literal(LiteralValue::Boolean(holds), true),
            yes,
            no,
            formula: Some(Formula::Constant(holds)),
        }
    }

    fn negate(&mut self, branches: Branches) -> Branches {
        let [yes, no] = [false, true].map(Formula::Constant);
        let formula = branches.formula.and_then(|formula| self.conditions.logic.choose(formula, yes, no));
        Branches { ty: Type::BOOLEAN, yes: branches.no, no: branches.yes, formula }
    }

    /// `test ? then : otherwise`, of conditions. The type is that of `then` or `otherwise`.
    fn choose(
        &mut self,
        test: Branches,
        then: impl FnOnce(&mut Self) -> Branches,
        otherwise: impl FnOnce(&mut Self) -> Branches,
    ) -> Branches {
        self.frame.flow = test.yes;
        let first = then(self);
        self.frame.flow = test.no;
        let second = otherwise(self);
        Branches {
            ty: self.types.union([first.ty, second.ty]),
            formula: match (test.formula, first.formula, second.formula) {
                (Some(test), Some(yes), Some(no)) => self.conditions.logic.choose(test, yes, no),
                _ => None,
            },
            yes: self.join(first.yes, second.yes),
            no: self.join(first.no, second.no),
        }
    }

    pub fn split_on_nullish(&mut self, operand: &'a Expression<'a>) -> Branches {
        let is_null = self.test(operand, Narrowing::Equals(Type::NULL));
        self.choose(is_null, |this| this.constant(true), |this| this.test(operand, Narrowing::Equals(Type::UNDEFINED)))
    }

    pub fn split_place(&mut self, place: Option<PathId>, operator: LogicalOperator) -> Branches {
        if operator != LogicalOperator::Coalesce {
            return self.split_on(place, Narrowing::Truthy);
        }
        let is_null = self.split_on(place, Narrowing::Equals(Type::NULL));
        self.choose(
            is_null,
            |this| this.constant(true),
            |this| this.split_on(place, Narrowing::Equals(Type::UNDEFINED)),
        )
    }

    /// Splits on a test of an operand that was already checked.
    fn test(&mut self, operand: &'a Expression<'a>, test: Narrowing<'a>) -> Branches {
        let place = self.place(operand);
        self.through_chain(operand, test, |this| this.split_on(place, test))
    }

    /// `a?.b` is `undefined` if `a` is nullish, and else `a.b`.
    fn through_chain(
        &mut self,
        operand: &'a Expression<'a>,
        test: Narrowing<'a>,
        rest: impl FnOnce(&mut Self) -> Branches,
    ) -> Branches {
        let mut stops = None;
        for link in optional_links(operand).into_iter().rev() {
            let place = self.place(link);
            let split = |this: &mut Self| this.split_place(place, LogicalOperator::Coalesce);
            stops = Some(match stops {
                None => split(self),
                Some(earlier) => self.choose(earlier, |this| this.constant(true), split),
            });
        }
        let Some(stops) = stops else { return rest(self) };
        let [passes, fails] = [true, false].map(|holds| self.narrow(Type::UNDEFINED, test, holds));
        let stopped = |this: &mut Self| match (passes, fails) {
            (Type::NEVER, _) => this.constant(false),
            (_, Type::NEVER) => this.constant(true),
            _ => {
                let mut either = this.split_on(None, test);
                for (flow, ty) in [(&mut either.yes, passes), (&mut either.no, fails)] {
                    flow.limit(if ty == Type::ANY { Reachability::Doubtful } else { Reachability::Live });
                }
                either
            }
        };
        self.choose(stops, stopped, rest)
    }

    fn split(&mut self, expression: &'a Expression<'a>, expected: Option<Type>) -> Branches {
        match expression {
            Expression::BooleanLiteral(it) => self.constant(it.value),
            Expression::UnaryExpression(it) if it.operator == UnaryOperator::LogicalNot => {
                let operand = self.split(&it.argument, None);
                let ty = self.negation_type(operand.ty);
                Branches { ty, ..self.negate(operand) }
            }
            Expression::LogicalExpression(it) => self.split_logical(it, expected),
            Expression::BinaryExpression(it) => self.split_binary(it),
            Expression::SequenceExpression(it) if let [earlier @ .., last] = &it.expressions[..] => {
                earlier.iter().for_each(|each| _ = self.expression(each, None));
                self.split(last, expected)
            }
            Expression::TSSatisfiesExpression(it) if self.place(expression).is_none() => {
                Branches { ty: Type::ANY, ..self.split(&it.expression, Some(Type::ANY)) }
            }
            Expression::PrivateInExpression(it) => {
                self.expression(&it.right, None);
                self.test(&it.right, Narrowing::Unmodelled)
            }
            _ => {
                let ty = self.expression(expression, expected);
                Branches { ty, ..self.split_value(expression) }
            }
        }
    }

    /// Splits on the truth of an operand that was just checked.
    fn split_value(&mut self, expression: &'a Expression<'a>) -> Branches {
        let call = match expression {
            Expression::CallExpression(call) => call,
            Expression::ChainExpression(it) if let ChainElement::CallExpression(call) = &it.expression => call,
            Expression::AssignmentExpression(it) => {
                let target = self.test(expression, Narrowing::Truthy);
                let source = self.place(&it.right).filter(|_| it.operator == AssignmentOperator::Assign);
                return self.choose(target, |this| this.known(source, true), |this| this.known(source, false));
            }
            _ => {
                let own = self.test(expression, Narrowing::Truthy);
                let alias = self.place(expression).and_then(|place| self.conditions.aliases.get(&place).cloned());
                let Some(alias) = alias else { return own };
                self.conditions.subjects.extend(&alias.subjects);
                let (yes, no) = (self.assume(own.yes, &alias, true), self.assume(own.no, &alias, false));
                return Branches { yes, no, formula: alias.formula, ..own };
            }
        };
        let guard = self.frame.last_guard;
        self.through_chain(expression, Narrowing::Truthy, |this| this.split_guard(call, guard))
    }

    /// The condition `holds`, where `place` is known to be as truthy.
    fn known(&mut self, place: Option<PathId>, holds: bool) -> Branches {
        let split = self.split_on(place, Narrowing::Truthy);
        self.frame.flow = if holds { split.yes } else { split.no };
        self.constant(holds)
    }

    pub fn split_guard(&mut self, call: &'a CallExpression<'a>, guard: TypeGuard) -> Branches {
        let argument = |index: usize| call.arguments.get(index).and_then(Argument::as_expression);
        match guard {
            TypeGuard::Is { parameter, ty, .. } if let Some(argument) = argument(parameter) => {
                self.test(argument, Narrowing::Is(ty))
            }
            TypeGuard::Unmodelled => {
                let receiver = call.callee.as_member_expression().map(MemberExpression::object);
                for operand in call.arguments.iter().filter_map(Argument::as_expression).chain(receiver) {
                    let blurred = self.test(operand, Narrowing::Unmodelled);
                    self.frame.flow = blurred.yes;
                }
                self.split_on(None, Narrowing::Unmodelled)
            }
            _ => self.split_on(None, Narrowing::Unmodelled),
        }
    }

    fn split_logical(&mut self, logical: &'a LogicalExpression<'a>, expected: Option<Type>) -> Branches {
        let mut right_type = Type::NEVER;
        let mut right = |this: &mut Self, expected| {
            let right = this.split(&logical.right, expected);
            right_type = right.ty;
            right
        };
        let (left_type, branches) = if logical.operator == LogicalOperator::Coalesce {
            let ty = self.expression(&logical.left, expected);
            let nullish = self.split_on_nullish(&logical.left);
            (
                ty,
                self.choose(
                    nullish,
                    |this| right(this, expected.or(Some(ty))),
                    |this| this.test(&logical.left, Narrowing::Truthy),
                ),
            )
        } else if logical.operator == LogicalOperator::And {
            let left = self.split(&logical.left, None);
            (left.ty, self.choose(left, |this| right(this, expected), |this| this.constant(false)))
        } else {
            let left = self.split(&logical.left, expected);
            let ty = left.ty;
            (ty, self.choose(left, |this| this.constant(true), |this| right(this, expected.or(Some(ty)))))
        };
        Branches { ty: self.logical_type(logical.operator, left_type, right_type), ..branches }
    }

    fn split_binary(&mut self, binary: &'a BinaryExpression<'a>) -> Branches {
        use BinaryOperator::*;
        let BinaryExpression { left, operator, right, span, .. } = binary;
        if operator.is_equality() {
            let equal = match (left, right) {
                (other, Expression::BooleanLiteral(it)) | (Expression::BooleanLiteral(it), other)
                    if self.is_condition(other) =>
                {
                    let inner = self.split(other, None);
                    if it.value { inner } else { self.negate(inner) }
                }
                _ => {
                    let types = [left, right].map(|operand| self.expression(operand, None));
                    self.split_equality(
                        [left, right],
                        types,
                        matches!(operator, StrictEquality | StrictInequality),
                        *span,
                    )
                }
            };
            let equal = Branches { ty: Type::BOOLEAN, ..equal };
            return if matches!(operator, Equality | StrictEquality) { equal } else { self.negate(equal) };
        }
        let types = [left, right].map(|operand| self.expression(operand, None));
        match operator {
            Instanceof => {
                let instance = match &self.signatures(types[1], true)[..] {
                    [only] => {
                        let result = self.force(only.result);
                        self.types.erase(result, &only.generics)
                    }
                    _ => Type::ANY,
                };
                self.test(
                    left,
                    if instance == Type::ANY { Narrowing::Unmodelled } else { Narrowing::InstanceOf(instance) },
                )
            }
            In => match self.types.value(types[0]).and_then(|key| self.key_of_value(key)) {
                Some(name) => self.test(right, Narrowing::Has(name)),
                None if matches!(types[0], Type::STRING | Type::NUMBER) => self.split_on(None, Narrowing::Unmodelled),
                None => self.test(right, Narrowing::Unmodelled),
            },
            _ => {
                let ty = self.binary_type(*operator, [left, right].map(oxc_span::GetSpan::span), types);
                Branches { ty, ..self.split_on(None, Narrowing::Unmodelled) }
            }
        }
    }

    /// Whether `expression === true` narrows as `expression` does.
    fn is_condition(&mut self, expression: &'a Expression<'a>) -> bool {
        match self.place(expression) {
            Some(place) => self.conditions.aliases.contains_key(&place),
            None => !matches!(expression, Expression::ChainExpression(_)),
        }
    }

    /// Splits on the equality of two operands that were already checked.
    pub fn split_equality(
        &mut self,
        operands: [&'a Expression<'a>; 2],
        types: [Type; 2],
        strict: bool,
        span: Span,
    ) -> Branches {
        if !types.iter().any(|ty| ty.is_nullish()) && !self.comparable(types[0], types[1]) {
            let [first, second] = types.map(|ty| self.describe(ty));
            self.error(span, format!("`{first}` and `{second}` have no value in common, so they are never equal"));
        }
        let is_subject = operands.map(|operand| match operand {
            Expression::UnaryExpression(it) => it.operator == UnaryOperator::Typeof,
            _ => self.place(operand).is_some() || matches!(operand, Expression::ChainExpression(_)),
        });
        let side = |this: &mut Self, side: usize| this.equals(operands[side], types[side], types[1 - side], strict);
        match is_subject {
            [true, true] => {
                let first = side(self, 0);
                let formula = first.formula;
                let [yes, no] = [(first.yes, true), (first.no, false)].map(|(flow, holds)| {
                    self.frame.flow = flow;
                    let second = side(self, 1);
                    if holds { second.yes } else { second.no }
                });
                Branches { ty: Type::BOOLEAN, yes, no, formula: formula.filter(|_| self.types.is_unit(types[1])) }
            }
            [false, true] => side(self, 1),
            _ => side(self, 0),
        }
    }

    fn equals(&mut self, operand: &'a Expression<'a>, own: Type, other: Type, strict: bool) -> Branches {
        if let Expression::UnaryExpression(it) = operand
            && it.operator == UnaryOperator::Typeof
        {
            return match self.types.value(other) {
                Some(LiteralValue::String(name)) => self.test(&it.argument, Narrowing::Typeof(name)),
                _ => self.split_on(None, Narrowing::Unmodelled),
            };
        }
        if !strict && other.is_nullish() {
            return self.split_on_nullish(operand);
        }
        let present = self.types.filter(own, |member| !member.is_nullish());
        let coerces = !strict && self.types.primitive(present) != self.types.primitive(other);
        let other = self.types.settled(other);
        self.test(operand, if coerces { Narrowing::Unmodelled } else { Narrowing::Equals(other) })
    }
}

/// The operands before each `?.` of a chain, last first.
fn optional_links<'a>(expression: &'a Expression<'a>) -> Vec<&'a Expression<'a>> {
    let Expression::ChainExpression(chain) = expression else { return Vec::new() };
    let of_member = |member: &'a MemberExpression<'a>| (member.object(), member.optional());
    let last = match &chain.expression {
        ChainElement::CallExpression(it) => Some((&it.callee, it.optional)),
        ChainElement::TSNonNullExpression(it) => Some((&it.expression, false)),
        other => other.as_member_expression().map(of_member),
    };
    let links = std::iter::successors(last, |(inner, _)| match inner {
        Expression::CallExpression(it) => Some((&it.callee, it.optional)),
        Expression::TSNonNullExpression(it) => Some((&it.expression, false)),
        other => other.as_member_expression().map(of_member),
    });
    links.take(MAX_SUBJECTS).filter_map(|(inner, optional)| optional.then_some(inner)).collect()
}
