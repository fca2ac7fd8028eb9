//! Sizes that can be set.
//!
//! ```text
//! thresholds! {
//!     "load-elim":
//!     /// The oldest knowledge goes first.
//!     MOST_KNOWN = 48;
//! }
//!
//! known.drain(..known.len().saturating_sub(MOST_KNOWN.get()));
//! ```

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::{CURRENT, RESIZES, SettingName};

#[derive(Debug, PartialEq, Eq)]
pub struct Threshold {
    pub name: SettingName,
    pub usual: usize,
    /// Each of these gives a correct program.
    pub range: RangeInclusive<usize>,
}

impl Threshold {
    #[inline]
    pub fn get(&self) -> usize {
        if RESIZES.get() { self.tuned() } else { self.usual }
    }

    fn tuned(&self) -> usize {
        CURRENT.with_borrow(|tuning| tuning.size(self))
    }
}

/// Declares the thresholds of one pass or part. One ranges from 1 to its usual size, unless `, in LOW..=HIGH` follows.
macro_rules! thresholds {
    ($pass:literal: $($(#[$comment:meta])* $visibility:vis $name:ident = $usual:expr $(, in $range:expr)?;)+) => {
        $($(#[$comment])* $visibility static $name: $crate::tuning::Threshold = $crate::tuning::Threshold {
            name: $crate::tuning::SettingName { pass: $pass, identifier: stringify!($name) },
            usual: $usual,
            range: $crate::tuning::thresholds!(@range $usual $(, $range)?),
        };)+
        inventory::submit!($crate::tuning::Thresholds(|| vec![$(&$name),+]));
    };
    (@range $usual:expr) => { 1..=$usual };
    (@range $usual:expr, $range:expr) => { $range };
}
pub(crate) use thresholds;

/// The declarations of one file.
pub(crate) struct Thresholds(pub fn() -> Vec<&'static Threshold>);
inventory::collect!(Thresholds);

/// In the order of their names.
pub fn all_thresholds() -> &'static [&'static Threshold] {
    static ALL: LazyLock<Vec<&Threshold>> = LazyLock::new(|| {
        let mut all: Vec<_> = inventory::iter::<Thresholds>().flat_map(|declared| declared.0()).collect();
        all.sort_by_key(|threshold| threshold.name);
        all
    });
    &ALL
}
