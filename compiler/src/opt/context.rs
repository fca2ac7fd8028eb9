//! What passes share: their settings, the count of transformations, and remarks.

use std::sync::Arc;

use cranelift_entity::SecondaryMap;
use playc_syntax::Position;
use rustc_hash::FxHashSet;

use super::Memo;
use super::functions::Idleness;
use crate::cores::Cores;
use crate::ir::{FunctionId, KeyId, Module, Op};
use crate::tuning::{Condition, Tuning};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub fast_math: bool,
    /// Verify after every pass, and leave assertions in the program.
    pub checked: bool,
    pub remarks: bool,
    /// Fill [`Context::reached`].
    pub takes_census: bool,
    /// How many transformations to make.
    pub limit: Option<usize>,
    pub tuning: Tuning,
}

/// One change that left a correct program.
#[derive(Clone, Debug, PartialEq)]
pub struct Transformation {
    pub pass: &'static str,
    pub rule: &'static str,
    pub function: FunctionId,
    pub label: Arc<str>,
    /// Where the function is defined.
    pub function_position: Position,
    pub position: Position,
    /// The function whose body it copied into this one, if it did.
    pub callee: Option<FunctionId>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    pub position: Position,
    pub pass: &'static str,
    pub message: String,
    /// What stood in the way, if it tells of something that was not done.
    pub unmet: Option<&'static Condition>,
    /// It tells why something stays generic or on the heap.
    pub is_cost: bool,
}

/// What a profile counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Construct {
    /// With its key if it has one, since the links of `a.b.c` all begin at one position.
    Access(Option<KeyId>),
    Call,
    Allocation,
}

impl Construct {
    pub fn of(module: &Module, op: Op) -> Option<Self> {
        use Op::*;
        match op {
            GetNamed(key) | SetNamed(key) => Some(Self::Access(Some(key))),
            LoadField(field, _) | StoreField(field, _) => Some(Self::Access(Some(module.fields[field].key))),
            ArrayLength | StringLength | TypedLength => Some(Self::Access(Some(KeyId::LENGTH))),
            GetKeyed | SetKeyed | LoadElement(_) | StoreElement(_) | LoadTyped(..) | StoreTyped(..) | CharAt => {
                Some(Self::Access(None))
            }
            Call | Apply | Invoke(_) => Some(Self::Call),
            New(_) | NewArray(_) | NewSized(_) | Instantiate => Some(Self::Allocation),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Context {
    pub settings: Settings,
    pub transformations: Vec<Transformation>,
    pub remarks: Vec<Remark>,
    /// What the first inference found that the program can get to.
    pub reached: FxHashSet<(Position, Construct)>,
    /// For a harness that optimizes one program in many ways.
    pub memo: Option<Memo>,
    /// `None` while the passes keep to one thread.
    pub(crate) cores: Option<Cores>,
    /// Nobody follows a node from one step to the next, so graphs may be compacted.
    pub may_renumber: bool,
    pub(super) pass: &'static str,
    pub(super) idleness: SecondaryMap<FunctionId, Idleness>,
}

impl Context {
    pub fn new(settings: Settings) -> Self {
        Self { settings, ..Self::default() }
    }

    /// A pass asks this last of all before each transformation, and makes it if and only if the answer is yes.
    #[must_use]
    pub fn allow(&mut self, module: &Module, function: FunctionId, rule: &'static str, position: Position) -> bool {
        let allowed = self.settings.limit.is_none_or(|limit| self.transformations.len() < limit);
        if allowed {
            let (label, function_position) =
                (module.functions[function].label.clone(), module.functions[function].position);
            self.transformations.push(Transformation {
                pass: self.pass,
                rule,
                function,
                label,
                function_position,
                position,
                callee: None,
            });
        }
        allowed
    }

    /// Explains a decision. Those about the library are left out.
    pub fn remark(&mut self, position: Position, message: impl FnOnce() -> String) {
        if self.settings.remarks && position.is_known() {
            self.remarks.push(Remark { position, pass: self.pass, message: message(), unmet: None, is_cost: false });
        }
    }

    /// The same, for a profile to show too.
    pub fn remark_cost(&mut self, position: Position, message: impl FnOnce() -> String) {
        let count = self.remarks.len();
        self.remark(position, message);
        self.remarks[count..].iter_mut().for_each(|remark| remark.is_cost = true);
    }

    /// Says what was not done, if a condition is the reason. [`last_unmet`](crate::tuning::last_unmet) finds that.
    pub fn remark_unmet(
        &mut self,
        position: Position,
        unmet: Option<&'static Condition>,
        what: impl FnOnce() -> String,
    ) {
        if let Some(Condition { name, doubt }) = unmet.filter(|_| self.settings.remarks && position.is_known()) {
            let message = format!("{}: {doubt} [{name}]", what());
            self.remarks.push(Remark { position, pass: self.pass, message, unmet, is_cost: false });
        }
    }
}
