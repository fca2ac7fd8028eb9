//! Named conditions.
//!
//! ```text
//! conditions! {
//!     "licm":
//!     IS_INVARIANT else "an input changes in the loop";
//!     NOT_OVERWRITTEN else "the loop may write what it reads";
//! }
//!
//! if requires!(IS_INVARIANT = invariant(load), NOT_OVERWRITTEN = !writes.overlaps(place)) { hoist(load) }
//! ```
//!
//! One use of `requires!` is a *site*. A condition *decides* a site where it is the only one to fail. Waiving it
//! changes nothing in a compilation in which it decides none.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ptr;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::{CURRENT, SettingName, WAIVES};

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Condition {
    pub name: SettingName,
    /// What may be the case where it fails, as a clause for a remark.
    pub doubt: &'static str,
}

impl Condition {
    /// A site with this condition alone, for code that is given its condition as a value.
    pub(crate) fn holds(&'static self, test: bool) -> bool {
        let mut site = ConditionSite::default();
        site.goes_on(self, test);
        site.passes()
    }

    #[cold]
    fn is_waived(&self) -> bool {
        CURRENT.with_borrow(|tuning| tuning.waived.iter().any(|&waived| ptr::eq(waived, self)))
    }

    #[inline(never)]
    fn decides(&'static self) {
        let address = ptr::from_ref(self).addr();
        if COUNTED.with(|counted| counted[address / size_of::<Self>() % counted.len()].replace(address)) != address {
            self.count(address);
        }
    }

    #[cold]
    fn count(&'static self, address: usize) {
        DECIDING.with_borrow_mut(|all| all.as_mut().map(|all| all.insert(address, self)));
    }
}

/// Declares the conditions of one pass or part. Each is listed as `PASS/NAME`, in lower case and with hyphens.
macro_rules! conditions {
    ($pass:literal: $($(#[$comment:meta])* $visibility:vis $name:ident else $doubt:literal;)+) => {
        $($(#[$comment])* $visibility static $name: $crate::tuning::Condition = $crate::tuning::Condition {
            name: $crate::tuning::SettingName { pass: $pass, identifier: stringify!($name) },
            doubt: $doubt,
        };)+
        inventory::submit!($crate::tuning::Conditions(|| vec![$(&$name),+]));
    };
}
pub(crate) use conditions;

/// Whether all the tests hold, but for waived ones. True must be the answer that lets the compiler do more.
///
/// Like `&&`, it stops at a test that fails, except under playfuzz. So a test must have no effects, and must not rely
/// on the tests before it.
macro_rules! requires {
    ($($condition:ident = $test:expr),+ $(,)?) => {{
        let mut site = $crate::tuning::ConditionSite::default();
        _ = $(site.goes_on(&$condition, $test))&&+;
        site.passes()
    }};
}
pub(crate) use requires;

/// The declarations of one file.
pub(crate) struct Conditions(pub fn() -> Vec<&'static Condition>);
inventory::collect!(Conditions);

/// In the order of their names.
pub fn all_conditions() -> &'static [&'static Condition] {
    static ALL: LazyLock<Vec<&Condition>> = LazyLock::new(|| {
        let mut all: Vec<_> = inventory::iter::<Conditions>().flat_map(|declared| declared.0()).collect();
        all.sort();
        all
    });
    &ALL
}

thread_local! {
    /// By address. `None` unless someone is counting.
    static DECIDING: RefCell<Option<FxHashMap<usize, &'static Condition>>> = const { RefCell::new(None) };
    static IS_COUNTING: Cell<bool> = const { Cell::new(false) };
    /// The addresses of some that are in `DECIDING`. Most sites are decided thousands of times.
    static COUNTED: [Cell<usize>; 512] = const { [const { Cell::new(0) }; 512] };
    static LAST_UNMET: Cell<Option<&'static Condition>> = const { Cell::new(None) };
}

/// Also gives the conditions that decided a site on this thread meanwhile, or would have but for their waiver.
pub fn deciding_conditions<T>(work: impl FnOnce() -> T) -> (T, BTreeSet<&'static Condition>) {
    let install = |deciding: Option<_>| {
        IS_COUNTING.set(deciding.is_some());
        COUNTED.with(|counted| counted.iter().for_each(|address| address.set(0)));
        DECIDING.replace(deciding)
    };
    let _restore = scopeguard::guard(install(Some(FxHashMap::default())), |outer| _ = install(outer));
    let result = work();
    (result, DECIDING.take().into_iter().flat_map(FxHashMap::into_values).collect())
}

/// Also gives the condition that stopped the last site to fail meanwhile.
pub(crate) fn last_unmet<T>(work: impl FnOnce() -> T) -> (T, Option<&'static Condition>) {
    LAST_UNMET.set(None);
    (work(), LAST_UNMET.get())
}

/// What `requires!` is made of, for conditions that come from a table.
#[derive(Default)]
pub(crate) struct ConditionSite {
    first_to_fail: Option<&'static Condition>,
    has_several_failures: bool,
    /// The first to fail that is not waived.
    unmet: Option<&'static Condition>,
}

impl ConditionSite {
    /// Whether the site's next test is wanted.
    #[inline]
    pub fn goes_on(&mut self, condition: &'static Condition, holds: bool) -> bool {
        holds || self.fails(condition)
    }

    #[inline]
    fn fails(&mut self, condition: &'static Condition) -> bool {
        self.has_several_failures |= !ptr::eq(*self.first_to_fail.get_or_insert(condition), condition);
        if !(WAIVES.get() && condition.is_waived()) {
            self.unmet.get_or_insert(condition);
        }
        self.unmet.is_none() || !self.has_several_failures && IS_COUNTING.get()
    }

    #[inline]
    pub fn passes(self) -> bool {
        self.unmet().is_none()
    }

    #[inline]
    pub fn unmet(self) -> Option<&'static Condition> {
        let first = self.first_to_fail?;
        if !self.has_several_failures {
            first.decides();
        }
        self.unmet.inspect(|&unmet| LAST_UNMET.set(Some(unmet)))
    }
}
