//! The two things that playfuzz may change about the compiler without rebuilding it.
//!
//! A [`Condition`] is a test that makes something sound. Waiving one plants the commonest kind of miscompile, and so
//! measures the fuzzer. A [`Threshold`] is a size that only trades speed. Lowering one sends small programs down the
//! paths of large ones.
//!
//! Both are declared beside the code that asks them, and are read from the thread, because stamps and instruction
//! selection have no context at hand. `playc` itself never applies a [`Tuning`] but the default.

mod condition;
mod threshold;

use std::cell::{Cell, RefCell};

pub use condition::{Condition, all_conditions, deciding_conditions};
pub(crate) use condition::{ConditionSite, Conditions, conditions, last_unmet, requires};
pub use threshold::{Threshold, all_thresholds};
pub(crate) use threshold::{Thresholds, thresholds};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tuning {
    /// Taken to hold wherever they are asked.
    pub waived: Vec<&'static Condition>,
    /// Those that differ from the usual, in order.
    sizes: Vec<(&'static Threshold, usize)>,
}

thread_local! {
    static CURRENT: RefCell<Tuning> = const { RefCell::new(Tuning { waived: Vec::new(), sizes: Vec::new() }) };
    /// Whether `CURRENT` has any waivers, and any sizes. These are much cheaper to ask.
    static WAIVES: Cell<bool> = const { Cell::new(false) };
    static RESIZES: Cell<bool> = const { Cell::new(false) };
}

impl Tuning {
    /// The one that holds on this thread.
    pub fn current() -> Self {
        CURRENT.with_borrow(Self::clone)
    }

    /// Holds on this thread until `work` returns or panics.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> T {
        let _restore = scopeguard::guard(self.clone().install(), |outer| _ = outer.install());
        work()
    }

    /// Gives the one before.
    fn install(self) -> Self {
        WAIVES.set(!self.waived.is_empty());
        RESIZES.set(!self.sizes.is_empty());
        CURRENT.replace(self)
    }

    pub fn size(&self, threshold: &Threshold) -> usize {
        self.sizes.iter().find(|(each, _)| std::ptr::eq(*each, threshold)).map_or(threshold.usual, |&(_, size)| size)
    }

    pub fn set(&mut self, threshold: &'static Threshold, size: usize) {
        self.sizes.retain(|(each, _)| *each != threshold);
        self.sizes.extend((size != threshold.usual).then_some((threshold, size)));
        self.sizes.sort_by_key(|&(each, _)| each.name);
    }

    pub fn unusual_sizes(&self) -> &[(&'static Threshold, usize)] {
        &self.sizes
    }
}

/// What a condition or a threshold is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SettingName {
    /// A pass, or another part of the compiler, such as `stamp` or `x64`.
    pub pass: &'static str,
    /// As the code spells it.
    pub identifier: &'static str,
}

impl std::fmt::Display for SettingName {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}/{}", self.pass, self.identifier.to_lowercase().replace('_', "-"))
    }
}
