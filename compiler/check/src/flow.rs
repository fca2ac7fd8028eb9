//! What is known at one point of a body: the narrowed types of places, and which variables may lack a value.

use indexmap::{IndexMap, IndexSet};
use oxc_ast::ast::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::Checker;
use crate::annotation::constant;
use crate::bind::SymbolRef;
use crate::types::{Type, TypeKind};

/// The places that a flow can hold, and the steps of the longest path. Places beyond either are `any`.
const MAX_PLACES: usize = 128;
const MAX_PATH: u32 = 16;

/// A variable, `this`, or a chain of properties from one.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PathId(u32);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Path<'a> {
    TooLong,
    This,
    Variable(SymbolRef),
    Property(PathId, &'a str),
    /// The key is a variable that is never assigned.
    Element(PathId, PathId),
}

pub struct Paths<'a> {
    paths: IndexSet<Path<'a>, FxBuildHasher>,
    untracked: FxHashSet<PathId>,
}

impl<'a> Paths<'a> {
    const TOO_LONG: PathId = PathId(0);

    pub fn new() -> Self {
        Self { paths: [Path::TooLong].into_iter().collect(), untracked: FxHashSet::default() }
    }

    pub fn place(&mut self, path: Path<'a>) -> PathId {
        PathId(self.paths.insert_full(path).0 as u32)
    }

