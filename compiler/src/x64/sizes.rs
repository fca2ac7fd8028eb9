//! A threshold for each of the runtime's sizes.

use crate::tuning::thresholds;

macro_rules! define_thresholds {
    ($($(#[$doc:meta])* $threshold:ident $_field:ident = $usual:expr, from $least:literal;)+) => {
        thresholds! {
            "runtime":
            $($(#[$doc])* pub $threshold = $usual, in $least..=$usual;)+
        }

        /// The fields of [`playc_runtime::abi::Sizes`].
        pub(super) fn fields() -> impl Iterator<Item = usize> {
            [$($threshold.get(),)+].into_iter()
        }
    };
}

playc_runtime::size_table!(define_thresholds);
