//! Differential fuzzing for playc.
//!
//! A [`Campaign`] generates programs, runs each in a reference interpreter and as native code with and without each
//! optimization, and reduces and blames those on which they disagree.
//!
//! ```
//! let folder = tempfile::tempdir()?;
//! let mut campaign = playfuzz::Campaign::new(folder.path());
//! campaign.seed = Some(1);
//! campaign.programs = Some(2);
//!
//! let summary = campaign.run()?;
//! assert_eq!(summary.programs, 2);
//! assert!(summary.findings.is_empty(), "{summary}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod blame;
mod campaign;
mod command;
mod error;
mod external;
mod failure;
mod fault;
mod given;
mod guard;
mod interpret;
mod matrix;
mod mutate;
mod native;
mod pipeline;
mod process;
mod recipe;
mod reduce;
mod runner;
mod subject;
mod targets;
mod triage;
mod variant;
mod workers;

pub use campaign::Campaign;
pub use campaign::finding::Finding;
pub use campaign::summary::Summary;
pub use error::Error;
pub use failure::Kind;

/// For the command, the cargo-fuzz targets and the tests. Nothing here is promised to stay.
#[doc(hidden)]
pub mod internals {
    pub use crate::blame::backend::check_trace;
    pub use crate::command::main;
    pub use crate::failure::{Behaviour, Ending, Failure};
    pub use crate::fault::{Damage, FAULTS, Fault};
    pub use crate::interpret::run as interpret;
    pub use crate::process::allocator::Recycler;
    pub use crate::runner::Runner;
    pub use crate::subject::{Rejection, Subject};
    pub use crate::variant::{Engine, Setup, Variant};

    pub mod mutate {
        pub use crate::mutate::breed::{Individual, Relation, Unfit};
        pub use crate::mutate::kept::Kept;
    }

    pub mod targets {
        pub use crate::targets::*;
    }
}