    pub fn path(&self, place: PathId) -> Path<'a> {
        self.paths[place.0 as usize]
    }

    pub fn parent(&self, place: PathId) -> Option<PathId> {
        match self.path(place) {
            Path::Property(parent, _) | Path::Element(parent, _) => Some(parent),
            Path::TooLong | Path::This | Path::Variable(_) => None,
        }
    }

    pub fn is_within(&self, place: PathId, outer: PathId) -> bool {
        std::iter::successors(Some(place), |&place| self.parent(place)).any(|each| each == outer)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reachability {
    Dead,
    /// tsc may know that it is dead: after a call of an unmodelled function, or a `switch` that may be exhaustive.
    Doubtful,
    #[default]
    Live,
}

#[derive(Clone, Default, PartialEq)]
pub struct Flow {
    pub reach: Reachability,
    /// A place that is absent has its declared type.
    pub narrowed: IndexMap<PathId, Type, FxBuildHasher>,
    pub unassigned: Vec<PathId>,
}

impl Flow {
    pub fn dead() -> Self {
        Self { reach: Reachability::Dead, ..Self::default() }
    }

    pub fn limit(&mut self, reach: Reachability) {
        self.reach = self.reach.min(reach);
    }
}

impl<'a> Checker<'a> {
    /// Leaves a dead flow behind.
    pub fn take_flow(&mut self) -> Flow {
        std::mem::replace(&mut self.frame.flow, Flow::dead())
    }

    pub fn join(&mut self, first: Flow, second: Flow) -> Flow {
        let (mut surer, other) = if first.reach >= second.reach { (first, second) } else { (second, first) };
        if other.reach == Reachability::Dead {
            return surer;
        }
        // Where it matters whether a doubtful path counts, the type is unknown.
        let both_count = surer.reach == Reachability::Live && other.reach == Reachability::Live;
        if surer.reach == other.reach && !both_count {
            for &place in other.narrowed.keys() {
                surer.narrowed.entry(place).or_insert(Type::ANY);
            }
            surer.unassigned.retain(|place| other.unassigned.contains(place));
        }
        let is_surer = surer.reach > other.reach;
        surer.narrowed.retain(|place, ty| {
            let theirs = other.narrowed.get(place).copied();
            let joined = theirs.map(|theirs| self.types.union([*ty, theirs]));
            let is_known = both_count || theirs == Some(*ty) || is_surer && joined == Some(*ty);
            *ty = joined.filter(|_| is_known).unwrap_or(Type::ANY);
            joined.is_some() || !both_count
        });
        if both_count {
            surer.unassigned.extend(other.unassigned);
            surer.unassigned.sort();
            surer.unassigned.dedup();
        }
        surer
    }

    pub fn join_into_flow(&mut self, other: Flow) {
        let own = self.take_flow();
        self.frame.flow = self.join(own, other);
    }

    pub fn variable_place(&mut self, symbol: SymbolRef) -> PathId {
        self.places.place(Path::Variable(symbol))
    }

    pub fn place(&mut self, expression: &'a Expression<'a>) -> Option<PathId> {
        self.place_within(expression, MAX_PATH)
    }

    fn place_within(&mut self, expression: &'a Expression<'a>, steps: u32) -> Option<PathId> {
        let Some(steps) = steps.checked_sub(1) else { return Some(Paths::TOO_LONG) };
        match expression {
            Expression::Identifier(name) => {
                self.modules.lookup(self.file, name).map(|symbol| self.variable_place(symbol))
            }
            Expression::ThisExpression(_) => Some(self.places.place(Path::This)),
            Expression::TSNonNullExpression(it) => self.place_within(&it.expression, steps),
            Expression::TSSatisfiesExpression(it) => self.place_within(&it.expression, steps),
            Expression::SequenceExpression(it) => self.place_within(it.expressions.last()?, steps),
            Expression::AssignmentExpression(it) => self.target_place(it.left.as_simple_assignment_target()?),
            Expression::ChainExpression(it) => match &it.expression {
                ChainElement::TSNonNullExpression(it) => self.place_within(&it.expression, steps),
                other => self.member_place_within(other.as_member_expression()?, steps),
            },
            _ => self.member_place_within(expression.as_member_expression()?, steps),
        }
    }

    pub fn target_place(&mut self, target: &'a SimpleAssignmentTarget<'a>) -> Option<PathId> {
        match target {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(name) => {
                self.modules.lookup(self.file, name).map(|symbol| self.variable_place(symbol))
            }
            _ if let Some(member) = target.as_member_expression() => self.member_place(member),
            _ => self.place(target.get_expression()?),
        }
    }

    pub fn member_place(&mut self, member: &'a MemberExpression<'a>) -> Option<PathId> {
        self.member_place_within(member, MAX_PATH - 1)
    }

    fn member_place_within(&mut self, member: &'a MemberExpression<'a>, steps: u32) -> Option<PathId> {
        let parent = self.place_within(member.object(), steps)?;
        let path = match member {
            _ if parent == Paths::TOO_LONG => Path::TooLong,
            MemberExpression::StaticMemberExpression(it) => Path::Property(parent, it.property.name.as_str()),
            MemberExpression::PrivateFieldExpression(it) => {
                Path::Property(parent, self.modules.text(self.file, it.field.span))
            }
            MemberExpression::ComputedMemberExpression(it) if let Some(value) = constant(&it.expression) => {
                Path::Property(parent, self.key_of_value(value)?)
            }
            MemberExpression::ComputedMemberExpression(it) => {
                let key = self.place_within(&it.expression, steps.min(3)).filter(|&key| self.is_stable(key))?;
                let ty = self.unnarrowed_type(key);
                match self.types.value(ty) {
                    Some(value) => Path::Property(parent, self.key_of_value(value)?),
                    None => Path::Element(parent, key),
                }
            }
        };
        Some(self.places.place(path))
    }

    /// Whether a place holds one value for as long as it is in scope.
    pub fn is_stable(&mut self, place: PathId) -> bool {
        match self.places.path(place) {
            Path::This => true,
            Path::Variable(symbol) => self.modules.last_write(symbol).is_none(),
            Path::Property(parent, name) => {
                let owner = self.type_of(parent);
                let is_fixed = |this: &mut Self, owner| {
                    !matches!(this.types.kind(owner), TypeKind::Object(..))
                        || this.declared_property(owner, name).is_none_or(|found| found.readonly)
                };
                self.types.members(owner).into_iter().any(|owner| !owner.is_nullish() && is_fixed(self, owner))
                    && self.is_stable(parent)
                    || owner.is_silent()
            }
            Path::Element(..) | Path::TooLong => false,
        }
    }

    /// The type of a place as its declaration, or the present type of its parent, has it.
    fn unnarrowed_type(&mut self, place: PathId) -> Type {
        let (parent, key) = match self.places.path(place) {
            Path::TooLong => return Type::ANY,
            Path::This => return self.frame.this,
            Path::Variable(symbol) => return self.declared_type(symbol),
            Path::Property(parent, name) => {
                (parent, self.types.literal(crate::types::LiteralValue::String(name), false))
            }
            Path::Element(parent, key) => (parent, self.type_of(key)),
        };
        let owner = self.type_of(parent);
        let owner = self.types.filter(owner, |member| !member.is_nullish());
        self.lookup(owner, key).map_or(Type::ANY, |found| found.ty)
    }

    pub fn type_of(&mut self, place: PathId) -> Type {
        let declared = self.unnarrowed_type(place);
        self.refine(place, declared)
    }

    /// What the flow adds to the declared type of a place.
    pub fn refine(&mut self, place: PathId, declared: Type) -> Type {
        if declared == Type::ANY || place == Paths::TOO_LONG || self.places.untracked.contains(&place) {
            return Type::ANY;
        }
        let ty = match self.frame.flow.narrowed.get(&place) {
            None => declared,
            Some(&narrowed) if narrowed == declared || self.places.parent(place).is_none() => narrowed,
            // The parent may have been narrowed since.
            Some(&narrowed) => self.map(narrowed, |this, member| match member {
                _ if this.fits(member, declared) => member,
                _ if this.comparable(member, declared) => Type::ANY,
                _ => Type::NEVER,
            }),
        };
        // tsc narrows a type parameter by way of its constraint.
        self.map(ty, |this, member| match this.types.kind(member) {
            TypeKind::Parameter(parameter) => {
                let constraint = this.constraint(parameter);
                if this.types.is_union(constraint) { Type::ANY } else { member }
            }
            _ => member,
        })
    }

    pub fn set_type(&mut self, place: PathId, ty: Type) {
        let narrowed = &mut self.frame.flow.narrowed;
        if narrowed.len() < MAX_PLACES || narrowed.contains_key(&place) {
            narrowed.insert(place, ty);
        } else {
            self.places.untracked.insert(place);
        }
    }

    /// Records an assignment. Without a type, the place is back to its declared one.
    pub fn overwrite(&mut self, place: PathId, ty: Option<Type>) {
        self.introduce(place, ty);
        self.frame.assignments.push((place, ty));
    }

    /// Forgets all that was known of a place and its properties.
    pub fn introduce(&mut self, place: PathId, ty: Option<Type>) {
        let (places, flow) = (&self.places, &mut self.frame.flow);
        flow.narrowed.retain(|&each, _| !places.is_within(each, place));
        flow.unassigned.retain(|&each| each != place);
        ty.into_iter().for_each(|ty| self.set_type(place, ty));
    }

    pub fn mark_unassigned(&mut self, place: PathId) {
        let unassigned = &mut self.frame.flow.unassigned;
        if let Err(index) = unassigned.binary_search(&place)
            && unassigned.len() < MAX_PLACES
        {
            unassigned.insert(index, place);
        }
    }
}
