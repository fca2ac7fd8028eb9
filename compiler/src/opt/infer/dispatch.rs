//! How a generic node would be lowered: tests of one input, each leading to a typed operation.

use playc_syntax::TypedKind;
use smallvec::{SmallVec, smallvec};

use super::solver::{Inference, InstanceId};
use crate::ir::{Constant, FieldId, KeyId, Kinds, Op, Presence, ShapeId, SiteId, Stamp};

#[derive(Default)]
pub struct Decision {
    /// `None` if the node stays as it is.
    pub dispatch: Option<Dispatch>,
    /// Whether what stays generic may run the program's code, or end it as unsupported.
    pub calls: bool,
    pub throws: bool,
}

pub struct Dispatch {
    /// The input that is tested.
    pub subject: usize,
    /// What to do first if the key, which is input 1, is no number.
    pub odd_key: Option<Action>,
    /// The last arm needs no test.
    pub arms: SmallVec<[Arm; 1]>,
}

pub struct Arm {
    pub tests: SmallVec<[DispatchTest; 2]>,
    pub action: Action,
}

#[derive(Clone, Copy, PartialEq)]
pub enum DispatchTest {
    Kinds(Kinds),
    Shape(ShapeId),
    /// Whether it is the string that spells this key.
    Spells(KeyId),
}

#[derive(Clone, PartialEq)]
pub enum Action {
    Generic,
    Constant(Constant),
    /// The operation on the node's own inputs.
    Typed(Op),
    /// This generic operation, on the inputs other than the computed key.
    Named(Op),
    Load(FieldId, Presence),
    LoadStatic(SiteId, FieldId),
    Store(FieldId, Presence),
    StoreTyped(TypedKind),
    HasTyped(TypedKind),
    PassesAny(Vec<DispatchTest>),
    /// The prototype, if it goes in a slot, is that field of the class.
    New {
        site: SiteId,
        prototype: Option<FieldId>,
    },
    /// Makes an object whose slots take these fields of a spread's source. Its other slots are about to be defined.
    Copy {
        site: SiteId,
        copied: Vec<(u32, FieldId, Stamp)>,
    },
    /// Defines these fields of a spread's source on its target.
    Merge(Vec<(FieldId, Stamp)>),
    /// The function object is the node's first input, unless it is static.
    Invoke {
        instance: InstanceId,
        callee: Option<SiteId>,
    },
}

impl Dispatch {
    pub fn always(action: Action) -> Self {
        Self { subject: 0, odd_key: None, arms: smallvec![Arm { tests: SmallVec::new(), action }] }
    }
}

/// The values of a stamp that no test tells apart: the primitives of one type, the objects of one shape, or a pool.
pub struct Group {
    pub test: DispatchTest,
    pub stamp: Stamp,
}

/// The tests and the action of each arm. The generic one has no action.
type Merged<A> = SmallVec<[(SmallVec<[DispatchTest; 2]>, Option<A>); 1]>;

/// Gives one arm to the cases with equal actions. The generic arm comes last, or else the one with the most tests.
/// `None` if that takes more than `width` tests, or gains nothing.
pub fn merge<A: PartialEq>(
    cases: impl IntoIterator<Item = (DispatchTest, Option<A>)>,
    width: usize,
) -> Option<Merged<A>> {
    let mut arms = Merged::<A>::new();
    for (test, action) in cases {
        match arms.iter().position(|(_, known)| *known == action) {
            Some(arm) => arms[arm].0.push(test),
            None if arms.len() > width => return None,
            None => arms.push((smallvec![test], action)),
        }
    }
    arms.sort_by_key(|(tests, action)| (action.is_none(), tests.len()));
    let tests: usize = arms.iter().rev().skip(1).map(|(tests, _)| tests.len()).sum();
    (tests <= width && arms.first()?.1.is_some()).then_some(arms)
}

impl Inference<'_> {
    /// `null` and `undefined` are in no group.
    pub fn groups(&self, stamp: &Stamp) -> SmallVec<[Group; 2]> {
        let mut groups = SmallVec::new();
        let shape = |site: &SiteId| self.module.sites[*site].shape;
        let mut sites = SmallVec::<[SiteId; 8]>::from_slice(stamp.sites().unwrap_or_default());
        sites.sort_by_key(shape);
        for alike in sites.chunk_by(|a, b| shape(a) == shape(b)) {
            let stamp = if alike.len() == sites.len() { stamp.only(Kinds::OBJECT) } else { Stamp::of_sites(alike) };
            groups.push(Group { test: DispatchTest::Shape(shape(&alike[0])), stamp });
        }
        let pools = if stamp.sites().is_some() { Kinds::empty() } else { Kinds::OBJECT };
        let others = pools.objects().chain([Kinds::STRING, Kinds::NUMBER, Kinds::BOOLEAN, Kinds::SYMBOL]);
        for kinds in others.filter(|&kinds| stamp.may_be(kinds)) {
            groups.push(Group { test: DispatchTest::Kinds(kinds), stamp: stamp.only(kinds) });
        }
        groups
    }
}
